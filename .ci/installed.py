"""Installs Tenbook in a new venv outside the checkout, and checks that it serves.

python3 .ci/installed.py WHEEL_OR_URL
"""

import os
import re
import subprocess
import sys
import tempfile
import venv
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

PINS = Path(__file__).resolve().parent.parent / "constraints.txt"


def fetch(port: int, path: str) -> str:
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        body = response.read()
    if response.status != 200 or not body:
        sys.exit(f"{path} answered {response.status}, with {len(body)} bytes.")
    return body.decode(errors="replace")


def check(port: int) -> None:
    fetch(port, "/healthz")
    for page in ("/", "/practice/", "/api/v1/docs"):
        files = re.findall(r'"(/static/[^"]+)"', fetch(port, page))
        if not files:
            sys.exit(f"{page} names no static file.")
        for path in files:
            fetch(port, path)
        print(f"{page} and its {len(files)} static files are served.")


def main(requirement: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        venv.create(Path(folder, "venv"), with_pip=True)
        programs = Path(folder, "venv", "bin")
        subprocess.run([programs / "pip", "install", "-q", "-c", PINS, requirement], check=True)
        env = {"PATH": os.defpath, "TENBOOK_DATA": str(Path(folder, "data"))}
        command = [programs / "tenbook", "serve", "--port", "0"]
        with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())
                if not address:
                    sys.exit("It did not start.")
                check(int(address[1]))
            finally:
                server.terminate()


if __name__ == "__main__":
    main(sys.argv[1])
