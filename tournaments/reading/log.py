"""The log in words. Its lines hold ids; the names are looked up here, in a fixed number of queries."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import QuerySet

from scoring.models import Entry
from scoring.rules import Pair, words

from ..export.prizes import money, percent
from ..models import Alert, LogLine, Member, Pairing, Player, Team, Tournament
from .labels import round_title

_SIDES = Pair("Side a", "Side b")
_UNSAID = ("sheet", "seeds", "team", "invite", "solo", "user")  # ids, which mean nothing to a reader


class Told(NamedTuple):
    line: LogLine
    who: str
    subject: str
    before: str
    after: str


def log_lines(tournament: Tournament) -> QuerySet[LogLine]:
    """Newest first, with all that `tell` uses."""
    return tournament.log.select_related("user", "table", "team", "match__a", "match__b").order_by("-pk")


def tell(tournament: Tournament, lines: Iterable[LogLine]) -> list[Told]:
    lines = list(lines)
    teller = _Teller(tournament, lines)
    return [teller.tell(line) for line in lines]


class _Teller:
    def __init__(self, tournament: Tournament, lines: list[LogLine]) -> None:
        def named(key: str) -> set[int]:
            values = [state[key] for line in lines for state in (line.before, line.after) if key in state]
            return {
                pk
                for value in values
                for pk in (value if isinstance(value, list) else [value])
                if type(pk) is int
            }

        self.tournament = tournament
        sheets = Pairing.objects.filter(pk__in=named("sheet"), match__tournament=tournament)
        self.names = {pk: Pair(a, b) for pk, a, b in sheets.values_list("pk", "a__name", "b__name")}
        voided = Pairing.objects.filter(match__tournament=tournament, void=True)
        self.redrawn = set(voided.values_list("match", flat=True))
        self.entries = {entry.pk: entry for entry in Entry.objects.filter(sheet__in=self.names)}
        members = Member.objects.filter(pk__in=named("member"), tournament=tournament)
        players = Player.objects.filter(pk__in=named("players"), owner=tournament.owner_id)
        self.people = {
            "member": dict(members.values_list("pk", "player__name")),
            "players": dict(players.values_list("pk", "name")),
            "teams": dict(
                Team.objects.filter(pk__in=named("teams"), tournament=tournament).values_list("pk", "name")
            ),
        }

    def tell(self, line: LogLine) -> Told:
        who = line.user.username if line.user else line.by or str(line.table or "Tenbook")
        names = self.names.get(line.after.get("sheet"))
        subject = line.team.name if line.team else ""
        if line.match and not line.team:
            subject = round_title(self.tournament, line.match)
            # The teams that a match has now are not always those that it had then.
            if names or line.match.pk not in self.redrawn:
                teams = (names.a, names.b) if names else (line.match.a, line.match.b)
                subject += f": {' v '.join(str(t or '–') for t in teams)}"
        return Told(
            line, who, subject, *(self._state(state, names or _SIDES) for state in (line.before, line.after))
        )

    def _state(self, state: dict[str, Any], names: Pair[str]) -> str:
        told = (
            self._fact(key, value, state, names) for key, value in sorted(state.items()) if key not in _UNSAID
        )
        return " ".join(sentence for sentence in told if sentence)

    def _fact(self, key: str, value: Any, state: dict[str, Any], names: Pair[str]) -> str:
        if key == "entries":
            rows = [self.entries[pk] for pk in value if pk in self.entries]
            return " ".join(f"Game {row.game}: {words.entry_words(row.written, names)}" for row in rows)
        if key == "verdict":
            decided_by, winner = value
            if not decided_by:
                return "The match is open."
            how = "" if decided_by == "play" else f" ({decided_by})"
            return f"Won by {names[winner]}{how}." if winner else "Both forfeited."
        if key == "kind" and value in Alert.Kind.values:
            return f"{Alert.Kind(value).label}."
        if key == "pot_cents" and isinstance(value, int):
            return f"Pot: {money(value)}."
        if key == "split" and isinstance(value, list) and all(type(share) is int for share in value):
            return f"Split: {', '.join(f'{percent(share)}%' for share in value)}."
        if key == "voided":
            return f"Later sheets set aside: {len(value)}."
        if key in self.people and (key == "member" or isinstance(value, list)):
            people = [
                self.people[key].get(pk, "(removed)")
                for pk in (value if isinstance(value, list) else [value])
            ]
            if "seeds" in state:
                people = [f"{name} is seed {seed}" for name, seed in zip(people, state["seeds"], strict=True)]
            return f"{', '.join(people)}."
        return f"{key.replace('_', ' ').capitalize()}: {_plain(value)}."


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_plain(inner)}" for key, inner in sorted(value.items())) or "none"
    if isinstance(value, list):
        return ", ".join(map(_plain, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else str(value)
