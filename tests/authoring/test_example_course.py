"""The course that docs/authors.md gives as its example."""

from pathlib import Path

from tests.support.cli import grader

COURSE = Path(__file__).parents[2] / "docs" / "example-course"


def test_it_verifies() -> None:
    done = grader("verify", "--course", str(COURSE), "--ids", "1", "--quiet")
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_wrong_file_is_graded_and_its_mistake_named(tmp_path: Path) -> None:
    wrong = COURSE / "reference" / "insertion_sort" / "wrong" / "first_card_stays.py"
    options = ["--course", str(COURSE), "--assignment", "sorting", "--out", str(tmp_path)]
    done = grader("grade", str(wrong), *options, "--lang", "fr")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "0 / 14" in done.stdout
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "La première carte ne bouge jamais" in report
    assert "Les cartes orange sont mal placées." in report
    assert "Cards([3, 2, 1])" in report
