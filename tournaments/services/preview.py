"""What a change would do, found by making it and rolling it back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db import transaction

from ..reading.cards import Card, cards
from ..reading.floor import is_silent
from .write import Call, writing


class Change(NamedTuple):
    before: Card
    after: Card
    begun: bool  # a team is taken out of a match that has begun
    silent: bool  # it has not begun here, but its table may be playing offline


@dataclass
class Preview:
    changes: list[Change]

    @property
    def begun(self) -> list[Card]:
        return [change.before for change in self.changes if change.begun]


def preview(call: Call, act: Callable[[Call], object]) -> Preview:
    trial = replace(call, op="", later_matches="void")
    with writing():
        before = {card.id: card for card in cards(call.tournament)}
        silent = {table.number for table in call.tournament.tables.all() if is_silent(table, trial.now)}
        act(trial)
        after = {card.id: card for card in cards(trial.tournament)}
        transaction.set_rollback(True)

    changes = []
    for pk, was in before.items():
        if pk in after and _result(was) != _result(after[pk]):
            falls = was.sheet is not None and was.sheet != after[pk].sheet
            begun = falls and was.status != "ready"
            changes.append(Change(was, after[pk], begun, falls and not begun and was.table in silent))
    return Preview(changes)


def _result(card: Card) -> object:
    return (
        card.a and card.a.id,
        card.b and card.b.id,
        card.status == "finished",
        card.winner,
        card.decided_by,
        card.games,
    )
