from django.urls import path

from ..views.entry import check_in, importing, sign_up, sign_ups

urlpatterns = [
    path("t/<slug:slug>/sign-up/", sign_up.sign_up, name="sign-up"),
    path("t/<slug:slug>/entry/<slug:secret>/", sign_up.my_entry, name="my-entry"),
    path("o/<slug:slug>/teams/import/", importing.import_teams, name="import"),
    path("o/<slug:slug>/sign-up/", sign_ups.sign_ups, name="sign-ups"),
    path("o/<slug:slug>/sign-up/teams/<int:team_id>/let-in/", sign_ups.admit, name="let-in"),
    path("o/<slug:slug>/sign-up/players/<int:solo_id>/remove/", sign_ups.remove_player, name="remove-solo"),
    path("o/<slug:slug>/check-in/", check_in.check_in, name="check-in"),
    path("o/<slug:slug>/check-in/mark/", check_in.mark, name="mark-team"),
]
