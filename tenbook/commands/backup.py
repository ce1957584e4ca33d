"""`tenbook backup`: all data, in one file."""

import argparse
import sys
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection

from ..backups.dump import back_up
from ..startup import open_database


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="where to write it")


def run(args: argparse.Namespace) -> int:
    open_database()
    path = args.file.resolve()
    database = Path(connection.settings_dict["NAME"]).resolve()
    if path in (database, Path(f"{database}-wal"), Path(f"{database}-shm"), settings.DATA / "secret-key"):
        sys.exit(f"{args.file} is one of Tenbook's own files. Choose another name.")
    if args.file.exists() and not args.file.is_file():
        sys.exit(f"{args.file} is a folder or a device. Name a file, such as spring.tenbook.")
    try:
        back_up(path)
    except OSError as error:
        sys.exit(f"Can't write {args.file}: {error.strerror}.")
    except DatabaseError as error:
        sys.exit(f"Can't read the database: {error}")
    print(f"Backed up to {args.file}. It holds contact details and table links, so keep it private.")
    return 0
