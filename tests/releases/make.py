"""Makes this release's fixtures: a small database, its backup, and what every later release must find in both.

python -m tests.releases.make
"""

import gzip
import json
import secrets
import sqlite3
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from tests.server import ROOT, Server

NAMES = ["スペード", "♠️🔥", "Пики", "Muñoz & Reyes", "Ten Bookers"]


def hand(bid_a, bid_b, books_a, **more):
    """Not the one in `tests.event`, which needs Django set up."""
    return {"bids": {"a": bid_a, "b": bid_b}, "books": {"a": books_a, "b": 13 - books_a}, **more}


def open_sheets(server, slug):
    matches = server.api("GET", f"/tournaments/{slug}/matches")
    return [f"/sheets/{match['sheet']}" for match in matches if match["status"] in ("ready", "playing")]


def act(server, method, path, **body):
    return server.api(method, path, op=secrets.token_hex(8), **body)


def win(server, sheet, side):
    while at := server.api("GET", sheet)["next"]:
        act(server, "POST", f"{sheet}/hands", **at, **(hand(10, 4, 10) if side == "a" else hand(4, 10, 3)))
    act(server, "POST", f"{sheet}/confirm", winner=side)


def finished_event(server):
    slug = server.tournament(4, "Winter Classic", preset="quick", third_place=True)
    while sheets := open_sheets(server, slug):
        win(server, sheets[0], "b")
    return slug


def event_in_play(server):
    """With byes, a renege, a correction, an adjustment and a paused clock."""
    slug = server.api("POST", "/tournaments", name="Spring Open", consolation=True)["slug"]
    for n, name in enumerate(NAMES, 1):
        server.api("POST", f"/tournaments/{slug}/teams", name=name, players=[f"East {n}", f"West {n}"])
    server.api("POST", f"/tournaments/{slug}/draw", method="seeded")
    first, second = open_sheets(server, slug)
    win(server, first, "a")
    act(server, "POST", f"{second}/hands", game=1, hand=1, **hand(6, 4, 7))
    act(server, "POST", f"{second}/hands", game=1, hand=2, **hand(5, 6, 6, reneges=[{"by": "b", "book": 7}]))
    act(server, "PUT", f"{second}/hands/1/1", reason="Miscounted", **hand(6, 4, 8))
    act(server, "POST", f"{second}/adjust", reason="Late", side="b", points=-30)
    act(server, "POST", f"{second}/clock/pause")
    return slug


def pick(row, names):
    return {name: row[name] for name in names.split()}


def content(server, slug):
    """Only fields that the API promises, so that a later release may add others."""
    event = f"/tournaments/{slug}"
    matches = server.api("GET", f"{event}/matches")
    sheets = [server.api("GET", f"/sheets/{match['sheet']}") for match in matches if match["sheet"]]
    return {
        "matches": [
            pick(match, "id bracket round position status winner decided_by sheet")
            | {side: match[side] and pick(match[side], "id name seed") for side in "ab"}
            for match in matches
        ],
        "places": [[row["place"], row["team"]["name"]] for row in server.api("GET", f"{event}/standings")],
        "hands": [[[[h["a"], h["b"]] for h in game["hands"]] for game in sheet["games"]] for sheet in sheets],
        "totals": [[pick(game, "a b winner") for game in sheet["games"]] for sheet in sheets],
        "tables": [pick(table, "number link code") for table in server.api("GET", f"{event}/tables")],
    }


def make(folder):
    with tempfile.TemporaryDirectory() as scratch:
        with Server(Path(scratch, "data")) as server:
            slugs = finished_event(server), event_in_play(server)
            expected = {"token": server.token, "events": {slug: content(server, slug) for slug in slugs}}
        folder.mkdir(exist_ok=True)
        server.run("backup", folder / "backup.tenbook").check_returncode()
        with closing(sqlite3.connect(server.data / "tenbook.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [f"{scratch}/small"])
        (folder / "tenbook.sqlite3.gz").write_bytes(
            gzip.compress(Path(scratch, "small").read_bytes(), mtime=0)
        )
    (folder / "expected.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    make(Path(__file__).with_name(version))
    print(f"Wrote tests/releases/{version}/")
