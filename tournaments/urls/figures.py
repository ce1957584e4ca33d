from django.urls import path

from ..views.organizer import players, seasons
from ..views.public import figures

ONE = "organize/players/<int:player_id>"

urlpatterns = [
    path("players/<int:player_id>/", figures.player, name="player"),
    path("players/<int:player_id>/with/<int:partner_id>/", figures.player, name="pair"),
    path("seasons/<int:season_id>/", figures.season, name="season"),
    path("t/<slug:slug>/recap/", figures.recap, name="recap"),
    path("organize/players/", players.player_list, name="players"),
    path("organize/players/duplicates/", players.duplicates, name="duplicates"),
    path(f"{ONE}/", players.one_player, name="own-player"),
    path(f"{ONE}/merge/<int:into_id>/", players.merge, name="merge-player"),
    path(f"{ONE}/unmerge/", players.unmerge, name="unmerge-player"),
    path(f"{ONE}/is-not/<int:other_id>/", players.tell_apart, name="tell-apart"),
    path(f"{ONE}/namesake/<slug:event>/", players.split_off, name="split-player"),
    path("organize/seasons/", seasons.season_list, name="seasons"),
    path("organize/seasons/new/", seasons.edit, name="new-season"),
    path("organize/seasons/<int:season_id>/", seasons.edit, name="edit-season"),
    path("organize/seasons/<int:season_id>/delete/", seasons.delete, name="delete-season"),
]
