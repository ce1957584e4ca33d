import pytest

from tests.server import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    rigged = Server(tmp_path_factory.mktemp("serving") / "data")
    yield rigged.start(program=("-m", "tests.serving.rigged"))
    rigged.stop()


@pytest.fixture
def slug(server):
    return server.tournament()
