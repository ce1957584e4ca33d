"""A sheet opened for writing: the steps that playing and correcting share."""

from django.db.models import QuerySet

from scoring.models import Entry, summarize
from scoring.rules import Entry as Written
from scoring.rules import Hand, Refusal
from scoring.rules.replay import check_room

from ..models import Pairing, Role, Seating
from ..reading.prepared import prepared
from ..reading.sheets import entries_of
from .checks import only, wrong_state
from .rows import insert, update
from .write import Call


@prepared
def _pairing(tournament: int, sheet: int) -> QuerySet[Pairing]:
    return Pairing.objects.filter(match__tournament=tournament, pk=sheet).select_related("sheet", "match")


@prepared
def _seatings(sheet: int, table: int) -> QuerySet[Seating]:
    return Seating.objects.filter(pairing=sheet, table=table)


def find_pairing(call: Call, sheet_id: int) -> Pairing:
    pairing = only(_pairing(call.tournament.pk, sheet_id), "sheet")
    if call.role == Role.TABLE and not (call.table and _seatings(sheet_id, call.table.pk)):
        raise Refusal("forbidden", "That match is not at this table.")
    return pairing


def sheet_void() -> Refusal:
    return Refusal("sheet_void", "These two teams no longer meet in this match. Ask the director.")


def standing_pairing(call: Call, sheet_id: int) -> Pairing:
    pairing = find_pairing(call, sheet_id)
    if pairing.void:
        raise sheet_void()
    return pairing


class OpenSheet:
    def __init__(self, call: Call, pairing: Pairing) -> None:
        self.call, self.pairing = call, pairing
        self.sheet, self.match, self.rules = pairing.sheet, pairing.match, pairing.sheet.rules
        self.rows = {row.pk: row for row in entries_of(pairing.pk)}  # struck ones too: slots stay theirs
        self.scoresheet = self.sheet.replay(self.rows.values())

    def hand_row(self, game: int, hand: int) -> Entry | None:
        line = self.scoresheet.hand_line(game, hand)
        return self.rows[line.key] if line else None

    def hand_count(self, game: int) -> int:
        return sum(line.game == game and isinstance(line.entry, Hand) for line in self.scoresheet.lines)

    def slot_before(self, game: int, hand: int | None = None) -> float:
        """A free slot just before that hand, or at the end of the game where there is no such hand."""
        return self._slot_before(game, self.hand_row(game, hand) if hand else None)

    def slot_to_insert(self, game: int, hand: int) -> float:
        """A missed last hand was played before the time call that follows the others."""
        timed = self.scoresheet.time_line
        call = self.rows[timed.key] if timed and (timed.game, timed.hand) == (game, hand - 1) else None
        return self._slot_before(game, self.hand_row(game, hand) or call)

    def _slot_before(self, game: int, following: Entry | None) -> float:
        slots = [row.slot for row in self.rows.values() if row.game == game]
        if following is None:
            return max(slots, default=0) + 1
        previous = max((slot for slot in slots if slot < following.slot), default=following.slot - 2)
        slot = (previous + following.slot) / 2
        if not previous < slot < following.slot:
            raise wrong_state("Too many entries were inserted at this place. Correct a hand instead.")
        return slot

    def add(self, entry: Written, game: int, slot: float | None = None, *, corrected: bool = False) -> Entry:
        check_room(sum(row.live for row in self.rows.values()))
        row = Entry(
            sheet=self.sheet,
            game=game,
            slot=self.slot_before(game) if slot is None else slot,
            data=entry.as_dict(),
            corrected=corrected,
            entered_at=self.call.now,
        )
        insert(row)
        self.rows[row.pk] = row
        return row

    def set_live(self, row: Entry, live: bool) -> None:
        row.live = live
        row.save(update_fields=["live"])

    def rescore(self) -> None:
        self.scoresheet = self.sheet.replay(self.rows.values())
        update(self.sheet, summary=summarize(self.scoresheet))
        self.call.touch(self.match)
