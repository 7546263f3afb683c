import pytest

from grader.sandbox import Sandbox, can_confine
from tests.sandbox.installing import linux_only, root_only
from tests.support.course import COURSE

HOSTS = [
    pytest.param("", id="landlock", marks=linux_only),
    pytest.param("landlock", id="chroot", marks=root_only),
    pytest.param("fork", id="portable"),
]


@pytest.fixture(scope="module", params=HOSTS)
def without(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADER_SANDBOX_WITHOUT", request.param)
        yield request.param


@pytest.fixture(scope="module")
def sandbox(without):
    assert can_confine() == (without != "fork")
    with Sandbox(COURSE.libraries, can_confine()) as sandbox:
        yield sandbox
