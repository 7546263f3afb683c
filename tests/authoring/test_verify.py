import shutil
from pathlib import Path

import pytest

from grader.authoring.scaffolding import scaffold
from grader.authoring.verification import verify
from grader.course import Course
from tests.support.cli import grader


@pytest.fixture
def root(tmp_path):
    scaffold(tmp_path, "biggest")
    return tmp_path


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def problems(root):
    return "\n".join(verify(Course(root), "biggest", ["a", "b"]).problems)


def test_weak_checks_fail_the_command(root):
    edit(root / "exercises/biggest/hidden_checks.py", "range(-99, 0)", "range(1, 99)")
    edit(root / "exercises/biggest/checks.py", "expect_answer(student, [], None)", "pass")
    done = grader("verify", "--course", root)
    assert done.returncode == 1
    assert "starts_from_zero is wrong, but gets full marks" in done.stdout
    assert "nothing fails empty_list" in done.stdout
    assert "Verified" not in done.stdout


def test_a_check_that_rejects_a_right_style(root):
    edit(root / "exercises/biggest/judge.py", "got != expected", "repr(got) != repr(expected)")
    (root / "reference/biggest/right/floats.py").write_text(
        "def biggest(values):\n    return float(max(values)) if values else None\n"
    )
    assert "floats is right, but scores 1" in problems(root)


def test_a_check_that_keeps_its_draw_for_an_earlier_edition(tmp_path):
    root = shutil.copytree(Path(__file__).parents[2] / "docs/example-course", tmp_path / "course")
    folder = root / "exercises/bubble_pass"
    edit(folder / "display.py", '"bubble_pass")', '"bubble_pass", before=[[[3, 1, 2, 9, 5]]])')
    assert grader("verify", "--course", root, "--ids", "1", "--mutants", "0").returncode == 0

    checks = folder / "hidden_checks.py"
    checks.write_text(
        checks.read_text() + "\nimport functools\nlist_for = functools.cache(list_for)"
    )
    done = grader("verify", "--course", root, "--ids", "1", "--mutants", "0")
    assert "on the pool before[0], solution scores" in done.stdout


def test_points_that_do_not_add_up(root):
    edit(root / "exercises/biggest/spec.json", '"points": 3', '"points": 4')
    assert "the checks add up to 3, not 4" in problems(root)


def test_a_check_that_crashes_on_a_wrong_answer(root):
    edit(root / "exercises/biggest/judge.py", "got == 0 and", "got == zero and")
    assert "breaks the checks, which must never raise" in problems(root)


def test_a_misnamed_mistake_fails_the_command(root):
    wrong = root / "reference/biggest/wrong"
    (wrong / "starts_from_zero.py").rename(wrong / "off_by_one.py")
    done = grader("verify", "--course", root)
    assert done.returncode == 1
    assert "These do not: biggest/off_by_one" in done.stdout


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ('"points": 3', '"ponts": 3', 'Did you mean "points"?'),
        ('"points": 3', '"points": "three"', "spec.json: points: 'three' is not of type"),
        ('"points": 3', '"points": NaN', "NaN is not JSON"),
        ('"points": 3,', '"points": 3', "line 6, column 3"),
        ('"format": 1', '"format": 2', "needs a newer grader"),
        ('"format": 1', '"format": 1, "format": 1', "given twice"),
        ('"parameters": ["values"],', "", 'answers[0]: add "parameters"'),
        ('"id": "biggest"', '"id": "other"', 'write "biggest"'),
    ],
)
def test_a_faulty_spec_is_named_with_its_field_and_fix(root, old, new, advice):
    edit(root / "exercises/biggest/spec.json", old, new)
    assert advice in problems(root)
    assert "spec.json" in problems(root)


def test_a_spec_saved_by_notepad(root):
    spec = root / "exercises/biggest/spec.json"
    spec.write_bytes(spec.read_text("utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    assert problems(root) == ""


def test_a_slow_check_is_skipped_only_on_code_that_has_passed_it(root):
    log, hidden = root / "runs.txt", root / "exercises/biggest/hidden_checks.py"
    edit(hidden, "points=1", "points=1, depends_on=['biggest']")
    edit(hidden, "    values =", f"    open({str(log)!r}, 'a').write(student.id)\n    values =")
    (root / "reference/biggest/solution.py").write_text(
        "def floor(values):\n    return values[0]\n"
        "def biggest(values):\n    return max(floor(values), *values) if values else None\n"
    )
    # Only a helper differs from the solution.
    (root / "reference/biggest/wrong/starts_from_zero__helper.py").write_text("floor = lambda _: 0")
    assert problems(root) == ""
    # The two right solutions run it for the first id alone, and the three wrong ones for both.
    assert log.read_text().startswith("aa" + "ab" * 3)


def test_a_slow_check_must_depend_on_an_answer(root):
    edit(root / "exercises/biggest/hidden_checks.py", "points=1", "points=1, depends_on=['bigest']")
    assert "depends on bigest, which is not an answer" in problems(root)
