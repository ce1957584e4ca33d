"""What a table does: enter hands, note a redeal, call time, and confirm the result."""

import json

from scoring.rules import Entry as Written
from scoring.rules import Hand, Redeal, Refusal, TimeCall, read_entry, read_hand
from scoring.rules.reading import read_side
from scoring.rules.replay import match_over
from scoring.rules.words import number

from ..bracket import Verdict
from ..limits import TEXT_LENGTH
from ..models import Alert, Role
from ..models.accounts import digest_of
from ..reading.sheets import ReadSheet
from .alerts import hold, raise_alert
from .checks import check_number, wrong_state
from .clock import clear_clock_alerts, stop_grace
from .settle import settle
from .sheets import OpenSheet, find_pairing, sheet_void, standing_pairing
from .verdicts import decide
from .write import Call, Noted, action

Position = tuple[int, int]  # game and hand
LAST_POSITION = 1_000_000


def _kept(opened: OpenSheet, refusal: Refusal, entry: Written | None, position: Position) -> Refusal:
    """The same refusal, which also keeps the entry for the director."""
    if entry is None:
        return refusal
    return Noted(refusal, lambda: hold(opened.call, opened.pairing, refusal.code, entry, *position))


def _check_position(game: int, hand: int) -> None:
    check_number(game, "game", "a game number", 1, LAST_POSITION)
    check_number(hand, "hand", "a hand number", 1, LAST_POSITION)


def refusal_if_closed(opened: OpenSheet) -> Refusal | None:
    """Why nothing more can be played on this sheet."""
    if opened.pairing.void:
        return sheet_void()
    if not opened.match.is_open and opened.match.decided_by != "play":
        return wrong_state(f"This match ended by {opened.match.decided_by}. The director can reopen it.")
    return match_over() if opened.scoresheet.winner else None


def game_in_play(opened: OpenSheet) -> int:
    """Its number; refused where the sheet is closed."""
    game = opened.scoresheet.in_play
    if (closed := refusal_if_closed(opened)) or game is None:
        raise closed or match_over()
    return game.number


@action(Role.TABLE, local=True)
def enter_hand(call: Call, sheet_id: int, game: int, hand: int, data: object) -> int:
    """Returns the entry's id, by which a phone can name the hand later."""
    _check_position(game, hand)
    opened = OpenSheet(call, find_pairing(call, sheet_id))
    closed = refusal_if_closed(opened)
    try:
        entry = read_hand(opened.rules, data)
    except Refusal as refusal:
        raise closed or refusal from None  # a closed sheet is the first thing to report

    stored = None if opened.pairing.void else opened.scoresheet.hand_line(game, hand)
    if stored and isinstance(stored.entry, Hand):
        if entry.agrees_with(stored.entry):
            return stored.key
        message = f"Game {game}, hand {hand} is already on the sheet with other numbers."
        conflict = Refusal("hand_conflict", message, stored=stored.entry.as_dict(), entry=stored.key)
        raise _kept(opened, conflict, entry, (game, hand))
    if closed:
        # A table that played on offline must not lose its hands; a program can see the refusal for itself.
        keep = call.role == Role.TABLE or opened.pairing.void
        raise _kept(opened, closed, entry if keep else None, (game, hand))
    if (game, hand) != (expected := opened.scoresheet.next):
        message = "The next hand on this sheet is game {}, hand {}.".format(*expected or ())
        keep = call.role == Role.TABLE
        raise _kept(opened, Refusal("out_of_order", message), entry if keep else None, (game, hand))
    stop_grace(call, opened.pairing)
    row = opened.add(entry, game)
    settle(opened, "hand_entered", added=[row])
    call.sheet = ReadSheet(opened.pairing, opened.rows, opened.scoresheet)
    return row.pk


@action(Role.TABLE, local=True)
def note_redeal(call: Call, sheet_id: int, why: str) -> None:
    opened = OpenSheet(call, find_pairing(call, sheet_id))
    game = game_in_play(opened)
    entry = read_entry(opened.rules, Redeal(why).as_dict())
    settle(opened, "redeal_noted", added=[opened.add(entry, game)])


@action(Role.TABLE, local=True)
def call_time(call: Call, sheet_id: int, after: Position | None) -> None:
    """`after` is the last hand before the horn. An earlier one than the sheet's last acts as a correction."""
    if after:
        _check_position(*after)
    opened = OpenSheet(call, find_pairing(call, sheet_id))
    game, hand = position = (after[0], after[1]) if after else (1, 0)
    if opened.pairing.void:
        raise _kept(opened, sheet_void(), TimeCall(), position)
    if stored := opened.scoresheet.time_line:
        if (stored.game, stored.hand) == position:
            return
        message = "Time is already on the sheet, after another hand."
        place = {"game": stored.game, "hand": stored.hand}
        conflict = Refusal("hand_conflict", message, stored=place, entry=stored.key)
        raise _kept(opened, conflict, TimeCall(), position)
    if not opened.match.is_open and opened.match.decided_by != "play":
        return
    if after and not opened.hand_row(game, hand):
        raise Refusal("out_of_order", f"Game {game}, hand {hand} has not been sent. Send it, then call time.")

    winner, last = opened.scoresheet.winner, opened.scoresheet.last_hand
    if winner and (last is None or position >= (last.game, last.hand)):
        return  # the match was over before the horn
    row = opened.add(TimeCall(), game, opened.slot_before(game, hand + 1))
    overturns = not opened.match.is_open and opened.sheet.replay(opened.rows.values()).winner != winner
    if overturns and call.role < Role.DIRECTOR:
        refusal = wrong_state("That time call would change a confirmed result. The director has it.")
        raise _kept(opened, refusal, TimeCall(), position)
    settle(opened, "time_called", added=[row])
    clear_clock_alerts(call, opened.match)


@action(Role.TABLE, local=True)
def confirm(call: Call, sheet_id: int, winner: str, totals: list[list[int]] | None = None) -> None:
    """`totals` are each game's as the teams saw them. Where the sheet differs, the director is told."""
    side = read_side(winner, "winner")
    opened = OpenSheet(call, standing_pairing(call, sheet_id))
    if not opened.match.is_open and opened.match.decided_by != "play":
        raise wrong_state(f"This match ended by {opened.match.decided_by}. There is nothing to confirm.")
    scoresheet = opened.scoresheet
    stored = [[game.totals.a, game.totals.b] for game in scoresheet.scored_games]
    if side != scoresheet.winner or totals not in (None, stored):
        raise _mismatch(opened, totals)
    if opened.match.is_open:
        decide(call, opened.pairing, Verdict("play", side), "result_confirmed")


def _mismatch(opened: OpenSheet, totals: list[list[int]] | None) -> Refusal:
    if totals is None:
        winner = opened.scoresheet.winner
        told = (
            f"{opened.pairing.names[winner]} won by the sheet." if winner else "The match is not decided yet."
        )
        return Refusal("result_mismatch", f"{told} Check the sheet.", "winner")
    seen = ", ".join(" to ".join(map(number, game)) for game in totals)
    text = f"The teams confirmed {seen or 'no games'}."[:TEXT_LENGTH]
    key = f"mismatch:{opened.sheet.pk}:{digest_of(json.dumps(totals))[:16]}"
    refusal = Refusal(
        "result_mismatch", "The totals that you confirmed differ from the sheet's. The director has it."
    )
    return Noted(refusal, lambda: raise_alert(opened.call, Alert.Kind.MISMATCH, key, opened.match, text))
