"""Give free tables to the matches that wait for one."""

from ..models import Match, Seating, Table
from ..reading.queue import waiting_for_table
from .mail import mail_tables
from .write import Call


def seat_waiting(call: Call) -> None:
    free = {table.pk: table for table in call.tournament.tables.filter(closed=False, match=None)}
    if not free:
        return
    pinned = call.tournament.teams.filter(pinned_table__closed=False, out="")
    pins: dict[int | None, int] = dict(pinned.values_list("pk", "pinned_table"))
    waiting = list(waiting_for_table(call.tournament))

    seats: list[tuple[Match, Table]] = []
    others = []
    for match in waiting:
        wanted = [pins[team] for team in (match.a_id, match.b_id) if team in pins]
        if not wanted:
            others.append(match)
        elif table := next((pk for pk in wanted if pk in free), None):
            seats.append((match, free.pop(table)))
    # A table that a team is pinned to, or may need, is the last to be given to others.
    reserved = set(pins.values())
    spare = sorted(free.values(), key=lambda table: (table.pk in reserved, table.accessible, table.number))
    seat(call, seats + list(zip(others, spare, strict=False)))


def seat(call: Call, seats: list[tuple[Match, Table]]) -> None:
    for match, table in seats:
        call.touch(match, table=table)
    Seating.objects.bulk_create(
        Seating(table=table, pairing_id=match.pairing_id, seated_at=call.now)
        for match, table in seats
        if match.pairing_id
    )
    mail_tables(call, seats)
