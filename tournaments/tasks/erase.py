"""The last step of erasing contact details. It is a job, so that a crash or a busy database only delays it."""

from ..services.erase import scrub_database
from .running import job_task


@job_task("tenbook.scrub")
def scrub() -> None:
    scrub_database()
