"""Programs that some tests need. Without one they skip, except where TENBOOK_NO_SKIPS says that they may not."""

import os
import shutil
from pathlib import Path

import pytest


def missing(what):
    (pytest.fail if os.environ.get("TENBOOK_NO_SKIPS") else pytest.skip)(f"To run this, install {what}.")


def program(package, *names):
    """The path of the first of these programs that is installed."""
    hidden = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)  # where Debian keeps the server
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, hidden)])
    return next((found for name in names if (found := shutil.which(name, path=path))), None) or missing(
        package
    )
