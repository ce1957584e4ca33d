from django.urls import path

from ..views.entry import importing

urlpatterns = [
    path("o/<slug:slug>/teams/import/", importing.import_teams, name="import"),
]
