"""Waiting for another thread or process."""

import time


def until(condition, patience=30):
    """The condition's first true value. The limit only keeps a failing test from hanging."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return value
