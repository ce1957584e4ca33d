"""`tenbook serve`: the whole product in one process."""

import argparse

from ..server import serve


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=port, default=8000, metavar="N", help="8000 unless given; 0 for any")
    parser.add_argument("--lan", action="store_true", help="let phones on this computer's network connect")


def run(args: argparse.Namespace) -> int:
    serve(args.port, args.lan)
    return 0
