"""Rules are data: a preset, and the options that a house changes."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from .refusal import Refusal, quoted


@dataclass(frozen=True)
class Rules:
    target: int = 300
    games_to_win: int = 2
    time_limit_minutes: int | None = 75
    min_team_bid: int = 4
    min_table_bid: int = 0
    overtrick_points: int = 1
    ten_bonus: int = 100
    ten_bonus_on: str = "bid"
    renege_books: int = 3
    nil_bonus: int | None = None
    blind_bonus: int | None = None
    min_blind_bid: int = 1
    failed_nil_books: str = "help_partner"
    bag_limit: int | None = None
    bag_penalty: int = 0
    sets_to_lose: int | None = None
    no_spades_redeal: bool = False
    first_bidder: str = "dealer"
    spades_lead_any_time: bool = True
    min_age: int | None = 21

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


_CLASSIC = Rules(
    target=500,
    games_to_win=1,
    time_limit_minutes=None,
    min_team_bid=0,
    ten_bonus=0,
    nil_bonus=100,
    blind_bonus=100,
    bag_limit=10,
    bag_penalty=100,
    no_spades_redeal=True,
    first_bidder="left_of_dealer",
    spades_lead_any_time=False,
    min_age=None,
)
PRESETS = {"nspa": Rules(), "classic": _CLASSIC, "quick": replace(_CLASSIC, target=200)}
ROUND_OPTIONS = ("target", "games_to_win", "time_limit_minutes")


@dataclass(frozen=True)
class Option:
    """What an option may hold: a whole number in a range, or one of some choices."""

    label: str
    least: int = 0
    most: int = 5000
    none_means: str = ""
    choices: tuple[tuple[str | bool, str], ...] = ()

    def check(self, name: str, value: object) -> None:
        if self.choices:
            if any(type(value) is type(choice) and value == choice for choice, _ in self.choices):
                return
            allowed = " or ".join(str(choice).lower() for choice, _ in self.choices)
        else:
            if (value is None and self.none_means) or (
                type(value) is int and self.least <= value <= self.most
            ):
                return
            allowed = f"a whole number from {self.least} to {self.most}"
            allowed += f", or null for {self.none_means}" if self.none_means else ""
        raise Refusal("invalid", f"{self.label} ({name}) must be {allowed}.", name)


_YES_NO = ((True, "Yes"), (False, "No"))
OPTIONS = {
    "target": Option("Points that end a game", 50, 5000),
    "games_to_win": Option("Games to win a match", 1, 4),
    "time_limit_minutes": Option("Minutes for a match", 1, 1440, "no limit"),
    "min_team_bid": Option("Minimum team bid", 0, 13),
    "min_table_bid": Option("Minimum for both bids together", 0, 26),
    "overtrick_points": Option("Points for each book over the bid", 0, 1),
    "ten_bonus": Option("Ten bonus"),
    "ten_bonus_on": Option(
        "The ten bonus is for",
        choices=(("bid", "A made bid of ten"), ("books", "Any made bid with ten books")),
    ),
    "renege_books": Option("Books that a renege costs", 0, 13),
    "nil_bonus": Option("Nil bonus", none_means="no nil bids"),
    "blind_bonus": Option("Blind bonus", none_means="no blind bids"),
    "min_blind_bid": Option("Minimum blind bid", 0, 13),
    "failed_nil_books": Option(
        "A failed nil's books", choices=(("help_partner", "Help the partner"), ("bags_only", "Are only bags"))
    ),
    "bag_limit": Option("Bags that bring a penalty", 1, 1000, "no penalty"),
    "bag_penalty": Option("Bag penalty"),
    "sets_to_lose": Option("Sets that lose a game", 1, 100, "no limit"),
    "no_spades_redeal": Option("Redeal for a hand with no spades", choices=_YES_NO),
    "first_bidder": Option(
        "First to bid", choices=(("dealer", "The dealer"), ("left_of_dealer", "The dealer's left"))
    ),
    "spades_lead_any_time": Option("Spades may be led at any time", choices=_YES_NO),
    "min_age": Option("Minimum age", 0, 120, "any age"),
}


def make_rules(preset: object, overrides: object = None) -> Rules:
    if not isinstance(preset, str) or preset not in PRESETS:
        raise Refusal(
            "invalid", f"There is no preset {quoted(preset)}. Use nspa, classic or quick.", "preset"
        )
    if overrides is None:
        return PRESETS[preset]
    if not isinstance(overrides, dict):
        raise Refusal("invalid", 'Give the rules as options and values, like {"target": 250}.', "rules")
    for name, value in overrides.items():
        if name not in OPTIONS:
            raise Refusal("invalid", f"There is no rule option {quoted(name)}.", "rules")
        OPTIONS[name].check(name, value)
    return replace(PRESETS[preset], **overrides)
