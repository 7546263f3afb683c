"""Real workers and a real Redis. Each worker has its own copy of the course."""

import re
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import datetime, timezone

import pytest
import redis
import requests

from grader.classroom.gradebook import Outline, Student, Upload
from grader.course import Course
from grader.errors import GraderError
from grader.service import dispatch
from grader.service.context import Service, Settings
from grader.service.store import Store
from grader.workers import Job, grade_all, open_workers, remote, retries
from grader.workers.remote import sender
from grader.workers.remote.broker import SECONDS_KEPT
from tests.service.harness import wait_until
from tests.service.server import Server
from tests.support.broker import RedisServer, WorkerProcess
from tests.support.classroom import (
    SOURCES,
    grades_in,
    invoke,
    kill_every_process,
    tiny_course,
    write_zip,
)

# It earns full marks. Until the gate opens it keeps a worker busy, and says which.
HELD = SOURCES[3].replace("return", "return 'held' if values == [4242] else")
GATE = """
    import os, pathlib, time
    if "SAMPLE_WORKER" in os.environ and student.call("biggest", [4242]) == "held":
        mark = pathlib.Path(os.environ["SAMPLE_WORKER"])
        mark.touch()
        while not mark.with_name("open").exists():
            time.sleep(0.02)
"""


class Fleet:
    def __init__(self, folder, server, stack):
        self.course, self.url = tiny_course(folder / "course"), server.url
        checks = self.course.exercises_dir / "biggest/hidden_checks.py"
        checks.write_text(checks.read_text() + GATE)
        self._folder, self._stack = folder, stack
        self.workers = []

    def start(self, count, **environment):
        for number in range(len(self.workers), len(self.workers) + count):
            copy = Course(shutil.copytree(self.course.root, self._folder / f"copy-{number}"))
            environment["SAMPLE_WORKER"] = str(self._folder / f"busy-{number}")
            worker = WorkerProcess(self.url, copy, self._folder / f"log-{number}", **environment)
            self.workers.append(self._stack.enter_context(worker))
        for worker in self.workers[-count:]:
            worker.wait_until_ready()
        return self.workers[-count:]

    def next_busy(self):
        mark = wait_until(lambda: next(self._folder.glob("busy-*"), None))
        mark.unlink()
        return self.workers[int(mark.name.removeprefix("busy-"))]

    def open_gate(self):
        (self._folder / "open").touch()

    def connect(self, **options):
        workers = open_workers(self.course, 1, broker=self.url, **options)
        return self._stack.enter_context(closing(workers))


@pytest.fixture
def server(tmp_path):
    with RedisServer(tmp_path) as running:
        yield running


@pytest.fixture
def fleet(tmp_path, server, monkeypatch):
    monkeypatch.setattr(sender, "SECONDS_OF_SILENCE", 1.5)
    monkeypatch.setattr(sender, "SECONDS_BETWEEN_ROUNDS", 0.1)
    with ExitStack() as stack:
        started = Fleet(tmp_path, server, stack)
        yield started
    for worker in started.workers:
        assert server.secret not in worker.log and "Traceback" not in worker.log


def job(source=SOURCES[3], **fields):
    return Job(file="lab.py", content=source.encode(), assignment="homework", **fields)


