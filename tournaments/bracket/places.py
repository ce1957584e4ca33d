"""Places: teams that go out in the same round share one."""

from collections.abc import Mapping

from .layout import MAIN, THIRD_PLACE, Key
from .resolve import Outcome


def places(outcomes: Mapping[Key, Outcome]) -> dict[int, int]:
    """Each team's place, for the teams whose place is decided."""
    rounds = max(key.round for key in outcomes if key.bracket == MAIN)
    third = outcomes.get(Key(THIRD_PLACE, 1, 1))
    placed: dict[int, int] = {}
    for key, outcome in outcomes.items():
        if key.bracket != MAIN or not outcome.finished:
            continue
        for team in (outcome.a, outcome.b):
            if team is None:
                continue
            if team == outcome.winning_team:
                if key.round == rounds:
                    placed[team] = 1
            elif third is None or key.round != rounds - 1:
                placed[team] = 2 ** (rounds - key.round) + 1
            elif third.finished:
                placed[team] = 3 if third.winning_team in (None, team) else 4
    return placed
