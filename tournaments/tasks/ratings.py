"""Work out an organizer's ratings again, from the first result on."""

from ..services.ratings import TASK, recompute
from .running import job_task


@job_task(TASK)
def rate_players(owner: int) -> None:
    recompute(owner)
