"""The points of one hand, with the arithmetic that a player would want to see."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from .entries import Call, Hand
from .options import Rules
from .sides import Pair, Side, each_side, other


class Step(NamedTuple):
    label: str
    points: int


@dataclass(frozen=True)
class SideScore:
    bid: int
    taken: int  # books as played
    held: int  # books after reneges
    made: bool
    bags: int  # carried to the next hand
    steps: tuple[Step, ...]

    @property
    def points(self) -> int:
        return sum(step.points for step in self.steps)


@lru_cache(maxsize=4096)  # each new hand replays the ones before it
def score_hand(rules: Rules, hand: Hand, bags: Pair[int] = Pair(0, 0)) -> Pair[SideScore]:  # noqa: B008
    """`bags` is what each side carries into the hand."""
    return each_side(lambda side: _score_side(rules, hand, side, bags[side]))


def _books_gained(rules: Rules, hand: Hand, side: Side) -> int:
    """Reneges by both sides cancel, and a team gives up no more than it holds."""
    owed = rules.renege_books * sum(-1 if renege.by == side else 1 for renege in hand.reneges)
    return max(-hand.taken(side), min(owed, hand.taken(other(side))))


def _score_side(rules: Rules, hand: Hand, side: Side, bags: int) -> SideScore:
    bid, calls = hand.bid(side), hand.calls(side)
    gained = _books_gained(rules, hand, side)
    held = hand.taken(side) + gained
    set_aside = 0
    if rules.failed_nil_books == "bags_only":
        set_aside = min(held, sum(call.books for call in calls if call.bid == 0))
    over = held - set_aside - bid

    if over >= 0:
        extras = [Step(f"{over} over", over * rules.overtrick_points)]
        if (bid if rules.ten_bonus_on == "bid" else held) >= 10:
            extras.append(Step("Ten bonus", rules.ten_bonus))
        bags += max(0, over - max(0, gained))  # awarded books never count toward a penalty
    else:
        extras = []
    reneged = any(renege.by == side for renege in hand.reneges)
    extras += [step for call in calls for step in _call_steps(rules, call, reneged)]
    extras.append(Step("Books of the failed nil", set_aside * rules.overtrick_points))
    bags += set_aside
    if rules.bag_limit:
        penalties, bags = divmod(bags, rules.bag_limit)
        extras.append(Step(f"{penalties * rules.bag_limit} bags", -penalties * rules.bag_penalty))

    contract = Step(f"Made {bid}", 10 * bid) if over >= 0 else Step(f"Set on {bid}", -10 * bid)
    steps = (contract, *(step for step in extras if step.points))
    return SideScore(bid, hand.taken(side), held, over >= 0, bags, steps)


def _call_steps(rules: Rules, call: Call, reneged: bool) -> list[Step]:
    made = not reneged and (call.books == 0 if call.bid == 0 else call.books >= call.bid)
    bonuses = [("Nil", rules.nil_bonus)] * (call.bid == 0) + [("Blind", rules.blind_bonus)] * call.blind
    return [
        Step(f"{name} made", bonus) if made else Step(f"{name} failed", -bonus)
        for name, bonus in bonuses
        if bonus
    ]
