"""Pages to print. The browser sets them, so that a name in any script comes out right."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from ...bracket import CONSOLATION
from ...models import Match, Role, Tournament
from ...reading.cards import cards, trees
from ...reading.paper.bracket import PaperBracket
from ...reading.paper.guide import scorekeepers_guide
from ...reading.paper.lists import placed, sitters
from ...reading.paper.scoresheets import blank_sheet, paper_sheets
from ...reading.rulebook import PRESET_TITLES, rulebook
from ..pages import show, site_url, staff_page


@staff_page(Role.DESK)
def hub(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    matches = cards(tournament)
    return show(
        request,
        "organizer/print.html",
        tournament,
        rounds=[one for tree in trees(matches) for one in tree.rounds if not one.finished],
        ready=sum(card.status == Match.Status.READY for card in matches),
        tables=tournament.tables.filter(closed=False).values_list("number", flat=True),
        site=site_url(request),
    )


@staff_page(Role.DIRECTOR)
def table_cards(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    wanted = request.GET.get("table", "")
    tables = [table for table in tournament.tables.filter(closed=False) if wanted in ("", str(table.number))]
    published = tournament.visibility != Tournament.Visibility.PRIVATE
    return show(
        request,
        "print/cards.html",
        tournament,
        tables=[(table, site_url(request, table.get_absolute_url())) for table in tables],
        wanted=wanted,
        code_url=site_url(request, reverse("table-code")),
        public_url=site_url(request, tournament.get_absolute_url()) if published else "",
        site=site_url(request),
    )


@staff_page(Role.DESK)
def scoresheets(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """For `?match=ID`, for what is left of `?round=main-2`, or else for each match that is ready to begin."""
    match, wanted = request.GET.get("match"), request.GET.get("round")
    matches = cards(tournament)
    if match:
        matches = [card for card in matches if str(card.id) == match]
        if not matches:
            raise Http404
    elif wanted:
        unfinished = (card for card in matches if card.status != Match.Status.FINISHED)
        matches = [card for card in unfinished if f"{card.bracket}-{card.round}" == wanted]
    else:
        matches = [card for card in matches if card.status == Match.Status.READY]
    matches.sort(key=lambda card: (card.table is None, card.table))  # the order in which they are handed out
    return show(request, "print/scoresheets.html", tournament, sheets=paper_sheets(tournament, matches))


@staff_page(Role.DESK)
def blank_scoresheet(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return show(request, "print/scoresheets.html", tournament, sheets=[blank_sheet(tournament)])


@staff_page(Role.DESK)
def bracket(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return show(request, "print/bracket.html", tournament, pages=PaperBracket(tournament).pages)


@staff_page(Role.DESK)
def seating(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return show(request, "print/seating.html", tournament, sitters=sitters(tournament))


@staff_page(Role.DESK)
def rules(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    sections = rulebook(tournament)
    letters = sum(len(rule.text) for section in sections for rule in section.rules)
    title = PRESET_TITLES[tournament.preset]
    return show(request, "print/rules.html", tournament, title=title, sections=sections, dense=letters > 2100)


@staff_page(Role.DESK)
def guide(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return show(request, "print/guide.html", tournament, guide=scorekeepers_guide())


@staff_page(Role.DESK)
def places(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    side = trees(cards(tournament, tournament.matches.filter(bracket=CONSOLATION)))
    consoled = side[0].winner if side else None
    return show(request, "print/places.html", tournament, rows=placed(tournament), consoled=consoled)
