"""What these tests say to a server."""

import json
from contextlib import ExitStack, contextmanager


@contextmanager
def together(*servers, **how):
    """Start them at the same moment."""
    with ExitStack() as stack:
        for server in servers:
            stack.callback(server.start(wait=False, **how).kill)
        yield [server.wait() for server in servers]


def post(server, path, token, /, **body):
    """The answer, whether it succeeds or not."""
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    return server.request("POST", f"/api/v1{path}", json.dumps(body), headers)


def matches(server, slug):
    return server.get(f"/api/v1/tournaments/{slug}/matches").json()


def hands(server, sheet):
    """The points of each hand on a sheet."""
    games = server.get(f"/api/v1/sheets/{sheet}").json()["games"]
    return [(hand["a"], hand["b"]) for game in games for hand in game["hands"]]
