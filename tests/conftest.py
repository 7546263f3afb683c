import gc
import os
import shutil
from unittest.mock import patch

import pytest
from hypothesis import settings

from tests.support.course import close_shared_graders
from tests.support.needs import need

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

QUIET_CHROMIUM = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
# Playwright can lose a frame that an LTI launch moves from one site's process to another's.
ONE_PROCESS_A_PAGE = "--disable-site-isolation-trials"


def pytest_sessionstart():
    """Where PYTHONDONTWRITEBYTECODE is set, each process would compile the report's templates."""
    from grader.report.templating import environment

    with patch("sys.dont_write_bytecode", False):
        for name in environment.list_templates(["html"]):
            environment.get_template(name)


def pytest_collection_finish():
    """The tests and their libraries stay to the end, so the collector need not walk them."""
    gc.freeze()
    gc.set_threshold(20_000)  # By default, collecting takes a twentieth of the tests' time.


def pytest_runtest_teardown(item, nextitem):
    if not nextitem or nextitem.path.parent != item.path.parent:
        close_shared_graders()


@pytest.fixture(scope="session", autouse=True)
def own_config_folder(tmp_path_factory):
    """The grader makes a secret on first use, which must not be the developer's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        patch.delenv("GRADER_SECRET", raising=False)
        yield


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    need(chromium, "Chromium is not on PATH, and CHROMIUM does not name it")
    with sync_playwright() as playwright:
        options = [*QUIET_CHROMIUM, ONE_PROCESS_A_PAGE]
        launched = playwright.chromium.launch(executable_path=chromium, args=options)
        yield launched
        launched.close()


@pytest.fixture
def page(browser):
    context = browser.new_context()
    yield context.new_page()
    context.close()
