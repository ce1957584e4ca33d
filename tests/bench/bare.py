"""The baseline: a bare ASGI app on the same server, with the same settings, that sends what it is given."""

import json
import sys
import time
from contextlib import suppress

from tenbook.server.network import listen, raise_file_limit
from tenbook.server.running import run

page = {"headers": [], "body": b""}
viewers = set()


async def app(scope, receive, send):
    if scope["path"].endswith("/events"):
        await stream(receive, send)
        return
    headers, body = page["headers"], page["body"]
    if scope["method"] != "GET":
        began, sent = time.monotonic(), await read(receive)
        headers, body = [], str(began).encode()
        if scope["path"] == "/page":
            given = json.loads(sent)
            page["headers"] = [(name.encode(), value.encode()) for name, value in given["headers"]]
            page["body"] = bytes.fromhex(given["body"])
        else:
            message = {"type": "http.response.body", "body": sent, "more_body": True}
            for viewer in list(viewers):
                await viewer(message)
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def read(receive):
    message = await receive()
    return message["body"] + (await read(receive) if message["more_body"] else b"")


async def stream(receive, send):
    await send({"type": "http.response.start", "status": 200, "headers": []})
    await send({"type": "http.response.body", "body": b"id: 0\n\n", "more_body": True})
    viewers.add(send)
    while (await receive())["type"] != "http.disconnect":
        pass
    viewers.remove(send)


if __name__ == "__main__":
    raise_file_limit()
    with suppress(KeyboardInterrupt):
        run(app, listen(int(sys.argv[-1]), lan=False), starting=lambda: None, stopping=lambda: None)
