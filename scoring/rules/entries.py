"""What can be written on a sheet. Each kind knows its JSON form, which is also how it is stored."""

from dataclasses import dataclass
from typing import Any, ClassVar

from .sides import SIDES, Pair, Seat, Side, seats_of

# A side's bids or books: one number for the team, or one for each player.
Count = tuple[int, ...]


@dataclass(frozen=True, order=True)
class Renege:
    by: Side
    book: int  # 0 until it is named; such a hand is refused


@dataclass(frozen=True)
class Call:
    """One player's nil or blind bid, with that player's books as played."""

    seat: Seat
    bid: int
    books: int
    blind: bool


@dataclass(frozen=True)
class Hand:
    kind: ClassVar[str] = "hand"
    bids: Pair[Count]
    books: Pair[Count]
    blind: tuple[Seat, ...] = ()
    reneges: tuple[Renege, ...] = ()
    dealer: Seat | None = None

    def bid(self, side: Side) -> int:
        return sum(self.bids[side])

    def taken(self, side: Side) -> int:
        return sum(self.books[side])

    def by_player(self, side: Side) -> bool:
        return len(self.bids[side]) == len(self.books[side]) == 2

    def calls(self, side: Side) -> list[Call]:
        if not self.by_player(side):
            return []
        players = zip(seats_of(side), self.bids[side], self.books[side], strict=True)
        return [
            Call(seat, bid, books, seat in self.blind)
            for seat, bid, books in players
            if bid == 0 or seat in self.blind
        ]

    def agrees_with(self, hand: "Hand") -> bool:
        """Two scorekeepers agree when the hand scores alike, whether or not they split it by player."""
        return sorted(self.reneges) == sorted(hand.reneges) and all(
            (self.bid(side), self.taken(side), self.calls(side))
            == (hand.bid(side), hand.taken(side), hand.calls(side))
            for side in SIDES
        )

    def as_dict(self) -> dict[str, Any]:
        def written(counts: Pair[Count]) -> dict[str, Any]:
            return {side: list(counts[side]) if len(counts[side]) == 2 else counts[side][0] for side in SIDES}

        extras = {
            "blind": list(self.blind),
            "reneges": [{"by": renege.by, "book": renege.book} for renege in self.reneges],
            "dealer": self.dealer,
        }
        given = {key: value for key, value in extras.items() if value}
        return {"bids": written(self.bids), "books": written(self.books), **given}


@dataclass(frozen=True)
class Adjustment:
    kind: ClassVar[str] = "adjust"
    side: Side
    points: int
    reason: str = ""

    def as_dict(self) -> dict[str, Any]:
        return {"adjust": {"side": self.side, "points": self.points}, "reason": self.reason}


@dataclass(frozen=True)
class Redeal:
    kind: ClassVar[str] = "redeal"
    why: str

    def as_dict(self) -> dict[str, Any]:
        return {"redeal": self.why}


@dataclass(frozen=True)
class TimeCall:
    kind: ClassVar[str] = "time"

    def as_dict(self) -> dict[str, Any]:
        return {"time": True}


@dataclass(frozen=True)
class GameTotals:
    """A whole game from a paper sheet, without its hands."""

    kind: ClassVar[str] = "totals"
    totals: Pair[int]
    on_time: bool = False

    def as_dict(self) -> dict[str, Any]:
        return {"totals": self.totals.as_dict(), "on_time": self.on_time}


@dataclass(frozen=True)
class GameRuling:
    """The director gives a game to a side, whatever its totals."""

    kind: ClassVar[str] = "ruling"
    winner: Side

    def as_dict(self) -> dict[str, Any]:
        return {"ruling": self.winner}


Entry = Hand | Adjustment | Redeal | TimeCall | GameTotals | GameRuling
