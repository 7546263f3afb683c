import logging
import signal
import socket
import stat
from contextlib import nullcontext, suppress

import psutil
import pytest
import requests
import sqlalchemy as sa
from click.testing import CliRunner

from grader.cli import main
from grader.service import logs, server
from tests.service.harness import RIGHT, WRONG, text_of, wait_until
from tests.service.server import Server
from tests.support.postgres import fresh_database


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    is_sqlite = request.param == "sqlite"
    with nullcontext() if is_sqlite else fresh_database(request.getfixturevalue("postgres")) as url:
        yield url


def test_killing_the_server_mid_grading_loses_nothing(course, tmp_path, database):
    def call(method, path, **options):
        headers = {"Authorization": f"Bearer {token}"}
        url = f"{running.url}/api/v1/submissions{path}"
        return requests.request(method, url, headers=headers, timeout=60, **options).json()

    def submit(source):
        form = {"data": {"assignment": "homework"}, "files": {"file": ("a.py", source)}}
        return call("POST", "", **form)["id"]

    with Server(course, tmp_path, database) as running:
        token = running.admin("add-token", "portal").strip()
        keys = requests.get(f"{running.url}/lti/jwks.json", timeout=60).json()
        ids = [submit(RIGHT)]
        wait_until(lambda: running.events("graded"))
        # A worker that stands still makes sure that the kill comes before its result.
        [worker] = psutil.Process(running.process.pid).children()
        worker.suspend()
        ids += [submit(RIGHT), submit(WRONG)]
        wait_until(lambda: call("GET", f"/{ids[1]}")["status"] == "grading")
        running.process.kill()
        running.process.wait()
        with suppress(psutil.NoSuchProcess):
            worker.resume()
        assert len(running.events("graded")) == 1

        running.start()
        wait_until(lambda: not requests.get(f"{running.url}/health", timeout=60).json()["queued"])
        assert [call("GET", f"/{each}")["score"] for each in ids] == [3, 3, 2]
        assert requests.get(f"{running.url}/lti/jwks.json", timeout=60).json() == keys
    assert running.process.returncode == 0 and running.events("stopped")
    secret = tmp_path / "data/secret"
    for private in (secret, secret.parent, *secret.parent.glob("keys/*")):
        assert not private.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)
    assert token not in running.log and secret.read_text() not in running.log


def test_serve_says_why_it_cannot_start(course, tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "log_to_stderr", lambda: None)
    monkeypatch.setattr(signal, "signal", lambda *arguments: None)
    monkeypatch.setattr(server, "serve", lambda *arguments: pytest.fail("it started"))

    def refusal(*options, data=tmp_path / "data", env=None):
        usual = ["serve", "--course", course.root, "--data", data, "--port=0"]
        done = CliRunner().invoke(main, [*map(str, [*usual, *options])], None, env, False)
        assert done.exit_code == 1
        return done.output

    anywhere = "--allow-unconfined"
    assert anywhere in refusal(env={"GRADER_SANDBOX_WITHOUT": "seccomp,wasm"})
    for url in ("http://grader.test", "https://grader.test/path", "grader.test"):
        assert "--url https://" in refusal(anywhere, "--url", url)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Cannot listen" in refusal(anywhere, "--port", taken.getsockname()[1])
    with server.alone_in(tmp_path / "data"):
        assert "Another `grader serve`" in refusal(anywhere)
    assert "folder of its own" in refusal(anywhere, data=tmp_path)
    assert "SQLite or PostgreSQL" in refusal(anywhere, "--database", "mysql:///grades")
    (tmp_path / "data/secret").touch()
    assert "Give its --database" in refusal(anywhere)


def test_a_database_outage_is_reported_and_acknowledges_nothing(site, monkeypatch):
    def unreachable():
        raise sa.exc.OperationalError("", None, OSError("connection refused"))

    student, public = site.visit(), site.app.test_client()
    assert student.csrf and public.get("/health").json["status"] == "ok"
    with monkeypatch.context() as patched:
        patched.setattr(site.store.engine, "begin", unreachable)
        response = student.upload(RIGHT)
        assert public.get("/health").status_code == 503
    assert response.status_code == 503 and "on our side" in text_of(response)
    assert student.upload(RIGHT).location.endswith("attempts/1")


def test_logs_hold_no_visits_address(site, caplog):
    caplog.handler.setFormatter(logs.JsonLines())
    with caplog.at_level(logging.INFO):
        student = site.visit()
        student.get()
        logging.getLogger("waitress").error("Exception while serving %s", student.home)
    assert '"route": "/visit/<token>/"' in caplog.text and "while serving" in caplog.text
    assert student.home not in caplog.text
