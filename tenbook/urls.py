"""Backups belong to the server, and every other route to the tournaments app."""

from django.urls import include, path

from .backups import views

urlpatterns = [
    path("organize/backups/", views.backups, name="backups"),
    path("", include("tournaments.urls")),
]
