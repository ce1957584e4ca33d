"""Players' ratings from who beat whom, by openskill's Plackett-Luce model."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from openskill.models import PlackettLuce

MODEL = PlackettLuce()
SCALE = 60  # so that a newcomer's 25 reads as 1500
SETTLED_AFTER = 5  # matches


class Result(NamedTuple):
    winners: tuple[int, int]
    losers: tuple[int, int]


class Skill(NamedTuple):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma
    matches: int = 0

    @property
    def points(self) -> int:
        return round(self.mu * SCALE)

    @property
    def provisional(self) -> bool:
        return self.matches < SETTLED_AFTER

    def as_dict(self) -> dict[str, Any]:
        return {"points": self.points, "provisional": self.provisional, **self._asdict()}


NEWCOMER = Skill()


def rate(results: Iterable[Result]) -> dict[int, Skill]:
    """The same results in the same order give the same ratings."""
    skills: dict[int, Skill] = {}
    for result in results:
        before = [[skills.get(player, NEWCOMER) for player in team] for team in result]
        after = MODEL.rate([[MODEL.rating(skill.mu, skill.sigma) for skill in team] for team in before])
        for team, were, are in zip(result, before, after, strict=True):
            for player, was, now in zip(team, were, are, strict=True):
                skills[player] = Skill(now.mu, now.sigma, was.matches + 1)
    return skills


def team_points(skills: Sequence[Skill]) -> int | None:
    """The players' mean, a newcomer counting as average; None where neither has played."""
    if not any(skill.matches for skill in skills):
        return None
    return round(sum(skill.mu for skill in skills) / len(skills) * SCALE)
