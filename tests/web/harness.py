"""A run's pages in this process, as `grader mark` serves them."""

from contextlib import contextmanager

from jinja2 import BytecodeCache

from grader.classroom.outputs import write_files
from grader.classroom.run import shared_run
from grader.web.local.site import Site
from tests.service.harness import Visitor
from tests.service.platforms import on_loopback


class Compiled(BytecodeCache):
    """Each test has an application of its own, which would compile the templates again."""

    kept = {}  # noqa: RUF012

    def load_bytecode(self, bucket):
        bucket.code = self.kept.get(bucket.checksum)

    def dump_bytecode(self, bucket):
        self.kept[bucket.checksum] = bucket.code


class Marker(Visitor):
    @property
    def csrf(self):
        return self.fields("name")["csrf"]


class Pages:
    def __init__(self, run):
        self.run, self.folder, self.book = run, run.folder, run.book
        self.site = Site(run, "marker", lambda: None)
        self.app = self.site.app()
        self.app.jinja_env.bytecode_cache = Compiled()

    def visit(self, name=None):
        """A new marker, with a test client of their own."""
        browser = self.app.test_client()
        home = browser.get(f"/?key={self.site.key}").location.removesuffix("class")
        marker = Marker(browser, home)
        if name:
            marker.act("name", "save", name=name)
        return marker

    def write_files(self):
        """What `grader mark` does in the background after a change."""
        write_files(self.run)

    @contextmanager
    def served(self):
        """For a real browser: the address that the command would print."""
        with on_loopback(self.app) as port:
            yield f"http://127.0.0.1:{port}/?key={self.site.key}"


@contextmanager
def opened(folder):
    with shared_run(folder) as run:
        yield Pages(run)
