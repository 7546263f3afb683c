"""Each promise of `grader doctor`, for each user and each set of layers."""

import re
import sys
import tempfile
from pathlib import Path

import pytest

from grader.cli.doctor import _how_to_get_wasm
from grader.errors import GraderError
from grader.grading import Grader
from grader.sandbox import layers
from grader.sandbox.levels import WASM_PYTHON
from tests.sandbox.hosts import environment_for
from tests.sandbox.installing import Installation, linux_only, root_only
from tests.support.cli import grader
from tests.support.course import COURSE

pytestmark = linux_only

WITHOUT_CONFINEMENT = {
    "cannot pass or raise its memory limit",
    "can import the standard library",
    "cannot pass its time limit",
    "cannot pass its output limit",
}
PROMISES = 17


@pytest.fixture(scope="module")
def installation():
    # pytest's own temporary folder is closed to other users.
    with tempfile.TemporaryDirectory() as folder:
        yield Installation(Path(folder))


def doctor(installation, **options):
    return verdicts_of(installation.grader("doctor", "--strict", **options))


def verdicts_of(run):
    run.said = " ".join(run.stdout.split())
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
    ],
)
def test_every_promise_holds_as_root(installation, without, closed, isolation):
    run = doctor(installation, without=without, closed=closed)
    assert (run.isolation, run.failed, run.returncode) == (isolation, set(), 0)


def test_every_promise_holds_as_an_ordinary_user(installation):
    run = doctor(installation, ordinary=True)
    assert (run.isolation, run.failed, run.returncode) == ("landlock+seccomp+rlimits", set(), 0)
    assert "can grade other people's code" in run.stdout
    assert ("too new for this Python is held" in run.said) == (sys.version_info < WASM_PYTHON)


def test_the_same_attempts_succeed_without_confinement(installation):
    """This also shows that the attempts are real. This installation has no WebAssembly."""
    run = doctor(installation, without="landlock", ordinary=True)
    assert (run.isolation, run.held, run.returncode) == ("none", WITHOUT_CONFINEMENT, 1)
    assert "needs Landlock" in run.said
    assert 'pip install ".[wasm]"' in run.said


def test_every_promise_holds_on_webassembly():
    run = verdicts_of(grader("doctor", "--strict", env=environment_for("wasm")))
    assert (run.isolation, run.failed, run.returncode) == ("wasm", set(), 0)
    assert "needs Landlock" in run.said
    assert "without NumPy" in run.said


@pytest.mark.parametrize(
    ("machine", "advice"),
    [("ARM64", "grade in WSL"), ("x86_64", "no wheel for musl")],
)
def test_where_webassembly_has_no_wheel_the_advice_is_not_to_install_it(
    monkeypatch, machine, advice
):
    monkeypatch.delenv("GRADER_SANDBOX_WITHOUT", raising=False)
    monkeypatch.setattr("platform.machine", lambda: machine)
    monkeypatch.setattr("platform.libc_ver", lambda: ("", ""))
    assert advice in _how_to_get_wasm()


@pytest.mark.parametrize(
    ("without", "cause"), [("seccomp", "seccomp"), ("fork", "fork"), ("landlock", "Landlock")]
)
def test_other_peoples_code_is_refused_without_confinement(monkeypatch, without, cause):
    monkeypatch.delenv("GRADER_SANDBOX", raising=False)
    monkeypatch.setenv("GRADER_SANDBOX_WITHOUT", f"{without},wasm")
    assert cause in layers.obstacle()
    with pytest.raises(GraderError, match="--allow-unconfined"):
        Grader(COURSE, COURSE.select(exercises=["astar"]))
