"""Tests that start real processes. They bring their own databases, whichever the suite runs on."""

from contextlib import ExitStack

import pytest

from tests.postgres import Postgres


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def new_database(request):
    """Call it for the environment of an empty database."""
    if request.param == "sqlite":
        return dict
    postgres = request.getfixturevalue("postgres")
    return lambda: {"DATABASE_URL": postgres.new_database()}


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack
