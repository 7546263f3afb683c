import json
import shutil
from contextlib import ExitStack, closing

import pytest

from grader.authoring.scaffolding import scaffold
from grader.classroom.gradebook.tables import metadata
from grader.course import Course
from grader.service import courier, outbox, queue
from grader.service.context import Settings
from grader.service.lti.keys import KeyRing
from grader.service.store import Store
from grader.workers import open_workers
from tests.service.platforms import Canvas, on_loopback
from tests.service.harness import Clock, Site
from tests.support.postgres import fresh_database, postgres_server

WRITTEN = {
    "name": "why",
    "kind": "written",
    "summary": {"en": "Why does `largest` take linear time?"},
    "rubric": [
        {"text": {"en": "Counts the comparisons."}, "points": 1.5},
        {"text": {"en": "Is clear."}, "points": 0.5},
    ],
}


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """`homework` has 3 automatic points and 2 written ones. `exam` discloses only scores."""
    root = tmp_path_factory.mktemp("service") / "Sample course"
    scaffold(root, "largest")
    spec = root / "exercises/largest/spec.json"
    record = json.loads(spec.read_bytes())
    spec.write_text(json.dumps(record | {"answers": [*record["answers"], WRITTEN]}))
    homework = root / "exercises/assignments/homework.json"
    exam = json.loads(homework.read_bytes()) | {"title": {"en": "Exam"}, "disclosure": "scores"}
    homework.with_name("exam.json").write_text(json.dumps(exam))
    return Course(root)


@pytest.fixture(scope="session")
def workers(course):
    with closing(open_workers(course, 1, allow_unconfined=True)) as pool:
        yield pool


@pytest.fixture(scope="session")
def postgres():
    with postgres_server() as server, fresh_database(server) as url:
        yield url


@pytest.fixture(scope="session")
def blank_data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("blank")
    Store(folder).close()
    KeyRing(folder / "keys")
    return folder


@pytest.fixture
def data(blank_data, tmp_path):
    return shutil.copytree(blank_data, tmp_path / "data")


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, data):
    """The URL of an empty database, or None for SQLite."""
    if request.param == "sqlite":
        return None
    url = request.getfixturevalue("postgres")
    with closing(Store(data, url)) as store, store.transaction():
        for table in reversed(metadata.sorted_tables):
            store.run(table.delete())
    return url


@pytest.fixture
def open_site(course, workers, data, monkeypatch):
    clock = Clock()
    for module in (courier, outbox, queue):
        monkeypatch.setattr(module, "time", clock)

    def opened(database=None, platform=Canvas, url="https://grader.test", **limits):
        lms = platform()
        lms.url = f"http://localhost:{stack.enter_context(on_loopback(lms.app))}"
        site = Site(course, Settings(data, url, database, **limits), lms, workers, clock)
        stack.callback(site.store.close)
        return site

    with ExitStack() as stack:
        yield opened


@pytest.fixture
def site(open_site, database):
    return open_site(database)
