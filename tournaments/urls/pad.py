from django.urls import path

from ..views.table import code, pad, plain, sync

urlpatterns = [
    path("code/", code.table_code, name="table-code"),
    path("practice/", pad.practice, name="practice"),
    path("p/worker.js", pad.worker, name="pad-worker"),
    path("p/<slug:token>/", pad.pad, name="pad"),
    path("p/<slug:token>/sync", sync.sync, name="pad-sync"),
    path("p/<slug:token>/plain/", plain.plain, name="plain-pad"),
    path("p/<slug:token>/app.webmanifest", pad.manifest, name="pad-manifest"),
]
