"""Where a team plays next: the one thing that a player wants from the page."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..limits import NAME_LENGTH
from ..models import Team, Tournament
from ..names import search_key
from .cards import Card, TeamTag, cards_of_teams
from .standings import field_of

MOST_FOUND = 50


class Whereabouts(NamedTuple):
    team: Team
    cards: list[Card]
    next: Card | None
    opponent: TeamTag | None


def whereabouts(tournament: Tournament, teams: Sequence[Team]) -> list[Whereabouts]:
    cards = cards_of_teams(tournament, [team.pk for team in teams])
    return [_of(team, cards) for team in teams]


def _of(team: Team, cards: Iterable[Card]) -> Whereabouts:
    own = [card for card in cards if team.pk in (card.a and card.a.id, card.b and card.b.id)]
    coming = None if team.out else next((card for card in own if card.status != "finished"), None)
    return Whereabouts(team, own, coming, coming.opponent_of(team.pk) if coming else None)


def matching(teams: Iterable[Team], query: str) -> list[Team]:
    """Teams whose name or players hold every word. Done here, since databases fold case and accents unalike."""
    words = search_key(query[:NAME_LENGTH]).split()
    texts = ((team, search_key(f"{team.name} {team.players}")) for team in teams)
    return [team for team, text in texts if all(word in text for word in words)]


def find_teams(tournament: Tournament, query: str) -> list[Team]:
    return matching(field_of(tournament).with_players(), query) if query else []
