"""A real PostgreSQL of the tests' own, on loopback. `python -m tests.postgresql COMMAND…` runs a
command with DATABASE_URL pointing at it."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg

HOW_TO_GET_ONE = "No PostgreSQL server found. Install your system's postgresql package."
PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


def programs():
    """Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).parent


class PostgreSQL:
    def __init__(self, *, durable=False):
        self.durable = durable

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="scarbook-postgresql-"))
        # It refuses to run as root.
        self.user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.run(
            "initdb",
            "--auth=trust",
            "--username=scarbook",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        )
        self.start()
        return self

    def __exit__(self, *error):
        self.run("pg_ctl", "stop", "--mode=immediate", check=False)
        shutil.rmtree(self.folder)

    def run(self, program, *arguments, check=True):
        command = [programs() / program, *arguments, f"--pgdata={self.folder / 'data'}"]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=check, stdout=subprocess.DEVNULL
        )

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync={self.durable}"
        self.run("pg_ctl", "start", f"--log={self.folder / 'log'}", f"--options={options}")

    def stop(self, mode="fast"):
        self.run("pg_ctl", "stop", f"--mode={mode}")

    @property
    def url(self):
        return f"postgres://scarbook@127.0.0.1:{self.port}/postgres"


@contextmanager
def pgbouncer(database):
    """Run PgBouncer before this PostgreSQL, in session mode, and yield its URL."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (settings := database.folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={database.port} user=scarbook\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n"
        "unix_socket_dir =\nauth_type = any\npool_mode = session\n"
    )
    with subprocess.Popen([PGBOUNCER, "--quiet", settings], user=database.user) as process:
        try:
            while not accepts(port):
                assert process.poll() is None, "PgBouncer did not start."
                time.sleep(0.05)
            yield f"postgres://scarbook@127.0.0.1:{port}/postgres"
        finally:
            process.kill()


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def new_database(url, options=""):
    """An empty database beside the one at this address."""
    name = f"scarbook_{secrets.token_hex(6)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} {options}")
    return f"{url.rpartition('/')[0]}/{name}"


if __name__ == "__main__":
    if not programs():
        sys.exit(HOW_TO_GET_ONE)
    with PostgreSQL() as server:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": server.url}))
