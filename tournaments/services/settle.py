"""After entries change: score the sheet again, follow a changed result through, and log it."""

from collections.abc import Collection, Sequence
from typing import Any

from django.db import transaction

from scoring.models import Entry
from scoring.rules import Hand, Redeal, Refusal

from ..bracket import Verdict
from .advance import advance
from .clock import begin
from .sheets import OpenSheet
from .verdicts import store_verdict


def settle(
    opened: OpenSheet,
    logged_as: str,
    *,
    added: Sequence[Entry] = (),
    struck: Sequence[Entry] = (),
    verdict: Verdict | None = None,
    revived: Collection[int] = (),
) -> None:
    """An undo passes the `verdict` that stood before, and the pairings that fell with it."""
    call, pairing = opened.call, opened.pairing
    before = pairing.verdict
    opened.rescore()
    if added:
        dealt = any(isinstance(row.written, Hand | Redeal) for row in added)
        begin(call, pairing, with_clock=dealt and pairing.match.is_open)
    wanted = verdict or before
    if wanted.decided_by == "play":  # a confirmed result follows its sheet
        winner = opened.scoresheet.winner
        wanted = Verdict("play", winner) if winner else Verdict()
    if wanted != before:
        _follow(opened, wanted, revived)

    was: dict[str, Any] = {"entries": [row.pk for row in struck]}
    now: dict[str, Any] = {"entries": [row.pk for row in added], "sheet": pairing.pk}
    if pairing.verdict != before:
        was["verdict"], now["verdict"] = before, pairing.verdict
    call.log(logged_as, match=opened.match, before=was, after=now)


def _follow(opened: OpenSheet, verdict: Verdict, revived: Collection[int]) -> None:
    call, pairing = opened.call, opened.pairing
    standing = pairing.winner
    try:
        with transaction.atomic():
            store_verdict(call, pairing, verdict)
            advance(call, revived)
    except Refusal as refusal:
        if refusal.code != "later_matches_begun" or call.later_matches != "keep" or not standing:
            raise
        store_verdict(call, pairing, Verdict("ruling", standing))
        advance(call)
