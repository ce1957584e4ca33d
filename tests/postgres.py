"""A throwaway PostgreSQL on loopback. `python -m tests.postgres ARGS` runs pytest on one."""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg
import pytest

from tests.needs import program
from tests.server import free_port


class Postgres:
    def __enter__(self):
        self.bin = Path(program("PostgreSQL", "initdb")).resolve().parent
        self.folder = Path(tempfile.mkdtemp(prefix="tenbook-postgres-"))
        self.port, self.password = free_port(), secrets.token_hex(8)
        # PostgreSQL will not run as root.
        self.user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        (self.folder / "password").write_text(self.password)
        self._run(
            "initdb",
            "-U",
            "tenbook",
            "-A",
            "password",
            "--pwfile=password",
            "-E",
            "UTF8",
            "--no-locale",
            "-N",
        )
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def _run(self, name, *words):
        command = [self.bin / name, "-D", "data", *words]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        # A vacuum between two tests marks the tables as empty, and the next test's queries are planned for that.
        options = f"-p {self.port} -h 127.0.0.1 -c unix_socket_directories= -c fsync=off -c autovacuum=off"
        self._run("pg_ctl", "-o", options, "-l", "log", "start")

    def stop(self):
        self._run("pg_ctl", "-m", "fast", "stop")

    def url(self, name="postgres"):
        return f"postgres://tenbook:{self.password}@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        """The address of an empty one."""
        name = f"tenbook_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


def main():
    try:
        with Postgres() as postgres:
            env = os.environ | {"TENBOOK_TEST_DATABASE_URL": postgres.new_database()}
            return subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=env)
    except (pytest.skip.Exception, pytest.fail.Exception) as missing:
        return missing.msg


if __name__ == "__main__":
    sys.exit(main())
