"""Reference cases, read from the folder that TENBOOK_CASES names."""

import json
import os
from pathlib import Path

import pytest


def cases_folder():
    folder = os.environ.get("TENBOOK_CASES")
    return Path(folder) if folder and Path(folder).is_dir() else None


def read_cases(name):
    folder = cases_folder()
    if folder is None:
        pytest.skip("Set TENBOOK_CASES to a folder of reference cases to run this.")
    cases = [json.loads(line) for line in (folder / name).read_text("utf-8").splitlines()]
    assert cases
    return cases
