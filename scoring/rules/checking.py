"""What the rules refuse. The first fault that fits is the one reported, so the order here matters."""

from .entries import GameTotals, Hand, Redeal
from .options import Rules
from .refusal import Refusal
from .sides import SIDES, seats_of

BOOKS = 13


def check_hand(rules: Rules, hand: Hand) -> None:
    _check_calls(rules, hand)
    _check_bids(rules, hand)
    books = hand.taken("a") + hand.taken("b")
    if books != BOOKS:
        told = f"add up to {books}" if books < 1000 else "are far too many"
        raise Refusal("books_not_13", f"The books {told}. Count again: a hand has 13.", "books")
    if any(not 1 <= renege.book <= BOOKS for renege in hand.reneges):
        raise Refusal(
            "renege_book_needed", "Name the book, 1 to 13, in which the renege happened.", "reneges"
        )


def _check_calls(rules: Rules, hand: Hand) -> None:
    own_bids = {
        seat: bid
        for side in SIDES
        if len(hand.bids[side]) == 2
        for seat, bid in zip(seats_of(side), hand.bids[side], strict=True)
    }
    nils = [seat for seat, bid in own_bids.items() if bid == 0]
    if nils and rules.nil_bonus is None:
        message = "There is no nil in these rules. Enter the team's bid as one number."
        raise Refusal("nil_not_allowed", message, f"bids.{nils[0][0]}")
    if hand.blind and rules.blind_bonus is None:
        raise Refusal(
            "blind_not_allowed", "There are no blind bids in these rules. Enter a plain bid.", "blind"
        )
    if any(0 < own_bids.get(seat, 0) < rules.min_blind_bid for seat in hand.blind):
        raise Refusal("blind_not_allowed", f"A blind bid must be {rules.min_blind_bid} or more.", "blind")
    for side in SIDES:
        called = any(seat in (*nils, *hand.blind) for seat in seats_of(side))
        if (called or (hand.bid(side) == 0 and rules.nil_bonus is not None)) and not hand.by_player(side):
            message = "With a nil or blind bid, enter that team's bids and books player by player."
            raise Refusal(
                "by_player_needed", message, f"{'bids' if len(hand.bids[side]) == 1 else 'books'}.{side}"
            )


def _check_bids(rules: Rules, hand: Hand) -> None:
    for side in SIDES:
        if hand.bid(side) < rules.min_team_bid:
            raise Refusal("bid_too_low", f"A team must bid at least {rules.min_team_bid}.", f"bids.{side}")
    for side in SIDES:
        if hand.bid(side) > BOOKS:
            raise Refusal("bid_too_high", "A team can bid at most 13.", f"bids.{side}")
    if hand.bid("a") + hand.bid("b") < rules.min_table_bid:
        raise Refusal(
            "table_bid_too_low", f"The two bids must add up to {rules.min_table_bid} or more.", "bids"
        )


def check_redeal(rules: Rules, redeal: Redeal) -> None:
    if redeal.why == "no_spades" and not rules.no_spades_redeal:
        raise Refusal(
            "redeal_not_allowed", "In these rules a hand with no spades is played. Play on.", "redeal"
        )


def check_totals(rules: Rules, game: GameTotals) -> None:
    if game.totals.a == game.totals.b:
        raise Refusal("invalid", "A game cannot end level. Play one more hand.", "totals")
    if max(game.totals.a, game.totals.b) < rules.target and not game.on_time and rules.sets_to_lose is None:
        message = f"Neither team has {rules.target}. Check the totals, or mark that time ended the game."
        raise Refusal("invalid", message, "totals")
