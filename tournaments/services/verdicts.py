"""How a match is decided other than at the table: forfeits, rulings and reopening."""

from collections.abc import Collection

from scoring.rules import Refusal, other
from scoring.rules.reading import read_side

from ..bracket import Verdict
from ..models import Match, Pairing, Role
from .advance import advance
from .checks import find, wrong_state
from .clock import give_back
from .write import Call, action


def store_verdict(call: Call, pairing: Pairing, verdict: Verdict) -> None:
    if pairing.decided_at and not verdict.decided_by:
        give_back(call, pairing, pairing.decided_at)
    pairing.decided_by, pairing.winner = verdict
    pairing.decided_at = (pairing.decided_at or call.now) if verdict.decided_by else None
    pairing.save(update_fields=["decided_by", "winner", "decided_at"])


def decide(
    call: Call, pairing: Pairing, verdict: Verdict, logged_as: str, revived: Collection[int] = ()
) -> None:
    if call.later_matches == "keep":
        raise Refusal(
            "invalid", "Only a correction can keep the later matches. Choose void.", "later_matches"
        )
    before = pairing.verdict
    store_verdict(call, pairing, verdict)
    advance(call, revived)
    call.log(
        logged_as,
        match=pairing.match,
        before={"verdict": before},
        after={"sheet": pairing.pk, "verdict": verdict},
    )


def _pairing(call: Call, match_id: int, otherwise: str) -> Pairing:
    match = find(call.tournament.matches.select_related("pairing"), match_id, "match")
    if match.pairing is None:
        raise wrong_state(otherwise)
    match.pairing.match = match
    return match.pairing


@action(Role.DIRECTOR, local=True, needs_reason=True)
def forfeit(call: Call, match_id: int, sides: list[str]) -> None:
    forfeiting = {read_side(side, "sides") for side in sides}
    if not forfeiting:
        raise Refusal("invalid", "Choose the team, or both teams, that forfeit.", "sides")
    pairing = _pairing(call, match_id, "This match does not have two teams to play. Withdraw a team instead.")
    if not pairing.match.is_open:
        raise wrong_state("This match is finished. Reopen it first.")
    winner = other(forfeiting.pop()) if len(forfeiting) == 1 else ""
    decide(call, pairing, Verdict("forfeit", winner), "match_forfeited")


@action(Role.DIRECTOR, local=True, needs_reason=True)
def rule_match(call: Call, match_id: int, winner: str) -> None:
    """Give the match to a side, whatever its sheet says."""
    side = read_side(winner, "winner")
    pairing = _pairing(call, match_id, "This match does not have two teams to rule between.")
    if pairing.match.status == Match.Status.FINISHED and not pairing.decided_by:
        raise _team_is_out()
    decide(call, pairing, Verdict("ruling", side), "match_ruled")


@action(Role.DIRECTOR, local=True, needs_reason=True)
def reopen(call: Call, match_id: int) -> None:
    pairing = _pairing(
        call, match_id, "A bye or a walkover follows from other results, and cannot be reopened."
    )
    if pairing.match.is_open:
        raise wrong_state("This match is open already.")
    if pairing.a.out or pairing.b.out:  # reopened, it would at once be that team's forfeit
        raise _team_is_out()
    decide(call, pairing, Verdict(), "match_reopened")


def _team_is_out() -> Refusal:
    return wrong_state("A team in this match was withdrawn or ejected. Undo that first.")
