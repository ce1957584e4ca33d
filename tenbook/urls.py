"""Every route belongs to the tournaments app."""

from django.urls import include, path

urlpatterns = [path("", include("tournaments.urls"))]
