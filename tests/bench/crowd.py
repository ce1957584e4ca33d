"""The load, in a process of its own so that it does not delay the timing of hands. Loopback only."""

import asyncio
import multiprocessing
import re
import time
from collections import defaultdict
from contextlib import contextmanager

import uvloop

from tenbook.server.network import raise_file_limit

LENGTH = re.compile(rb"content-length: (\d+)")
EVENT_ID = re.compile(rb"^id: (\d+)", re.MULTILINE)
LONGEST = 600  # seconds that a crowd lives if it is never told to stop


class Visitor(asyncio.Protocol):
    def __init__(self, request, tally):
        self.request, self.tally = request, tally

    def connection_made(self, transport):
        self.transport = transport
        transport.write(self.request)


class Reader(Visitor):
    """Asks for a page again as soon as it has all of it."""

    head, missing = b"", 0

    def data_received(self, data):
        if self.missing:
            self.missing -= len(data)
        else:
            self.head += data
            if (end := self.head.find(b"\r\n\r\n")) < 0:
                return
            self.tally[self.head[9:12].decode()] += 1
            self.missing = end + 4 + int(LENGTH.search(self.head, 0, end)[1]) - len(self.head)
            self.head = b""
        if not self.missing:
            self.transport.write(self.request)


class Viewer(Visitor):
    """Notes when it hears of each revision. One event may bring news of several."""

    seen = None

    def data_received(self, data):
        for revision in map(int, EVENT_ID.findall(data)):
            if self.seen is None:
                self.tally["joined"] += 1
            for news in range(revision if self.seen is None else self.seen, revision):
                self.tally["heard", news + 1] += 1
                self.tally["last", news + 1] = time.monotonic()
            self.seen = revision


async def _gather(kind, count, port, path, pipe):
    loop, tally = asyncio.get_running_loop(), defaultdict(int)
    request = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nAccept-Encoding: gzip\r\n\r\n".encode()
    for _ in range(count):
        await loop.create_connection(lambda: kind(request, tally), "127.0.0.1", port)
    while kind is Viewer and tally["joined"] < count:
        await asyncio.sleep(0.05)
    tally.clear()
    began = time.monotonic()
    pipe.send("ready")
    await asyncio.to_thread(pipe.poll, LONGEST)
    pipe.send(tally | {"seconds": time.monotonic() - began})


def _run(*args):
    raise_file_limit()
    uvloop.run(asyncio.wait_for(_gather(*args), LONGEST))


@contextmanager
def crowd(kind, count, server, path):
    """Yields a dict, which holds the tally once the block has ended."""
    context, tally = multiprocessing.get_context("spawn"), {}
    ours, theirs = context.Pipe()
    process = context.Process(target=_run, args=(kind, count, server.port, path, theirs), daemon=True)
    process.start()
    try:
        assert ours.poll(120), f"{count} connections could not be opened. Is `ulimit -Hn` lower than that?"
        ours.recv()
        yield tally
        ours.send("stop")
        tally.update(ours.recv())
    finally:
        process.kill()
        process.join()
