from django.urls import path

from ..views.table import code, pad

urlpatterns = [
    path("code/", code.table_code, name="table-code"),
    path("practice/", pad.practice, name="practice"),
    path("p/<slug:token>/", pad.pad, name="pad"),
]
