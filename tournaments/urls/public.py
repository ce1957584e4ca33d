from django.urls import path

from ..views.public import event, site

urlpatterns = [
    path("", site.home, name="home"),
    path("healthz", site.health, name="health"),
    path("now", site.now, name="now"),
    path("t/<slug:slug>/", event.bracket, name="bracket"),
    path("t/<slug:slug>/standings/", event.standings_page, name="standings"),
    path("t/<slug:slug>/matches/<int:match_id>/", event.match, name="match"),
    path("t/<slug:slug>/teams/<int:team_id>/", event.team, name="team"),
    path("t/<slug:slug>/search/", event.search, name="search"),
    path("t/<slug:slug>/rules/", event.rules, name="rules"),
]
