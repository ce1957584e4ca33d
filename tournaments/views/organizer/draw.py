"""Seeding, the draw's preview, and publishing it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from ...bracket import MAIN
from ...forms.base import ReasonForm
from ...forms.teams import LateTeamForm, SeedsForm, ShuffleForm
from ...models import Role, Team, Tournament
from ...models.accounts import digest_of
from ...reading.cards import cards, trees
from ...reading.draft import draft_trees
from ...reading.ratings import UNRATED, seed_reasons
from ...services import draw, field
from ..pages import attempt, call_from, press, show, staff_page
from .acting import act, go_back


def _field(tournament: Tournament, checked_in: bool) -> list[Team]:
    teams = tournament.teams.entered().in_seed_order()
    return list(teams.filter(present=True) if checked_in else teams)


def _fingerprint(teams: list[Team]) -> str:
    return digest_of(str([team.pk for team in teams]))


@staff_page(Role.DIRECTOR)
def seeds(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if tournament.drawn:
        every = cards(tournament)
        byes = [card for card in every if (card.bracket, card.round, card.decided_by) == (MAIN, 1, "bye")]
        return show(request, "organizer/drawn.html", tournament, trees=trees(every), byes=byes)
    form = SeedsForm(request.POST or None, _field(tournament, False))
    if attempt(form, lambda: draw.set_seeds(call_from(request, tournament), form.seeds())):
        messages.success(request, "The seeds are saved.")
        return redirect(request.get_full_path())
    checked_in = bool(request.GET.get("checked_in"))
    drawn = _field(tournament, checked_in)
    reasons = seed_reasons(tournament)
    return show(
        request,
        "organizer/seeds.html",
        tournament,
        form=form,
        reasons=reasons if set(reasons.values()) != {UNRATED} else {},
        shuffle=ShuffleForm(),
        checked_in=checked_in,
        present=sum(team.present for team in form.teams),
        drawn=drawn,
        previewed=_fingerprint(drawn),
        trees=draft_trees(drawn),
    )


@staff_page(Role.DIRECTOR)
@require_POST
def reseed(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form, method = ShuffleForm(request.POST), request.POST.get("method", "")
    call = call_from(request, tournament)
    press(
        request, lambda: draw.seed_teams(call, method, form.checked()["fixed"]), "The teams are seeded anew."
    )
    return go_back(request, "seeds", tournament.slug)


@staff_page(Role.DIRECTOR)
@require_POST
def publish(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    checked_in = bool(request.POST.get("checked_in"))
    if not tournament.drawn and request.POST.get("previewed") != _fingerprint(_field(tournament, checked_in)):
        messages.error(
            request, "The teams or their seeds changed while you were looking. Check the draw again."
        )
    elif press(request, lambda: draw.draw(call_from(request, tournament), checked_in=checked_in)):
        messages.success(request, "The draw is published, and the first matches have their tables.")
        return redirect("overview", tournament.slug)
    return go_back(request, "seeds", tournament.slug)


@staff_page(Role.DIRECTOR)
def take_back(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return act(
        request,
        tournament,
        ReasonForm(request.POST or None),
        draw.take_back_draw,
        title="Take back the draw",
        about="The bracket comes down, and the teams keep their seeds. This is possible until play begins.",
        back=reverse("seeds", args=[tournament.slug]),
    )


@staff_page(Role.DIRECTOR)
def late_team(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    match = get_object_or_404(tournament.matches, pk=match_id)
    form = LateTeamForm(request.POST or None, tournament)
    return act(
        request,
        tournament,
        form,
        lambda call: field.enter_late(call, match_id, form.team()),
        title="Put a late team into a bye",
        about=f"It will play {match.a or match.b}, who must not have begun their next match.",
        back=reverse("match-desk", args=[tournament.slug, match_id]),
    )