def test_a_killed_worker_and_a_restarted_broker_change_no_grade(fleet, server, tmp_path, caplog):
    files = {f"sample-{number:02}.py": SOURCES[number % 4] for number in range(20)}
    download = write_zip(tmp_path / "class.zip", {"held.py": HELD, **files})
    batch = ["batch", download, "--course", fleet.course.root, "--out"]
    fleet.start(2)

    def accidents():
        try:
            fleet.next_busy().kill()
            # The other worker has the job now, and will finish it with nobody to tell.
            survivor = fleet.next_busy()
            server.kill()
            wait_until(lambda: "Cannot use" in survivor.log and "Cannot use" in caplog.text)
            return survivor
        finally:
            fleet.open_gate()
            server.kill()
            server.start()

    with ThreadPoolExecutor(1) as beside:
        happening = beside.submit(accidents)
        printed = invoke(*batch, tmp_path / "remote", "--broker", fleet.url)
    invoke(*batch, tmp_path / "local", "--jobs=1", "--allow-unconfined")
    assert grades_in(tmp_path / "remote") == grades_in(tmp_path / "local")
    assert "21 graded" in printed and "graded now: 21" in printed
    assert {row["score"] for row in grades_in(tmp_path / "remote").values()} == set("0123")
    assert reports_in(tmp_path / "remote") == reports_in(tmp_path / "local") != []
    assert server.secret not in printed + caplog.text
    assert server.keys("grader:jobs:*") == []

    # A job that waits in the queue, when the broker forgets it, is sent again too.
    (tmp_path / "open").unlink()
    workers, survivor = fleet.connect(), happening.result()
    for mark in tmp_path.glob("busy-*"):
        mark.unlink()
    futures = [workers.submit(job(HELD))]
    fleet.next_busy()
    futures.append(workers.submit(job(SOURCES[1])))
    wait_until(lambda: server.keys("grader:queue:*"))
    server.kill()
    server.start()
    fleet.open_gate()
    assert [each.result(120).summary.score for each in futures] == [3, 1]
    survivor.process.terminate()
    assert survivor.process.wait(120) == 0


def reports_in(run):
    return sorted(path.relative_to(run) for path in run.glob("reports/**/*"))


def test_a_job_that_kills_every_worker_is_capped_and_is_not_a_zero(fleet, monkeypatch):
    monkeypatch.setattr(retries, "MOST_TRIES", 3)
    fleet.start(3)
    with ThreadPoolExecutor(1) as beside:
        killing = beside.submit(lambda: [fleet.next_busy().kill() for _ in fleet.workers])
        [(_, outcome)] = grade_all(fleet.connect(), [job(HELD, lang="fr")], 3)
    result = outcome.result
    assert len(killing.result()) == 3
    assert (result.status, result.score, result.max_score) == ("error", None, 3)
    assert "zéro" in result.notes[0]
    assert re.fullmatch(r"3 tries failed\. The last: The worker .* died.*", result.staff_notes[0])


def test_the_service_a_broker_and_a_pool_try_a_job_five_times_in_all(fleet, tmp_path, monkeypatch):
    monkeypatch.setattr(dispatch, "SECONDS_BETWEEN_TRIES", 0)
    tries = kill_every_process(fleet.course, "biggest")
    fleet.start(1)
    with closing(Store(tmp_path / "data")) as store:
        service = Service(fleet.course, Settings(tmp_path / "data", "https://grader.test"), store)
        book = store.open_class("class", Outline.of(fleet.course.select()))
        book.students.enrol([Student("s1")])
        service.accept(book, Upload("s1", "a.py", SOURCES[3].encode(), datetime.now(timezone.utc)))
        dispatcher = dispatch.Dispatcher(service, fleet.connect())
        wait_until(lambda: dispatcher.step() or not service.queue.length())
        grade = book.grade("s1")
    assert tries() == 5
    assert (grade.status, grade.score) == ("error", None)
    assert "code 9" in grade.summary.staff_notes[0]


def test_a_job_is_graded_though_celery_loses_its_task(fleet, server):
    workers = fleet.connect()
    futures = [workers.submit(job(SOURCES[score])) for score in (1, 2)]
    with redis.Redis.from_url(server.url) as client:
        [queue] = wait_until(lambda: server.keys("grader:queue:*"))
        wait_until(lambda: client.llen(queue) == 2)
        client.lpop(queue)  # As a worker does, just before it is killed.
    fleet.start(1)
    assert [each.result(120).summary.score for each in futures] == [1, 2]


def test_a_job_that_the_broker_will_not_store_stops_a_batch(fleet, server, monkeypatch):
    monkeypatch.setattr(sender, "SECONDS_OF_PATIENCE", 1)
    monkeypatch.setattr(sender, "SECONDS_OF_SILENCE", 60)
    fleet.start(1)
    with redis.Redis.from_url(server.url) as client:
        client.config_set("proto-max-bulk-len", "1mb")
    with pytest.raises(GraderError, match="Cannot use the broker"):
        fleet.connect().submit(job("#" * 2_000_000)).result(120)


