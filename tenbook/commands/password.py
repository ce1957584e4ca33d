"""`tenbook password`: one line, a link that sets an account's password."""

import argparse
import sys

from django.conf import settings

from ..startup import open_database


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the account; any lockout on it is lifted")
    parser.add_argument(
        "--port", type=int, default=8000, help="where Tenbook serves, if TENBOOK_URL is not set"
    )


def run(args: argparse.Namespace) -> int:
    open_database()
    from tournaments.models import User
    from tournaments.reading.accounts import account_named, reset_path
    from tournaments.services.accounts import lift_lockout

    user = account_named(args.name)
    if user is None:
        names = ", ".join(User.objects.order_by("username").values_list("username", flat=True)[:50])
        sys.exit(f"There is no such account. {f'There are: {names}.' if names else 'There are none yet.'}")
    lift_lockout(user)
    print((settings.SITE_URL or f"http://localhost:{args.port}") + reset_path(user))
    return 0
