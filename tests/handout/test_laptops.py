"""What Windows and macOS do to a handout, tried on Linux. tests/windows/ runs one under Wine."""

import io
import json
import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from grader.authoring.scaffolding import scaffold
from grader.classroom.reading.given import Given
from grader.course import Course
from grader.handout import handout_files, handout_zip
from grader.handout.folder import write_handout
from grader.handout.selfcheck import libraries, stopping, texts, watch
from grader.sandbox import Limits, Sandbox, launch, spawning
from grader.submission.documents import Cell
from tests.handout.students import append, read_notebook, run
from tests.sandbox.programs import call, program, read
from tests.support.course import source

WITHOUT_FORK = {"GRADER_SANDBOX_WITHOUT": "fork"}


@pytest.fixture
def course(tmp_path):
    scaffold(tmp_path / "course", "biggest")
    return Course(tmp_path / "course")


def test_a_course_that_was_kept_on_windows_gives_the_same_zip(course):
    before = handout_zip(course, course.select(), "en")
    folder = course.exercise("biggest").folder
    for path in (folder / "checks.py", folder / "statement.en.md", folder / "spec.json"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    (folder / "._spec.json").write_bytes(b"\0\5\26\7")
    again = Course(course.root)
    assert handout_zip(again, again.select(), "en") == before


def test_a_release_that_meets_a_locked_file_can_be_run_again(course, tmp_path, monkeypatch):
    def locked(path):
        raise PermissionError(path)

    files, out = handout_files(course, course.select(), "en"), tmp_path / "out"
    write_handout(files, out)
    with monkeypatch.context() as patch, pytest.raises(PermissionError):
        patch.setattr(shutil, "rmtree", locked)
        write_handout(files, out)
    write_handout(files, out)
    assert all((out / name).read_bytes() == content for name, content in files.items())


def test_the_first_cell_unpacks_a_zip_that_the_finder_made_again(released, tmp_path, monkeypatch):
    with (
        zipfile.ZipFile(released / "homework.zip") as original,
        zipfile.ZipFile(tmp_path / "homework.zip", "w") as again,
    ):
        again.writestr("homework 2/", "")
        for name in ("homework.py", "selfcheck/handout.json", "searchlab/graph.py"):
            again.writestr(f"homework 2/{name}", original.read(name))
        again.writestr("__MACOSX/homework 2/selfcheck/._handout.json", "")
    set_up = read_notebook(released).cells[1].source
    monkeypatch.chdir(tmp_path)
    exec(set_up.partition("from selfcheck")[0], {})
    assert Path("selfcheck/handout.json").is_file()
    assert Path("searchlab/graph.py").is_file()
    assert not Path("homework.py").exists()
    assert not Path("__MACOSX").exists()
    assert Given().has(Cell(2, set_up))


@pytest.mark.parametrize("spelling", ["é".encode(), "e\u0301".encode(), "é".encode("cp437")])
def test_the_first_cell_reads_names_without_the_flag(released, tmp_path, monkeypatch, spelling):
    stand_in = "#" * len(spelling)
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as again:
        for name in ("selfcheck/handout.json", f"donn{stand_in}es.csv", "日.txt"):
            again.writestr(zipfile.ZipInfo(f"devoir/{name}"), "")
    content = packed.getvalue().replace(f"n{stand_in}e".encode(), b"n" + spelling + b"e")
    (tmp_path / "homework.zip").write_bytes(content)
    monkeypatch.chdir(tmp_path)
    exec(read_notebook(released).cells[1].source.partition("from selfcheck")[0], {})
    assert {"données.csv", "日.txt"} < {path.name for path in tmp_path.iterdir()}


@pytest.mark.parametrize("lines", [4, 7])
def test_the_first_cell_of_an_earlier_handout_is_still_known(lines):
    opening = 'import os\nimport zipfile\n\nif not os.path.isdir("selfcheck"):'
    assert Given().has(Cell(2, opening + "\n    ..." * lines + "\n\nfrom selfcheck import check"))


@pytest.mark.parametrize("name", ["selfcheck", "selfcheck/handout.json", "searchlab"])
def test_a_release_leaves_the_target_of_a_link_alone(tmp_path, released, name):
    def contents(top):
        return {path: path.read_bytes() for path in top.rglob("*") if path.is_file()}

    out = shutil.copytree(released, tmp_path / "out", ignore=shutil.ignore_patterns("kit"))
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (out / name).symlink_to((out / name).rename(elsewhere / "target"))
    before = contents(elsewhere)
    write_handout({"selfcheck/handout.json": b"new"}, out)
    assert contents(elsewhere) == before
    assert (out / "selfcheck/handout.json").read_bytes() == b"new"


def test_a_limit_takes_no_lock_that_a_stop_could_leave_held():
    limits, called = stopping.Limits(0), set()
    sys.setprofile(lambda frame, _event, _argument: called.add(frame.f_globals["__name__"]))
    try:
        limits.enforce("steps", 10**9)
    except stopping.Stopped:
        sys.setprofile(None)
    assert called == {__name__, stopping.__name__}


@pytest.mark.parametrize("name", ["handout.json", "requirements.txt", "texts.json"])
def test_a_handout_without_one_of_its_own_records_says_so(handout, monkeypatch, capsys, name):
    (handout / "selfcheck" / name).unlink()
    for module in (libraries, texts):
        monkeypatch.setattr(module, "HERE", handout / "selfcheck")
    with pytest.raises(libraries.SetUpError, match="are missing"):
        libraries.prepare()
    watch(print)
    assert "are missing" in capsys.readouterr().out


@pytest.mark.parametrize(("system", "needed"), [("linux", False), ("darwin", True)])
def test_psutil_is_needed_only_off_linux(monkeypatch, system, needed):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        listed = libraries.requirements()
    assert ("psutil>=7" in listed) is needed


def test_a_macs_folder_name_litter_and_pasted_comment_change_nothing(python, handout):
    folder = handout.rename(handout.with_name("IA 2026:27 [e\u0301te\u0301]"))
    append(folder / "homework.py", source("astar"))
    for path in [path for path in folder.rglob("*") if "__pycache__" not in path.parts]:
        path.with_name(f"._{path.name}").write_bytes(b"\0\5\26\7\xff")
    (folder / "report.html").mkdir()  # so it cannot be written, as when it is locked
    done = run(python, folder, "selfcheck", "astar", "#", "the", "checks", **WITHOUT_FORK)
    assert (done.returncode, done.stdout[:18]) == (0, "homework.py: 5 / 5")


@pytest.mark.parametrize(
    ("encoding", "printed"),
    [("cp850", "S -> G, l'été ?"), ("cp1252", "S -> G, l’été ?"), ("utf-8", "S → G, l’été 日")],
)
def test_feedback_prints_in_any_code_page(monkeypatch, encoding, printed):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding, write_through=True))
    texts.say("S → G, l’été 日")
    assert sys.stdout.buffer.getvalue().decode(encoding) == f"{printed}\n"


