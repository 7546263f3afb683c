import pytest

from grader.sandbox import Sandbox, can_confine
from tests.sandbox.hosts import HOSTS, running_on
from tests.support.course import COURSE


@pytest.fixture(scope="module", params=HOSTS)
def host(request):
    with running_on(request.param):
        yield request.param


@pytest.fixture(scope="module")
def sandbox(host):
    with Sandbox(COURSE.libraries, can_confine()) as sandbox:
        assert sandbox.isolation.startswith(host)
        yield sandbox
