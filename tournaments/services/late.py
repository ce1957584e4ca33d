"""What a table does, made safe to arrive late: each names what the scorekeeper saw, and hits only that."""

from datetime import datetime

from scoring.models import Entry
from scoring.rules import Hand, Line, Redeal, Refusal, TimeCall, read_hand
from scoring.rules.reading import parse_entry

from ..models import Op, Role
from ..models.accounts import digest_of
from . import correct, play
from .alerts import hold
from .checks import wrong_state
from .clock import begin
from .sheets import OpenSheet, find_pairing, standing_pairing
from .write import Call, action

# An entry's id, or the op that made it where the phone had not yet heard the id.
Target = int | str
CHOSEN = "Chosen at the table, where two phones differed"


def _step(call: Call, reason: str = "") -> Call:
    """For an action inside another, whose op covers both."""
    return Call(call.tournament, table=call.table, reason=reason)


def _open(call: Call, sheet_id: int) -> OpenSheet:
    opened = OpenSheet(call, standing_pairing(call, sheet_id))
    if not opened.match.is_open:
        raise wrong_state("This match is finished, so only the director can change its sheet.")
    return opened


def _seen(opened: OpenSheet, target: Target) -> Entry | None:
    if isinstance(target, int):
        return opened.rows.get(target)
    done = Op.objects.filter(tournament=opened.call.tournament, key=digest_of(target)).first()
    return opened.rows.get(done.result) if done and isinstance(done.result, int) else None


def _in_place_of(opened: OpenSheet, row: Entry) -> Line | None:
    """That entry's line, or that of the correction which took its place."""
    lines = (line for line in opened.scoresheet.lines if line.game == row.game)
    return next((line for line in lines if opened.rows[line.key].slot == row.slot), None)


def _keep_loser(opened: OpenSheet, loser: Line, winner: Entry, place: play.Position) -> None:
    """The director was holding the phone's version, and now holds the other instead."""
    call, held = opened.call, opened.pairing.held
    held.filter(game=place[0], hand=place[1], data=winner.data, cleared_at=None).update(cleared_at=call.now)
    hold(call, opened.pairing, "hand_conflict", loser.entry, loser.game, loser.hand)
    held.filter(game=loser.game, hand=loser.hand, data=loser.entry.as_dict()).update(cleared_at=None)


@action(Role.TABLE, local=True)
def start(call: Call, sheet_id: int, tapped_at: datetime | None) -> None:
    """The clock runs from the tap, so that a table gains no time by being offline."""
    pairing = _open(call, sheet_id).pairing
    if not pairing.sheet.awaits_start:
        return
    seated_at = pairing.seatings.filter(table=call.table).latest("seated_at").seated_at
    now, call.now = call.now, min(call.now, max(tapped_at or call.now, seated_at))
    begin(call, pairing)
    call.now = now
    call.log("clock_started", match=pairing.match)


@action(Role.TABLE, local=True)
def redeal(call: Call, sheet_id: int, why: str, seen: int) -> int:
    """`seen` is how many redeals the phone's sheet had: one more here is this one, from another phone."""
    opened = OpenSheet(call, standing_pairing(call, sheet_id))
    noted = [line for line in opened.scoresheet.lines if isinstance(line.entry, Redeal)]
    if len(noted) > seen and noted[seen].entry == Redeal(why):
        return noted[seen].key
    play.note_redeal(_step(call), sheet_id, why)
    return opened.sheet.entries.latest("pk").pk


@action(Role.TABLE, local=True)
def time(call: Call, sheet_id: int, after: play.Position | None, replaces: int | None) -> int | None:
    loser = None
    if replaces:
        opened = _open(call, sheet_id)
        calls = (line for line in opened.scoresheet.lines if isinstance(line.entry, TimeCall))
        if loser := next((line for line in calls if line.key == replaces), None):
            correct.void_entry(_step(call, CHOSEN), sheet_id, loser.key)
    play.call_time(_step(call), sheet_id, after)
    row = Entry.objects.filter(sheet=sheet_id, live=True, data__has_key="time").first()
    if loser and row:
        _keep_loser(opened, loser, row, after or (1, 0))
    return row.pk if row else None


@action(Role.TABLE, local=True)
def fix_hand(
    call: Call, sheet_id: int, target: Target, place: play.Position, data: object, chosen: bool
) -> int:
    """`chosen` says that a person picked these numbers over the target's, which the director then keeps."""
    opened = _open(call, sheet_id)
    hand, seen = read_hand(opened.rules, data), _seen(opened, target)
    line = _in_place_of(opened, seen) if seen else opened.scoresheet.hand_line(*place)
    if line is None or not isinstance(line.entry, Hand):
        raise wrong_state("That hand is no longer on the sheet.")
    if seen is None or not seen.live:
        if hand.agrees_with(line.entry):
            return line.key
        message = f"Game {line.game}, hand {line.hand} has been changed to other numbers."
        raise Refusal("hand_conflict", message, stored=line.entry.as_dict(), entry=line.key)
    reason = CHOSEN if chosen else "Fixed at the table"
    correct.correct_hand(_step(call, reason), sheet_id, line.game, line.hand, data)
    row = opened.sheet.entries.get(live=True, game=seen.game, slot=seen.slot)
    if chosen and row != seen:
        _keep_loser(opened, line, row, place)
    return row.pk


@action(Role.TABLE, local=True)
def undo(call: Call, sheet_id: int, target: Target, hands: int) -> None:
    """`hands` is how many the phone's sheet had: taking one out renumbers those after it."""
    opened = _open(call, sheet_id)
    seen = _seen(opened, target)
    line = _in_place_of(opened, seen) if seen else None
    if seen is None or line is None:
        return  # it is off the sheet already
    if not isinstance(line.entry, Hand | Redeal | TimeCall):
        call.require(Role.DIRECTOR)
    lines = opened.scoresheet.lines
    played = [each for each in lines if isinstance(each.entry, Hand)]
    if not seen.live or hands != len(played):
        raise wrong_state(
            "The sheet changed before this undo arrived, so nothing was undone. Check the sheet."
        )
    # Time called after the last hand goes with it, or that hand, entered again, would open the next game.
    following = lines[lines.index(line) + 1 :] if [line] == played[-1:] else []
    for gone in [*(each for each in following if isinstance(each.entry, TimeCall)), line]:
        correct.void_entry(_step(call, "Undone at the table"), sheet_id, gone.key)


@action(Role.TABLE, local=True)
def keep_refused(call: Call, sheet_id: int, code: str, place: play.Position, data: object) -> None:
    """A hand that was played is kept for the director, whatever stops it going on the sheet."""
    if isinstance(hand := parse_entry(data), Hand):
        hold(call, find_pairing(call, sheet_id), code, hand, *place)
