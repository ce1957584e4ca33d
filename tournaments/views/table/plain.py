"""Plain forms that score a match on a phone with no JavaScript."""

import json
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from scoring.rules import Hand, Redeal, Refusal

from ...forms.plain_pad import PlainHandForm
from ...models import Pairing
from ...models.accounts import digest_of
from ...reading.pad import AtTable, players_of
from ...reading.sheets import ReadSheet, read_sheet
from ...services.queued import deliver
from ...services.tables import note_contact
from ..pages import attempt, press, show
from .link import table_page

DONE = {
    "start": "The match has begun.",
    "redeal": "Redeal noted. The same player deals.",
    "time": "Time is on the sheet.",
    "undo": "Undone.",
    "confirm": "The result is confirmed.",
    "call": "The director has been called.",
}


@require_http_methods(["GET", "HEAD", "POST"])
@table_page
def plain(request: HttpRequest, here: AtTable) -> HttpResponse:
    if request.method != "POST":
        context = plain_context(here, request.GET.get("fix", ""))
        return show(request, "table/plain.html", here.tournament, **context)
    note_contact(here.table)
    if request.POST.get("kind") != "hand":
        press(request, lambda: _press(request, here), DONE.get(request.POST.get("kind", ""), ""))
    elif (pairing := _posted_pairing(request, here)) is None:
        messages.error(request, "That match is not at this table.")
    else:
        form = _hand_form(pairing, request.POST)
        if not attempt(form, lambda: _send(request, here, form.entry() | _numbers(request, "replaces"))):
            return show(request, "table/plain.html", here.tournament, **plain_context(here) | {"form": form})
        messages.success(request, "The hand is saved.")
    return redirect(request.path)


def _numbers(request: HttpRequest, *names: str) -> dict[str, Any]:
    """Hidden fields hold JSON; `deliver` checks what is in it."""
    try:
        return {name: json.loads(request.POST[name]) for name in names if name in request.POST}
    except (ValueError, RecursionError):
        raise Refusal("invalid", "That form could not be read. Send it again from this page.") from None


def _send(request: HttpRequest, here: AtTable, entry: dict[str, Any]) -> None:
    op = digest_of(f"{request.path}?{request.POST.urlencode()}")
    deliver(here.table, {"v": 1, "op": op, "kind": request.POST.get("kind"), **entry})


def _press(request: HttpRequest, here: AtTable) -> None:
    sent = request.POST
    if sent.get("kind") == "confirm" and set(sent.getlist("agreed")) != {"a", "b"}:
        raise Refusal("invalid", "Both teams must agree to the totals. If one does not, call the director.")
    entry = _numbers(request, "sheet", "after", "redeals", "target", "hands", "totals")
    _send(request, here, entry | {name: sent.get(name, "") for name in ("why", "winner", "text")})


def _posted_pairing(request: HttpRequest, here: AtTable) -> Pairing | None:
    """The match that the form was for, which may since have left the table."""
    sheet = request.POST.get("sheet", "")
    if not (sheet.isascii() and sheet.isdigit() and len(sheet) < 20):
        return None
    return Pairing.objects.filter(pk=int(sheet), seatings__table=here.table).first()


def _hand_form(pairing: Pairing, *args: Any, **kwargs: Any) -> PlainHandForm:
    return PlainHandForm(pairing.sheet.rules, pairing.names, players_of(pairing), *args, **kwargs)


def _next_form(sheet: ReadSheet, fix: str) -> PlainHandForm | None:
    pairing = sheet.pairing
    for line in sheet.scoresheet.lines:
        if str(line.key) == fix and isinstance(line.entry, Hand):
            place = {"sheet": pairing.pk, "game": line.game, "hand": line.hand, "target": line.key}
            return _hand_form(pairing, initial=place | PlainHandForm.initial_for(line.entry))
    if following := sheet.scoresheet.next:
        return _hand_form(pairing, initial={"sheet": pairing.pk, "game": following[0], "hand": following[1]})
    return None


def plain_context(here: AtTable, fix: str = "") -> dict[str, Any]:
    pairing, now = here.pairing(), timezone.now()
    context = {"here": here, "previous": None if pairing and pairing.sheet.summary else here.previous()}
    if pairing is None:
        return context
    sheet, players = read_sheet(pairing), players_of(pairing)
    scoresheet, deadline = sheet.scoresheet, pairing.sheet.deadline
    hands = [line for line in scoresheet.lines if isinstance(line.entry, Hand)]
    last = next((line for line in reversed(hands) if line.counted), None)
    return context | {
        "sheet": sheet,
        "form": _next_form(sheet, fix),
        "dealer": players[scoresheet.dealer],
        "first_bidder": players[scoresheet.first_bidder],
        "winner": scoresheet.winner and pairing.names[scoresheet.winner],
        "horn": deadline is not None and deadline <= now,
        "hands": len(hands),
        "redeals": sum(isinstance(line.entry, Redeal) for line in scoresheet.lines),
        "after": json.dumps(last and {"game": last.game, "hand": last.hand}),
        "totals": json.dumps([[game.totals.a, game.totals.b] for game in scoresheet.scored_games]),
    }
