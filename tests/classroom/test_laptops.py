"""What the disks of Windows and macOS do to a run, brought about on any system."""

import shlex
import shutil
from pathlib import Path

import pytest

from grader.classroom import atomic_files, outputs
from grader.course import Course
from tests.support.classroom import SOURCES, invoke, report_of, scores_in, tiny_course, write_zip


@pytest.fixture
def graded(tmp_path, run, workers):
    work = {"s001.py": SOURCES[1], "s002.py": SOURCES[2]}
    workers.batch(write_zip(tmp_path / "download.zip", work), run)
    return run


@pytest.fixture
def held(monkeypatch):
    """By path, how many more times Windows refuses to replace the file."""
    refusals, replace = {}, Path.replace

    def refusing(draft, target):
        if refusals.get(target):
            refusals[target] -= 1
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(atomic_files, "OPEN_FILES_ARE_LOCKED", True)
    monkeypatch.setattr(atomic_files, "SECONDS_BETWEEN_TRIES", (0, 0, 0))
    return refusals


def override(run, score, **options):
    return invoke("adjust", run, "override", "s001", score, "--reason", "Oral", **options)


def test_a_file_that_a_virus_scanner_holds_for_a_moment_is_written(graded, held):
    held[graded / "grades.csv"] = 2
    override(graded, 3)
    assert scores_in(graded)["s001"] == "3"


def test_a_sheet_left_open_loses_nothing_and_stops_nothing_else(graded, held, tmp_path):
    export = ["export", graded, "--to", "csv", "--out", tmp_path / "out.csv"]
    held[graded / "grades.csv"] = 1000
    invoke(*export)
    said = override(graded, 3, fails=True)
    assert "1/6 -> 3/6" in said
    assert "grades.csv could not be brought up to date" in said
    assert (graded / "reports/s001/grade.txt").exists()
    assert not list(graded.glob(".*.part"))
    held.clear()
    invoke(*export)
    assert scores_in(graded)["s001"] == "3"


def test_the_advised_command_writes_the_files_without_the_course(graded, held):
    held[graded / "grades.csv"] = 1000
    advice = shlex.split(override(graded, 3, fails=True).rpartition("Then run: grader ")[2])
    assert advice == ["adjust", str(graded), "refresh"]
    assert "are up to date" not in invoke(*advice, fails=True)
    held.clear()
    log = invoke("adjust", graded, "log")
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(Course, "__init__")
        assert "are up to date" in invoke(*advice)
    assert scores_in(graded) == {"s001": "3", "s002": "2"}
    assert invoke("adjust", graded, "log") == log


def test_with_too_many_files_refused_the_sheet_and_dashboard_are_written(graded, held, monkeypatch):
    monkeypatch.setattr(outputs, "MOST_REFUSALS", 0)
    held[graded / "reports/s001/report.html"] = 1000
    files, dashboard = set(graded.rglob("*.html")), (graded / "index.html").read_bytes()
    said = override(graded, 3, fails=True)
    assert "Every grade and decision is saved" in said
    assert "other students' files" in said
    assert scores_in(graded) == {"s001": "3", "s002": "2"}
    assert (graded / "index.html").read_bytes() != dashboard
    assert set(graded.rglob("*.html")) == files


@pytest.mark.parametrize("pattern", ["hw*", "hw?", "hw[12]"])
def test_a_term_takes_wildcards_that_no_shell_expanded(graded, tmp_path, pattern):
    for name in ("hw1", "hw2"):
        shutil.copytree(graded, tmp_path / "[term]" / name)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path / "[term]")
        invoke("term", pattern if "[" in pattern else Path.cwd() / pattern, "--out", "term.csv")
    assert "hw2" in (tmp_path / "[term]/term.csv").read_text("utf-8")


def test_a_wildcard_stands_for_one_input_and_never_changes_a_reason(graded, monkeypatch):
    monkeypatch.chdir(graded.parent)
    pattern = f"{graded.name[:-1]}*"
    invoke("adjust", pattern, "override", "s001", 3, "--reason", pattern)
    assert f"| {pattern}\n" in invoke("adjust", graded, "log")
    assert "fits several" in invoke("adjust", "*", "log", fails=True)


@pytest.mark.parametrize("command", ["bundle", "export", "term"])
def test_an_output_keeps_its_mode_and_its_link(graded, tmp_path, command):
    (kept := tmp_path / "kept").touch(0o600)
    (link := tmp_path / "link.csv").symlink_to(kept)
    given = {"bundle": ["vpl", "--exercise", "astar"], "export": [graded, "--to", "csv"]}
    invoke(command, *given.get(command, [graded]), "--out", link)
    assert link.is_symlink()
    assert kept.stat().st_size
    assert kept.stat().st_mode & 0o777 == 0o600


def test_a_report_left_open_keeps_no_other_file_from_being_written(graded, held):
    held[graded / "reports/s001/report.html"] = 1000
    before = report_of(graded, "s001")
    assert "report.html could not" in override(graded, 3, fails=True)
    assert scores_in(graded) == {"s001": "3", "s002": "2"}
    held.clear()
    override(graded, 3)
    assert report_of(graded, "s001") != before


def test_a_zone_in_any_case_is_stored_as_every_system_spells_it(graded):
    said = invoke("adjust", graded, "deadline", "2026-03-04 23:59", "--zone", "europe/PARIS")
    assert "Due 2026-03-04 23:59 Europe/Paris" in said


def test_a_checkout_from_windows_is_the_same_course(tmp_path):
    course = tiny_course(tmp_path / "course")
    copy = shutil.copytree(course.root, tmp_path / "copy")
    for path in filter(Path.is_file, copy.rglob("*")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    (copy / "exercises/biggest/Thumbs.db").write_bytes(b"pictures")
    other = Course(copy)
    assert other.fingerprint(other.select()) == course.fingerprint(course.select())
