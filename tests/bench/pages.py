"""Public pages: how many a second, how heavy, and how they grow with the field."""

import gzip
import re
import tracemalloc
from statistics import median

from .crowd import Reader, crowd
from .stage import Caller, Figure, Scorekeeper, arrivals, ms

CONNECTIONS = 64


def throughput(stage):
    event, seconds = stage.event(64), 2 if stage.quick else 5
    path, rates = f"/t/{event.slug}/", {"product": [], "bare": []}
    with stage.server() as product, stage.server("bare") as bare:
        table = Scorekeeper(product, stage.token, event.open_matches())
        for _ in range(64):
            table.enter()
        page = product.get(path, accept_encoding="gzip")
        headers = [header for header in page.headers.items() if header[0] != "date"]
        Caller(bare).post("/page", headers=headers, body=page.body.hex())
        for _ in range(1 if stage.quick else 3):
            for name, server in (("product", product), ("bare", bare)):
                with crowd(Reader, CONNECTIONS, server, path) as tally:
                    for _ in arrivals(seconds, at_random=False):
                        if server is product:
                            table.enter()
                assert set(tally) == {"200", "seconds"}, tally
                rates[name].append(tally["200"] / tally["seconds"])
    ours, theirs = median(rates["product"]), median(rates["bare"])
    yield Figure(
        "Public bracket, 64 teams, a hand landing each second",
        f"{ours:,.0f} requests/s",
        f"{theirs:,.0f} requests/s, bare ASGI",
        f"{ours / theirs:.0%}",
        "at least 50%",
        ours / theirs >= 0.5,
    )


def weight(stage):
    event = stage.event(64)
    event.finish()  # every card has its scores
    with stage.server() as server:
        page = server.get(f"/t/{event.slug}/", accept_encoding="gzip").body
        addresses = set(re.findall(r'"(/static/[^"]+)"', gzip.decompress(page).decode()))
        assets = [server.get(address, accept_encoding="gzip") for address in addresses]
    assert {asset.status for asset in assets} == {200}
    total = len(page) + sum(len(asset.body) for asset in assets)
    yield Figure(
        "First load of a finished bracket, 64 teams, compressed",
        f"{len(page) / 1000:.1f} KB and {len(assets)} assets",
        "",
        f"{total / 1000:.1f} KB",
        "at most 60 KB",
        total <= 60_000,
    )


def growth(stage):
    from django.test import Client

    repeats, times, peaks = 1 if stage.quick else 5, {}, {}
    client = Client(headers={"Host": "localhost", "Accept-Encoding": "gzip"})
    with stage.server() as server:
        for size in (4, 64, 1024):  # the first warms up
            director, viewer = Caller(server, stage.token), Caller(server)
            for _ in range(repeats):
                event = stage.event(size, drawn=False)
                director.post(f"/api/v1/tournaments/{event.slug}/draw", method="seeded")
            table = Scorekeeper(server, stage.token, event.open_matches())
            for _ in range(3 * repeats):
                table.enter()
                viewer.send("GET", f"/t/{event.slug}/")
            times["The draw", size], times["First render", size] = (
                median(director.times),
                median(viewer.times),
            )

            # Tracing memory is slow, so it is done apart, in this process.
            peaks["First render", size] = _peak(client.get, f"/t/{event.slug}/")
            draw = f"/api/v1/tournaments/{stage.event(size, drawn=False).slug}/draw"
            token = {"Authorization": f"Bearer {stage.token}"}
            peaks["The draw", size] = _peak(client.post, draw, {}, "application/json", headers=token)

    for work in ("First render", "The draw"):
        for what, figures, words in (
            ("time", times, ms),
            ("memory", peaks, lambda size: f"{size / 1e6:.2f} MB"),
        ):
            large, small = figures[work, 1024], figures[work, 64]
            yield Figure(
                f"{work} at 1,024 teams, {what}",
                words(large),
                f"{words(small)} at 64 teams",
                f"{large / small:.1f} ×",
                "at most 20 ×",
                large / small <= 20,
            )


def _peak(request, *args, **kwargs):
    tracemalloc.start()
    try:
        assert request(*args, **kwargs).status_code == 200
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
