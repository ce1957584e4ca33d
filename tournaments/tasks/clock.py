"""The clock's tasks. They alert; nothing forfeits by itself."""

from ..models import Alert
from ..services.clock import sound
from .running import CLOCK, job_task


@job_task("tenbook.warn", CLOCK)
def warn(sheet: int) -> None:
    sound(sheet, Alert.Kind.WARNING)


@job_task("tenbook.horn", CLOCK)
def horn(sheet: int) -> None:
    sound(sheet, Alert.Kind.HORN)


@job_task("tenbook.no_show", CLOCK)
def no_show(sheet: int) -> None:
    sound(sheet, Alert.Kind.NO_SHOW)
