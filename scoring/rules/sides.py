"""The two sides of a table and its four seats."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

Side = Literal["a", "b"]
Seat = Literal["a1", "b1", "a2", "b2"]
SIDES: tuple[Side, Side] = ("a", "b")
SEATS: tuple[Seat, ...] = ("a1", "b1", "a2", "b2")  # clockwise

T = TypeVar("T")


def other(side: Side) -> Side:
    return "b" if side == "a" else "a"


def seats_of(side: Side) -> tuple[Seat, Seat]:
    return ("a1", "a2") if side == "a" else ("b1", "b2")


def left_of(seat: Seat) -> Seat:
    return SEATS[(SEATS.index(seat) + 1) % 4]


@dataclass(frozen=True)
class Pair(Generic[T]):
    """One value for each side."""

    a: T
    b: T

    def __getitem__(self, side: str) -> T:
        if side not in SIDES:
            raise KeyError(side)
        return self.a if side == "a" else self.b

    def as_dict(self) -> dict[str, T]:
        return {"a": self.a, "b": self.b}


def each_side(make: Callable[[Side], T]) -> Pair[T]:
    return Pair(make("a"), make("b"))


def leader(totals: Pair[int]) -> Side | None:
    if totals.a == totals.b:
        return None
    return "a" if totals.a > totals.b else "b"
