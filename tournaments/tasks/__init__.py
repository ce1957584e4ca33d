"""Celery tasks. Each runs one row of the job table, and is safe to run twice."""

from . import clock

__all__ = ["clock"]
