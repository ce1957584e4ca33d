"""Celery tasks. Each runs one row of the job table, and is safe to run twice."""

from . import accounts, clock, entry, erase, ratings

__all__ = ["accounts", "clock", "entry", "erase", "ratings"]
