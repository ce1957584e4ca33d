"""Keeping the stored ratings in step with the results."""

from datetime import UTC, datetime

from ..figures.ratings import rate
from ..models import Rating, User
from ..reading.ratings import job_key, results_of, stored_skills
from .jobs import job, schedule
from .write import writing

TASK = "tenbook.rate"
BATCH_SECONDS = 60


def rate_soon(owner_id: int) -> None:
    schedule(job(TASK, job_key(owner_id), owner=owner_id))


def rate_after_play(owner_id: int, now: datetime) -> None:
    """At the top of the next minute, so that a round's results cost one run, and none can put it off for ever."""
    due = datetime.fromtimestamp((now.timestamp() // BATCH_SECONDS + 1) * BATCH_SECONDS, UTC)
    schedule(job(TASK, job_key(owner_id), due, owner=owner_id))


def forget_public_ratings(owner_id: int) -> None:
    """An event that is no longer public must not show through them, even until the next run."""
    Rating.objects.filter(player__owner=owner_id, public=True).delete()


def hold_players(owner_id: int) -> None:
    """The lock on an organizer's players and their ratings, until the transaction ends."""
    User.objects.select_for_update(no_key=True).filter(pk=owner_id).first()


def recompute(owner_id: int) -> None:
    """The arithmetic is done outside the lock, and only ratings that differ are written."""
    results = results_of(owner_id)
    everyone = rate(result for result, _ in results)
    shown = [result for result, public in results if public]
    wanted = {False: everyone, True: everyone if len(shown) == len(results) else rate(shown)}
    with writing():
        hold_players(owner_id)
        if results_of(owner_id) != results:
            return  # whatever changed them has booked another run
        for public, skills in wanted.items():
            stored = stored_skills(owner_id, public)
            Rating.objects.filter(public=public, player__in=stored.keys() - skills.keys()).delete()
            Rating.objects.bulk_create(
                (
                    Rating(player_id=player, public=public, **skill._asdict())
                    for player, skill in skills.items()
                    if stored.get(player) != skill
                ),
                update_conflicts=True,
                unique_fields=["player", "public"],
                update_fields=["mu", "sigma", "matches"],
            )
