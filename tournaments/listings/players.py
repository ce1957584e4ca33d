"""Sortable tables of players: the organizer's list, a season's leaderboard, partners and opponents."""

from collections.abc import Iterable
from typing import Any

import django_tables2 as tables
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from scoring.rules.words import ordinal

from ..figures.season import ABOVE, BELOW, TIED
from ..reading.careers import Company
from ..reading.players import Listed, PlayerTag
from ..reading.seasons import Row


def _figure(title: str, *order: str, minor: bool = False, descending: bool = True) -> tables.Column:
    """A `minor` column is left out on a phone."""
    attrs = {"cell": {"class": "figure minor" if minor else "figure"}}
    return tables.Column(
        title, empty_values=(), order_by=order, attrs=attrs, initial_sort_descending=descending
    )


def _names(players: Iterable[PlayerTag], route: str = "player") -> SafeString:
    def one(player: PlayerTag) -> SafeString:
        if player.anonymous:
            return format_html("{}", player.name)
        return format_html('<a href="{}"><bdi>{}</bdi></a>', reverse(route, args=[player.id]), player.name)

    return format_html_join(" & ", "{}", ((one(player),) for player in players))


class PlayersListing(tables.Table):
    name = tables.Column("Player", order_by="sort_name")
    rating = _figure("Rating", "sort_rating")
    matches = _figure("Rated matches", "matches", minor=True)
    events = _figure("Events", "events")
    last_event = tables.Column("Latest event", order_by="last_date", attrs={"cell": {"class": "minor"}})

    class Meta:
        attrs = {"class": "people", "aria-label": "Players"}
        empty_text = "No player has that name."

    def render_name(self, record: Listed) -> str:
        link = format_html(
            '<a href="{}"><bdi>{}</bdi></a>', reverse("own-player", args=[record.id]), record.name
        )
        return format_html('{} <span class="tag">Namesake</span>', link) if record.namesake else link

    def render_rating(self, record: Listed) -> Any:
        return record.skill.points if record.skill else "–"


class CompanyListing(tables.Table):
    who = tables.Column("Player", empty_values=(), order_by="sort_name")
    matches = _figure("Matches", "tally__matches_won", "-tally__matches_lost")
    games = _figure("Games", "tally__games_won", "-tally__games_lost", minor=True)
    bids = _figure("Bids made", "tally__bid_rate", "tally__hands")

    class Meta:
        attrs = {"class": "people"}

    def __init__(self, rows: list[Company], title: str, prefix: str, route: str) -> None:
        super().__init__(rows, prefix=prefix)
        self.columns["who"].column.verbose_name = title
        self.route = route

    def render_who(self, record: Company) -> str:
        return _names(record.players, self.route)

    def render_matches(self, record: Company) -> str:
        return f"{record.tally.matches_won}–{record.tally.matches_lost}"

    def render_games(self, record: Company) -> str:
        return f"{record.tally.games_won}–{record.tally.games_lost}"

    def render_bids(self, record: Company) -> str:
        return f"{record.tally.bids_made} of {record.tally.hands}" if record.tally.hands else "–"


class BoardListing(tables.Table):
    rank = tables.Column("Rank", empty_values=(), order_by="line__rank", attrs={"cell": {"class": "rank"}})
    who = tables.Column("Name", empty_values=(), order_by="sort_name")
    events = _figure("Events", "events", minor=True)
    best = _figure("Best place", "best", minor=True, descending=False)
    points = _figure("Points", "line__points")

    class Meta:
        attrs = {"class": "people board", "aria-label": "Leaderboard"}
        row_attrs = {"class": lambda record: record.line.line}

    def __init__(self, rows: list[Row], final: bool) -> None:
        super().__init__(rows)
        above = "Qualifies" if final else "Above the line"
        self.tags = {ABOVE: ("good", above), TIED: ("warning", "Tied at the line"), BELOW: None}

    def render_rank(self, record: Row) -> str:
        shared = format_html('<abbr title="{}">=</abbr>', "Shared") if record.line.shared else ""
        return format_html("{}{}", record.line.rank, shared)

    def render_who(self, record: Row) -> str:
        tag = self.tags.get(record.line.line)
        badge = format_html(' <span class="tag {}">{}</span>', *tag) if tag else ""
        return format_html("{}{}", _names(record.players), badge)

    def render_best(self, record: Row) -> str:
        return ordinal(record.best)

    def render_points(self, record: Row) -> int:
        return record.line.points
