"""A real PostgreSQL for tests: the one that TEST_POSTGRES_URL names, or one of their own."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy

from tests.support.needs import need

URL_VARIABLE = "TEST_POSTGRES_URL"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def postgres_server():
    """Yields the URL of a server on which we may create databases."""
    if os.environ.get(URL_VARIABLE):
        yield os.environ[URL_VARIABLE]
        return
    programs = _programs()
    # PostgreSQL refuses to run as root, and pytest's own folders are closed to other users.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="grader-postgres-") as folder:
        if user:
            shutil.chown(folder, user)
        password, port, data = secrets.token_hex(8), free_port(), f"{folder}/data"
        Path(folder, "password").write_text(password)
        run = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL}
        create = ["-D", data, "-U", "tests", "--pwfile=password", "-A", "password", "-E", "UTF8"]
        subprocess.run([programs / "initdb", *create, "--no-locale", "-N"], check=True, **run)
        listen = ["-D", data, "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        server = subprocess.Popen([programs / "postgres", *listen], stderr=subprocess.STDOUT, **run)
        try:
            url = f"postgresql://tests:{password}@127.0.0.1:{port}/postgres"
            _wait_for(url, server)
            yield url
        finally:
            server.send_signal(signal.SIGQUIT)
            server.wait()


@contextmanager
def fresh_database(server_url):
    """Yields the URL of an empty database, which is dropped afterwards."""
    name = f"test_{secrets.token_hex(6)}"
    _execute(server_url, f"CREATE DATABASE {name}")
    try:
        yield sqlalchemy.make_url(server_url).set(database=name).render_as_string(False)
    finally:
        _execute(server_url, f"DROP DATABASE {name} WITH (FORCE)")


def _programs():
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    need(found[-1], f"PostgreSQL's initdb is not on PATH, and {URL_VARIABLE} is not set")
    return Path(found[-1]).resolve().parent


def _execute(url, statement):
    url = sqlalchemy.make_url(url).set(drivername="postgresql+psycopg")
    engine = sqlalchemy.create_engine(
        url, isolation_level="AUTOCOMMIT", poolclass=sqlalchemy.NullPool
    )
    with engine.connect() as connection:
        connection.exec_driver_sql(statement)


def _wait_for(url, server):
    deadline = time.monotonic() + 60
    while True:
        try:
            return _execute(url, "SELECT 1")
        except sqlalchemy.exc.OperationalError:
            if server.poll() is not None or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