@pytest.mark.parametrize(("name", "cause"), [("a", "are missing"), ("a" * 200, "too long for")])
def test_a_handout_that_was_not_unpacked_whole_says_why(
    released, tmp_path, monkeypatch, name, cause
):
    here = tmp_path / name / "selfcheck"
    shutil.copytree(released / "selfcheck", here, ignore=shutil.ignore_patterns("kit"))
    assert (released / json.loads((here / "handout.json").read_bytes())["deepest"]).is_file()
    for module in (libraries, texts):
        monkeypatch.setattr(module, "HERE", here)
    with pytest.raises(libraries.SetUpError, match=cause):
        libraries.prepare()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "killed"])
def test_a_check_that_is_stopped_leaves_no_process_or_file(python, handout, tmp_path, ending):
    stuck = "def astar(problem, h):\n    open('stuck', 'w').close()\n    return 9**9**9"
    append(handout / "homework.py", stuck)
    (temporary := tmp_path / "temporary").mkdir()
    with subprocess.Popen(
        [python, "-m", "selfcheck", "astar"],
        cwd=handout,
        env={"TMPDIR": str(temporary), **WITHOUT_FORK},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        while not any("stuck" in names for _, _, names in os.walk(temporary)):
            assert command.poll() is None
            time.sleep(0.02)
        started = psutil.Process(command.pid).children(recursive=True)
        os.killpg(command.pid, ending)
        printed = command.communicate()[0]
    assert len(started) == 2
    for process in started:
        with suppress(psutil.NoSuchProcess):
            while process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.02)
    assert list(temporary.iterdir()) == []
    assert not (handout / "report.html").exists()
    if ending == signal.SIGINT:
        assert (command.returncode, printed) == (130, b"Stopped.\n")


def test_runaway_memory_is_stopped_where_the_system_sets_no_limit(monkeypatch):
    monkeypatch.setenv("GRADER_SANDBOX_WITHOUT", "fork")
    monkeypatch.setattr(spawning, "LIMITS_ITS_OWN_MEMORY", False)
    no_limit = "import resource; resource.setrlimit = lambda *limit: None\n"
    monkeypatch.setattr(launch, "BOOT", no_limit + launch.BOOT)
    loop = "def loop():\n    kept = []\n    for _ in range(999): kept += [b'x' * 2**20]; nap(0.002)"
    at_once = "def at_once():\n    return len(list(map(b'x'.__mul__, [2**20] * 1500)))"
    cells = program("from time import sleep as nap", loop, at_once, "loop()", "last = 1")
    limits = Limits(seconds=20, memory_mb=32)
    with Sandbox(None, confined=False) as box, box.load(cells, limits) as session:
        faults = [call(session, name, limits=limits).fault for name in ("loop", "at_once")]
        assert read(session, "last") == 1
    assert [each.kind for each in faults] == ["memory", "memory"]
    assert faults[0].frames[-1].line == 3
    assert [(each.statement.cell, each.fault.kind) for each in session.skipped] == [(4, "memory")]


def test_clearing_the_screen_does_nothing_and_costs_nothing_as_in_the_grader(tmp_path):
    cells = program(f"import os; failed = bool(os.system('touch {tmp_path}/made'))")
    with (
        Sandbox(None, confined=False, guard_accidents=True) as box,
        box.load(cells, Limits()) as session,
    ):
        assert read(session, "failed") is True
    assert list(tmp_path.iterdir()) == []
