"""A course's missing or unreadable file is named, with no traceback."""

import shutil

import pytest
from click.testing import CliRunner

from grader.cli import main
from grader.course import Course
from grader.course.modules import import_file
from grader.course.soundness import require_files
from grader.errors import GraderError
from tests.support.extending import write
from tests.support.sorting import SORTING

SORT = "exercises/insertion_sort"
DRIVER = "student_template/sortlab/drivers/swaps.py"


@pytest.fixture
def root(tmp_path):
    return shutil.copytree(SORTING.root, tmp_path / "course")


def refusal(*arguments):
    done = CliRunner().invoke(main, list(map(str, arguments)))
    assert isinstance(done.exception, SystemExit) and done.exit_code == 1, done.output
    assert "Traceback" not in done.output and 'File "' not in done.output
    return done.output


def complaint(root):
    with pytest.raises(GraderError) as raised:
        course = Course(root)
        require_files(course, course.select().exercises)
    return str(raised.value)


@pytest.mark.parametrize(
    "name",
    [
        f"{SORT}/spec.json",
        f"{SORT}/judge.py",
        "exercises/is_sorted/judge.py",
        "exercises/bubble_pass/display.py",
        "student_template/sortlab/__init__.py",
        "student_template/sortlab/drivers/__init__.py",
        DRIVER,
    ],
)
def test_a_missing_file_is_named(root, name):
    (root / name).unlink()
    assert f"{root / name} is missing" in complaint(root)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize(
    "name",
    [f"{SORT}/statement.fr.md", f"{SORT}/judge.py", "exercises/is_sorted/diagnosis.py", DRIVER],
)
def test_a_file_in_another_encoding_is_named(root, name, encoding):
    path = root / name
    path.write_text(path.read_text("utf-8") + "\n# Été\n", encoding, "replace")
    assert complaint(root) == f"{path}: this is not UTF-8 text. Save it as UTF-8."


@pytest.mark.parametrize("command", ["grade", "batch", "release", "bundle", "verify", "serve"])
def test_each_command_stops_at_a_missing_statement(root, tmp_path, command):
    for path in (root / SORT).glob("statement.*"):
        path.unlink()
    work, out = root / "reference/is_sorted", ["--out", tmp_path / "out"]
    arguments = {
        "grade": [work / "solution.py", *out, "--allow-unconfined"],
        "batch": [work, *out],
        "release": out,
        "bundle": ["gradescope", *out],
        "verify": ["--exercise", "insertion_sort"],
        "serve": ["--data", tmp_path / "data"],
    }
    said = refusal(command, *arguments[command], "--course", root)
    assert f"{root / SORT / 'statement.en.md'} is missing" in said


def test_a_handout_is_not_made_without_its_checks(root, tmp_path):
    (root / SORT / "checks.py").unlink()
    said = refusal("release", "--course", root, "--out", tmp_path / "out")
    assert f"There is no {root / SORT / 'checks.py'}" in said
    assert not (tmp_path / "out").exists()


def test_translate_names_a_catalogue_that_it_cannot_read(root):
    path = root / SORT / "fr.po"
    path.write_text(path.read_text("utf-8"), "cp1252", "replace")
    assert f"{path}: this is not UTF-8" in refusal("translate", root / "exercises")


def test_a_data_file_that_an_import_wrote_is_missed(root):
    name = f"{SORT}/hidden_files/prices.csv"
    write(root, {"exercises/assignments/sorting.imported": {"files": {name: ["digest"]}}})
    assert f"{root / name} is missing" in complaint(root)


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("from sortkit.gone import x", "sortkit/gone.py is missing.*Line 2 of .*extra.py"),
        ("import sortkit.old", "old.py: this is not UTF-8"),
        ("import sortkit.broken", "broken.py: line 1"),
        ("Path(__file__).with_name('pool.json').read_text()", "pool.json is missing"),
        ("Path(__file__).with_name('old.txt').read_text('utf-8')", "old.txt: this is not UTF-8"),
    ],
)
def test_a_file_that_the_courses_code_needs_is_named(root, code, said):
    files = {"exercises/sortkit/__init__.py": "", "exercises/sortkit/broken.py": "def ("}
    write(root, files | {f"{SORT}/extra.py": f"from pathlib import Path\n{code}"})
    for name in ("exercises/sortkit/old.py", f"{SORT}/old.txt"):
        (root / name).write_text("season = 'été'", "cp1252")
    with pytest.raises(GraderError, match=said):
        import_file(root / SORT / "extra.py")
