"""A full room: hands land at random while thousands watch."""

import json
import time

from .crowd import Viewer, crowd
from .stage import Caller, Figure, Scorekeeper, arrivals, ms, p95

SETTLE = 2  # seconds for the last event to reach everyone


def viewers(stage):
    from tenbook.server.revisions import POLL_SECONDS

    size, hands = (1000, 6) if stage.quick else (5000, 60)
    event = stage.event(64)
    path = f"/t/{event.slug}/events"
    with stage.server() as server:
        table = Scorekeeper(server, stage.token, event.open_matches())
        for _ in range(32):  # every match has begun, and every thread is warm
            table.enter()
        alone = _enter(table, hands)
        with crowd(Viewer, size, server, path) as tally, server.events(event.slug) as listener:
            first = int(listener.next()["id"]) + 1
            watched = _enter(table, hands)
            pushed = []
            while not pushed or int(pushed[-1]["id"]) < first + hands - 1:
                pushed.append(listener.next())
            time.sleep(SETTLE)
            inside = server.get("/inside").json()
            began = time.monotonic()
            assert server.stop() == 0
            stopping = time.monotonic() - began
    ours = _reach(tally, size, dict(enumerate(inside["commits"][-hands:], first)))
    single = [sent["data"] for sent in pushed if len(json.loads(sent["data"])["matches"]) == 1]
    data = max(single, key=len)
    each = len(f"id: {first}\ndata: {data}\n\n")

    with stage.server("bare") as bare, crowd(Viewer, size, bare, path) as tally:
        caller = Caller(bare)
        sent = {
            n: float(caller.send("POST", "/", f"id: {n}\ndata: {data}\n\n".encode())) for n in arrivals(hands)
        }
        time.sleep(SETTLE)
    theirs = _reach(tally, size, sent)

    allowed = 2 * theirs + POLL_SECONDS
    yield Figure(
        f"Entering a hand with {size:,} viewers, p95",
        ms(watched),
        f"{ms(alone)} with none",
        f"{'+' if watched >= alone else '−'}{ms(abs(watched - alone))}",
        f"at most +{ms(theirs)}, one bare broadcast",
        watched <= alone + theirs,
    )
    yield Figure(
        f"From a hand's commit to the last of {size:,} viewers, p95",
        ms(ours),
        f"{ms(theirs)}, bare broadcast",
        f"{ours / theirs:.1f} ×",
        f"at most 2 × and a poll: {ms(allowed)}",
        ours <= allowed,
    )
    yield Figure("Sent to each viewer for a hand", f"{each:,} bytes", "", "", "at most 2 KB", each <= 2000)
    peak = inside["peak"] / 1e6
    yield Figure(
        f"Server's peak memory with {size:,} viewers", f"{peak:.0f} MB", "", "", "under 250 MB", peak < 250
    )
    yield Figure(f"Stopping with {size:,} streams open", ms(stopping), "", "", "within 2 s", stopping <= 2)


def _enter(table, hands):
    for _ in arrivals(hands):
        table.enter()
    return p95(table.times[-hands:])


def _reach(tally, size, commits):
    assert all(tally.get(("heard", revision)) == size for revision in commits), "A viewer missed a hand."
    return p95([tally["last", revision] - at for revision, at in commits.items()])
