"""Routes, one module an audience or area."""

from django.urls import include, path, re_path
from django.views.decorators.csrf import csrf_exempt

from ..api.app import api, no_such_route
from . import accounts, entry, figures, organizer, pad, paper, public, results, wall

urlpatterns = [
    path("api/v1/", api.urls),
    path("", include(public)),
    path("", include(results)),
    path("", include(accounts)),
    path("", include(wall)),
    path("", include(pad)),
    path("", include(paper)),
    path("", include(organizer)),
    path("", include(entry)),
    path("", include(figures)),
    re_path("^api/", csrf_exempt(no_such_route)),
]
