import json
from contextlib import ExitStack, closing
from functools import cache
from urllib.parse import urlsplit

import pytest

from grader.authoring.scaffolding import scaffold
from grader.classroom.gradebook.tables import metadata
from grader.course import Course
from grader.service import outbox, passback, queue
from grader.service.context import Service, Settings
from grader.service.store import Store
from grader.service.web import create_app
from grader.workers import open_workers
from tests.service.harness import Clock, Site
from tests.service.platforms import Canvas, on_loopback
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
    record["title"] = {"en": "The largest value", "fr": "La plus grande valeur"}
    spec.write_text(json.dumps(record | {"answers": [*record["answers"], WRITTEN]}))
    homework = root / "exercises/assignments/homework.json"
    exam = json.loads(homework.read_bytes()) | {"title": {"en": "Exam"}, "disclosure": "scores"}
    homework.with_name("exam.json").write_text(json.dumps(exam))
    return Course(root)


@pytest.fixture(scope="session")
def workers_for():
    """One pool for each course, since a module may put its own in place of `course`."""

    @cache
    def opened(course):
        return stack.enter_context(closing(open_workers(course, 1, allow_unconfined=True)))

    with ExitStack() as stack:
        yield opened


@pytest.fixture
def workers(course, workers_for):
    return workers_for(course)


@pytest.fixture(scope="session")
def postgres():
    with postgres_server() as url:
        yield url


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="session")
def sqlite_store(data):
    with closing(Store(data)) as store:
        yield store


@pytest.fixture(scope="session")
def postgresql_store(data, postgres, sqlite_store):
    """They share a folder, which refuses a new SQLite file once a service has run in it."""
    with fresh_database(postgres) as url, closing(Store(data, url)) as store:
        yield store


@pytest.fixture(params=["sqlite", "postgresql"])
def store(request):
    """Emptied for each test: a new one would compile every statement again."""
    kept = request.getfixturevalue(f"{request.param}_store")
    with kept.transaction():
        for table in reversed(metadata.sorted_tables):
            kept.run(table.delete())
    return kept


@cache
def application(course, settings, store):
    app, address = create_app(Service(course, settings, store)), urlsplit(settings.url)
    app.config.update(SERVER_NAME=address.netloc, PREFERRED_URL_SCHEME=address.scheme)
    return app


@pytest.fixture
def open_site(course, workers, data, store, monkeypatch):
    clock = Clock()
    for module in (passback, outbox, queue):
        monkeypatch.setattr(module, "time", clock)

    def opened(platform=Canvas, url="https://grader.test", **limits):
        lms = platform()
        lms.url = f"http://localhost:{stack.enter_context(on_loopback(lms.app))}"
        return Site(application(course, Settings(data, url, **limits), store), lms, workers, clock)

    with ExitStack() as stack:
        yield opened


@pytest.fixture
def site(open_site):
    return open_site()
