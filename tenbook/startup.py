"""What every command that needs the database does first."""

import os

import django
from django.core.management import call_command


def set_up() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tenbook.settings"
    django.setup()


def open_database() -> None:
    """Load Django, and create or migrate the database."""
    set_up()
    call_command("migrate", verbosity=0, interactive=False)
