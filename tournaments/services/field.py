"""Changing the field after the draw: withdrawals, substitutes, late teams and swaps."""

from collections.abc import Collection

from django.db.models import Q

from scoring.rules import SIDES, Refusal

from ..bracket import MAIN, Source
from ..models import Match, Member, Pairing, Role, Team
from ..names import default_team_name, name_key
from .advance import advance
from .checks import check_number, find, wrong_state
from .people import Person, clean_person, find_players
from .teams import Entrant, create_teams, new_member, renumber
from .write import Call, action


def _drawn_team(call: Call, team_id: int) -> Team:
    team = find(call.tournament.teams.with_players(), team_id, "team")
    if not call.tournament.drawn or team.seed is None:
        raise wrong_state(f"{team} is not in a published draw.")
    return team


def advance_unbegun(call: Call, refusal: str, revived: Collection[int] = ()) -> None:
    """For changes that are only ever allowed before the matches that they touch have begun."""
    call.later_matches = ""
    try:
        advance(call, revived)
    except Refusal as begun:
        raise Refusal("wrong_state", refusal, **begun.details) from None


@action(Role.DIRECTOR, needs_reason=True)
def withdraw(call: Call, team_id: int, ejected: bool = False) -> None:
    """The team keeps its past results, and forfeits the match that it is in or next reaches."""
    team = _drawn_team(call, team_id)
    if team.out:
        raise wrong_state(f"{team} is {team.out} already.")
    lost = Q(a=team, pairing__sheet__summary__winner="b") | Q(b=team, pairing__sheet__summary__winner="a")
    if not ejected and call.tournament.matches.filter(lost, status=Match.Status.PLAYING).exists():
        raise wrong_state(f"{team} has lost its match. Confirm that result first, so that it counts.")
    wins = call.tournament.matches.filter(Q(a=team, winner="a") | Q(b=team, winner="b"))
    team.out = Team.Out.EJECTED if ejected else Team.Out.WITHDRAWN
    team.wins_kept = [match.key for match in wins]
    team.save(update_fields=["out", "wins_kept"])
    advance(call)
    call.log(f"team_{team.out}", team=team)


@action(Role.DIRECTOR, needs_reason=True)
def substitute(call: Call, team_id: int, seat: int, person: Person) -> None:
    """Finished matches keep the player who played them."""
    team = _drawn_team(call, team_id)
    leaving = team.lineup[check_number(seat, "seat", "a seat", 1, 2) - 1]
    person = clean_person(person, "player1")
    (player,) = find_players(call, [person])
    joining = new_member(team, seat, player, person)
    exchange(team, leaving, joining)
    call.log("player_substituted", team=team, before={"member": leaving.pk}, after={"member": joining.pk})


def exchange(team: Team, leaving: Member, joining: Member) -> None:
    leaving.left, joining.left = True, False
    leaving.save()
    joining.save()
    for side in SIDES:
        seat = f"{side}{leaving.seat}"
        Pairing.objects.filter(match__status__in=Match.OPEN, void=False, **{seat: leaving}).update(
            **{seat: joining}
        )
    if not team.named:
        names = team.members.filter(left=False).order_by("seat").values_list("player__name", flat=True)
        name = default_team_name(*names)
        if not Team.objects.filter(tournament=team.tournament_id, key=name_key(name)).exists():
            Team.objects.filter(pk=team.pk).update(name=name, key=name_key(name))


@action(Role.DIRECTOR, needs_reason=True)
def enter_late(call: Call, match_id: int, team: int | Entrant) -> int:
    """Put a new team, or one left out of the draw, into a first-round bye."""
    match = find(call.tournament.matches.all(), match_id, "match")
    if (match.bracket, match.round) != (MAIN, 1) or (match.a_id and match.b_id):
        raise wrong_state("That match is not a first-round bye.")
    if isinstance(team, Entrant):
        (late,) = create_teams(call, [Entrant(team.people, team.name)])
    else:
        late = find(call.tournament.teams.all(), team, "team")
        if late.seed or late.status == Team.Status.CANCELLED:
            raise wrong_state(f"{late} is in the draw already, or has cancelled.")
    before = {"status": late.status}
    late.seed = Source.parse(match.b_source if match.a_id else match.a_source).seed
    late.status, late.present = Team.Status.ENTERED, True
    late.save(update_fields=["seed", "status", "present"])
    advance_unbegun(call, "The team that holds this bye has begun its next match.")
    call.log("late_team_entered", match=match, team=late, before=before, after={"seed": late.seed})
    return late.pk


@action(Role.DIRECTOR, needs_reason=True)
def swap_teams(call: Call, first_id: int, second_id: int) -> None:
    """Two teams change lines in the bracket, and so seeds."""
    first, second = _drawn_team(call, first_id), _drawn_team(call, second_id)
    if first == second:
        raise Refusal("invalid", "Choose two different teams.", "second")
    before = {"teams": [first.pk, second.pk], "seeds": [first.seed, second.seed]}
    change_lines(call, first, second)
    call.log("teams_swapped", team=first, before=before, after={**before, "seeds": [second.seed, first.seed]})


def change_lines(call: Call, first: Team, second: Team, revived: Collection[int] = ()) -> None:
    if first.out or second.out:
        raise wrong_state("A team that was withdrawn or ejected keeps its line.")
    renumber({first.pk: second.seed, second.pk: first.seed})
    advance_unbegun(call, "Only teams that have not begun a match can be swapped.", revived)