def test_a_worker_uses_the_secret_of_the_job(fleet):
    def hidden_input(secret):
        wrong = Job(file="a.py", content=SOURCES[1].encode(), exercises=("biggest",), secret=secret)
        return remote_workers.submit(wrong).result(120).result.exercises[0].checks[-1].evidence.text

    fleet.start(1, GRADER_SECRET="the worker's own")
    remote_workers = fleet.connect()
    assert hidden_input("one") == hidden_input("one") != hidden_input("another")


def test_a_worker_takes_no_work_for_another_course(fleet, tmp_path, monkeypatch):
    monkeypatch.setattr(sender, "SECONDS_OF_PATIENCE", 0.3)
    with pytest.raises(GraderError, match="No worker is on redis://127"):
        fleet.connect().submit(job()).result(120)
    statement = fleet.course.exercises_dir / "biggest/statement.en.md"
    statement.write_text("The worker's.")
    fleet.start(1)
    monkeypatch.setattr(sender, "SECONDS_OF_SILENCE", 60)
    statement.write_text("The sender's.")
    with pytest.raises(GraderError, match=r"workers on .* have another version"):
        fleet.connect().submit(job()).result(120)

    # The editions agree now, but the worker's files are no longer those that it announced.
    statement.write_text("The worker's.")
    (tmp_path / "copy-0/exercises/biggest/statement.en.md").write_text("Changed.")
    with pytest.raises(GraderError, match=r"refused.*another version"):
        fleet.connect().submit(job()).result(120)


def test_the_service_waits_for_a_worker_and_a_stopping_worker_finishes_its_job(
    fleet, server, tmp_path, monkeypatch
):
    monkeypatch.setenv("GRADER_BROKER_URL", fleet.url)
    with Server(fleet.course, tmp_path) as service:
        token = service.admin("add-token", "portal").strip()
        api = {"headers": {"Authorization": f"Bearer {token}"}, "timeout": 60}
        form = {"assignment": "homework"}
        url = f"{service.url}/api/v1/submissions"
        sent = requests.post(url, form, files={"file": ("a.py", HELD)}, **api).json()
        wait_until(lambda: "No worker is on" in service.log)
        [worker] = fleet.start(1)
        fleet.next_busy().process.terminate()
        fleet.open_gate()
        assert worker.process.wait(120) == 0
        wait_until(lambda: service.events("graded"))
        assert requests.get(f"{url}/{sent['id']}", **api).json()["score"] == 3
    assert server.secret not in service.log


def test_closing_cancels_jobs_and_takes_them_out_of_the_broker(fleet, server):
    workers = fleet.connect()
    future = workers.submit(job())
    wait_until(lambda: server.keys("grader:queue:*"))
    workers.close()
    assert future.cancelled() and workers.submit(job()).cancelled()
    assert server.keys("grader:jobs:*") == []
    with redis.Redis.from_url(server.url) as client:
        assert all(0 < client.ttl(key) <= SECONDS_KEPT for key in server.keys("grader:*"))

    # What is left in the line holds up no other sender.
    fleet.start(1)
    assert fleet.connect().submit(job()).result(120).summary.score == 3


def test_a_bad_broker_is_explained_without_its_password(fleet, server, tmp_path, monkeypatch):
    def refusal(url):
        common = ["--course", fleet.course.root, "--broker", url]
        said = invoke("worker", *common, "--allow-unconfined", fails=True)
        batch = ["batch", fleet.course.reference_dir, "--out", tmp_path / "run"]
        assert invoke(*batch, *common, fails=True) == said
        assert "hunter2" not in said and server.secret not in said
        return said

    here = f"127.0.0.1:{server.port}"
    assert "another user or password" in refusal(f"redis://:hunter2@{here}")
    assert "another user or password" in refusal(f"redis://{here}")
    assert "out of range" in refusal(f"{server.url}000")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{deaf.getsockname()[1]}"
        assert f"Cannot use the broker at redis://{place}" in refusal(f"redis://:hunter2@{place}")
    monkeypatch.setattr(remote, "find_spec", lambda name: None)
    assert 'pip install ".[celery]"' in refusal(server.url)
    assert not (tmp_path / "run").exists()
