import pytest

from tests.entry.door import Door


@pytest.fixture
def door(make_event):
    """An event that takes two teams on its public form."""
    return Door(make_event(0, drawn=False, time_zone="America/Chicago"), cap=2)
