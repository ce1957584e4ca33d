"""`tenbook serve`: the whole product in one process."""

import argparse

import uvicorn
from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from ..startup import open_database


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000)


def run(args: argparse.Namespace) -> int:
    open_database()
    uvicorn.run(WSGIMiddleware(get_wsgi_application()), port=args.port, log_level="warning")  # type: ignore[arg-type]
    return 0
