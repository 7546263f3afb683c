"""Each promise of `grader doctor`, for each user and each set of layers."""

import re
import tempfile
from pathlib import Path

import pytest

from grader.errors import GraderError
from grader.grading import Grader
from grader.sandbox import layers
from tests.sandbox.installing import Installation, linux_only, root_only
from tests.support.course import COURSE

pytestmark = linux_only

WITHOUT_CONFINEMENT = {
    "cannot pass or raise its memory limit",
    "can import the standard library",
    "cannot pass its time limit",
    "cannot pass its output limit",
}
PROMISES = 16


@pytest.fixture(scope="module")
def installation():
    # pytest's own temporary folder is closed to other users.
    with tempfile.TemporaryDirectory() as folder:
        yield Installation(Path(folder))


def doctor(installation, **options):
    run = installation.grader("doctor", "--strict", **options)
    verdicts = re.findall(r"^  (.+?) +(holds|FAILS)$", run.stdout, re.MULTILINE)
    assert len(verdicts) == PROMISES, run.stdout + run.stderr
    run.isolation = re.search(r"Isolation: (.+)", run.stdout)[1]
    run.held = {promise for promise, verdict in verdicts if verdict == "holds"}
    run.failed = {promise for promise, verdict in verdicts if verdict == "FAILS"}
    return run


@root_only
@pytest.mark.parametrize(
    ("without", "closed", "isolation"),
    [
        ("", False, "landlock+seccomp+rlimits+uid"),
        ("", True, "landlock+seccomp+rlimits+uid"),
        ("uid", False, "landlock+seccomp+rlimits"),
        ("landlock", True, "chroot+seccomp+rlimits+uid"),
    ],
)
def test_every_promise_holds_as_root(installation, without, closed, isolation):
    run = doctor(installation, without=without, closed=closed)
    assert (run.isolation, run.failed, run.returncode) == (isolation, set(), 0)


def test_every_promise_holds_as_an_ordinary_user(installation):
    run = doctor(installation, ordinary=True)
    assert (run.isolation, run.failed, run.returncode) == ("landlock+seccomp+rlimits", set(), 0)
    assert "can grade other people's code" in run.stdout


@pytest.mark.parametrize(("without", "cause"), [("landlock", "Landlock"), ("fork", "fork")])
def test_the_same_attempts_succeed_without_confinement(installation, without, cause):
    """This also shows that the attempts are real."""
    run = doctor(installation, without=without, ordinary=True)
    assert (run.isolation, run.held, run.returncode) == ("none", WITHOUT_CONFINEMENT, 1)
    assert cause in run.stdout.partition("not confined here")[2].splitlines()[0]


@pytest.mark.parametrize(
    ("without", "cause"), [("seccomp", "seccomp"), ("fork", "fork"), ("landlock,uid", "root")]
)
def test_other_peoples_code_is_refused_without_confinement(monkeypatch, without, cause):
    monkeypatch.setenv("GRADER_SANDBOX_WITHOUT", without)
    assert cause in layers.obstacle()
    with pytest.raises(GraderError, match="--allow-unconfined"):
        Grader(COURSE, COURSE.select(exercises=["astar"]))


@root_only
def test_permissions_alone_are_not_confinement(installation):
    """They would leave readable every submission that the instructor has not closed."""
    run = doctor(installation, without="landlock,chroot", closed=True)
    assert run.isolation == "none"
    assert "right to chroot" in run.stdout
