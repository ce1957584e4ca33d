"""From this release to a later one, and back."""

import subprocess
import sys
from contextlib import ExitStack

from tests.processes.talk import matches
from tests.server import ROOT, Server


def later(folder):
    return ("-m", "tests.processes.later_release", str(folder))


def test_an_upgrade_happens_once_with_a_backup_that_both_releases_restore(new_database, tmp_path):
    database = new_database()
    server, second = Server(tmp_path / "data", **database), Server(tmp_path / "data", **database)
    with server:
        slug = server.tournament(2)

    with ExitStack() as stack:
        for index, each in enumerate((server, second)):
            stack.callback(each.start(wait=False, program=later(tmp_path / f"release {index}")).kill)
        assert [matches(each.wait(), slug)[0]["a"]["name"] for each in (server, second)] == ["Team 1!"] * 2
        [backup] = (server.data / "backups").glob("*before-upgrade*")

        server.hand(slug)
        command = [sys.executable, *later(tmp_path / "release 0"), "restore", backup]
        subprocess.run(command, cwd=ROOT, env=server.env, check=True)
        [match] = matches(server, slug)
        assert (match["a"]["name"], match["status"]) == ("Team 1!", "ready")

    refused = server.run("token", "owner")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "newer release" in refused.stderr

    if database:
        assert "Restore into an empty one" in server.run("restore", backup).stderr
        server.env |= new_database()
    assert server.run("restore", backup).returncode == 0
    with server:
        assert matches(server, slug)[0]["a"]["name"] == "Team 1"
