"""The list of matches, and one match at the desk with its buttons."""

from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST
from django_tables2 import RequestConfig

from scoring.rules import Hand, Line, words
from scoring.rules.reading import parse_entry

from ...forms.rulings import ExtendForm, MoveForm, TimeForm
from ...listings.organizer import MatchListing
from ...models import HeldEntry, Role, Tournament
from ...names import search_key
from ...reading.cards import Card, card_of, cards
from ...reading.sheets import ReadSheet, pairings, read_sheet
from ...services import clock, play, tables
from ..pages import call_from, press, show, staff_page
from .acting import go_back


def _fits(card: Card, query: str) -> bool:
    text = search_key(f"{card.title} {card.a and card.a.name} {card.b and card.b.name}")
    return query == str(card.table) or all(word in text for word in query.split())


@staff_page(Role.DESK)
def match_list(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    query = search_key(request.GET.get("q", "")[:80])
    shown = [card for card in cards(tournament) if (card.a or card.b) and _fits(card, query)]
    listing = MatchListing(sorted(shown, key=lambda card: (not card.is_open, card.status == "waiting")))
    RequestConfig(request, paginate={"per_page": 128}).configure(listing)
    return show(request, "organizer/matches.html", tournament, listing=listing)


def _told(row: HeldEntry, sheet: ReadSheet) -> tuple[HeldEntry, str, Line | None]:
    """A kept entry in words, and the hand on the sheet that it could replace."""
    entry = parse_entry(row.data)
    rival = sheet.scoresheet.hand_line(row.game, row.hand) if isinstance(entry, Hand) else None
    return row, words.entry_words(entry, sheet.pairing.names), None if sheet.pairing.void else rival


@staff_page(Role.DESK)
def desk(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    card = card_of(tournament, match_id)
    if card is None:
        raise Http404
    sheets = {pairing.pk: read_sheet(pairing) for pairing in pairings().filter(match=match_id)}
    held = (
        HeldEntry.objects.filter(pairing__in=sheets, cleared_at=None).select_related("table").order_by("pk")
    )
    return show(
        request,
        "organizer/match.html",
        tournament,
        card=card,
        sheet=sheets.get(card.sheet or 0),
        earlier=[sheet for sheet in sheets.values() if sheet.pairing.void and sheet.entries],
        held=[_told(row, sheets[row.pairing_id]) for row in held],
        alerts=tournament.alerts.filter(
            match=match_id, cleared_at=None, kind__in=("call", "mismatch", "no_show")
        ),
        extend=ExtendForm(),
        move=MoveForm(None, tournament),
    )


@staff_page(Role.DESK)
@require_POST
def button(request: HttpRequest, tournament: Tournament, sheet_id: int) -> HttpResponse:
    """The one-press actions on a sheet. Each service checks its own role."""
    pairing = get_object_or_404(pairings(), pk=sheet_id, match__tournament=tournament)
    call, sent = call_from(request, tournament), request.POST
    actions: dict[str, Callable[[], None]] = {
        **{name: partial(move, call, sheet_id) for name, move in clock.MOVES.items()},
        "extend": lambda: clock.extend_clock(call, sheet_id, ExtendForm(sent).checked()["minutes"]),
        "grace": lambda: clock.time_no_show(call, sheet_id),
        "arrived": lambda: clock.time_no_show(call, sheet_id, running=False),
        "misdeal": lambda: play.note_redeal(call, sheet_id, "misdeal"),
        "time": lambda: play.call_time(call, sheet_id, TimeForm(sent).after()),
        "confirm": lambda: play.confirm(call, sheet_id, sent.get("winner", "")),
        "move": lambda: tables.move_match(
            call, pairing.match_id, MoveForm(sent, tournament).checked()["table"]
        ),
    }
    if (wanted := sent.get("do", "")) not in actions:
        raise Http404
    press(request, actions[wanted])
    return go_back(request, "match-desk", tournament.slug, pairing.match_id)
