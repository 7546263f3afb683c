"""The report, grades.csv and the export give one grade, out of one maximum."""

import csv

import pytest

from tests.support.classroom import grades_in, invoke, read_rows, report_of, result_of, scores_in
from tests.support.sorting import ONE, TWO, solved

WHY = ["--reason", "For staff alone"]
BROKEN = "\ndef is_sorted(values):\n    return 'no'\n"


def mark(run, student, points, comment=""):
    sheet = run.parent / "answers.csv"
    invoke("review", run, "--out", sheet)
    titles, *rows = read_rows(sheet)
    [row] = [dict(zip(titles, each)) for each in rows if student in each]
    row |= {"points 1": points, "points 2": 0, "comment": comment}
    with sheet.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([titles, row.values()])
    invoke("review", run, "--marks", sheet)
    sheet.unlink()


def export(run, *options, fails=False):
    out = run.parent / "out.csv"
    said = invoke(
        "export", run, "--to", "csv", "--points", 100, "--out", out, *options, fails=fails
    )
    return (said, out.exists()) if fails else [row[-1] for row in read_rows(out)[1:]]


def test_the_report_opens_with_the_grade_and_how_it_came_about(run, hand_in):
    hand_in({f"{ONE}.py": solved(ONE) + BROKEN})
    assert "Points so far 3 / 8 1 written answer is not marked" in report_of(run, ONE)
    mark(run, ONE, 1, "Say <why> it stops.")
    invoke("adjust", run, "override", ONE, 1, "--exercise", "is_sorted", *WHY)
    invoke("adjust", run, "deadline", "2026-03-04 23:59", "--zone", "UTC", "--per-day", 10)
    invoke("adjust", run, "handed-in", ONE, "2026-03-05 08:00", *WHY)
    report = report_of(run, ONE)
    opening = report.partition("Is it sorted? 1 / 3")[0]
    for part in ["Grade 4.5 / 8", "Automatic score: 3 / 6", "score to 1 / 3", "answer: 1 / 2"]:
        assert part in opening
    assert "Points taken off: 0.5" in opening and "Say <why> it stops." in opening
    assert "not marked" not in report and WHY[1] not in report
    grade = result_of(run, ONE)["grade"]
    assert (grade["score"], grade["max_score"], scores_in(run)[ONE]) == (4.5, 8, "4.5")


def test_the_maximum_does_not_depend_on_who_is_marked(run, hand_in):
    blank = solved("blank").replace("why_it_ends", "notes")
    hand_in({f"{ONE}.py": solved(ONE), f"{TWO}.py": solved(TWO), "blank.py": blank}, "ID\nabsent")
    before = report_of(run, "blank")
    assert "Grade 6 / 8" in before and "A written answer is missing" in before
    assert "Nothing to fix" not in before
    mark(run, ONE, 1)
    assert report_of(run, "blank") == before
    assert {row["max_score"] for row in grades_in(run).values()} == {"8"}


def test_export_stops_at_unmarked_answers_and_offers_two_ways_on(run, hand_in):
    hand_in({f"{ONE}.py": solved(ONE), f"{TWO}.py": solved(TWO)})
    mark(run, ONE, 1)
    said, written = export(run, fails=True)
    assert "--points-so-far" in said and "--without-written" in said and not written
    said = invoke("export", run, "--to", "csv", "--points-so-far", "--out", run.parent / "so.csv")
    assert f"not marked yet (1)\n  {TWO}: bubble_pass.why_it_ends" in said
    assert export(run, "--points-so-far") == ["87.5", "75"]
    assert export(run, "--without-written") == ["100", "100"]
    assert "Grade 6 / 6" in report_of(run, ONE) and "left out, for everyone" in report_of(run, ONE)
    mark(run, TWO, 0)
    assert export(run) == ["87.5", "75"]


@pytest.mark.parametrize(
    ("first", "override", "later", "score"),
    [(BROKEN, 1, "", "6"), (BROKEN, 1, BROKEN + "# again", "4"), ("", 0, "\n# again", "3")],
    ids=["better work wins", "worse work does not", "the same work does not undo it"],
)
def test_an_exercises_override_and_later_work(run, hand_in, first, override, later, score):
    hand_in({f"{ONE}.py": solved(ONE) + first})
    invoke("adjust", run, "override", ONE, override, "--exercise", "is_sorted", *WHY)
    hand_in({f"{ONE}.py": solved(ONE) + later})
    assert scores_in(run) == {ONE: score}
    assert ("so it counts instead" in report_of(run, ONE)) == (score == "6")


def test_work_that_beats_a_whole_override_is_held(run, hand_in):
    hand_in({f"{ONE}.py": solved(ONE) + BROKEN})
    invoke("adjust", run, "override", ONE, 4, *WHY)
    hand_in({f"{ONE}.py": solved(ONE)})
    assert scores_in(run) == {ONE: "held"}
    invoke("adjust", run, "release", ONE)
    assert scores_in(run) == {ONE: "4"}
    invoke("adjust", run, "override", ONE, "none", *WHY)
    assert scores_in(run) == {ONE: "6"}


def test_a_whole_override_follows_the_one_maximum(run, hand_in):
    def grades():
        return [(row["score"], row["max_score"]) for row in grades_in(run).values()]

    hand_in({f"{ONE}.py": solved(ONE), f"{TWO}.py": solved(TWO)})
    invoke("adjust", run, "override", ONE, 4, *WHY)
    export(run, "--without-written")
    invoke("adjust", run, "override", TWO, 5, *WHY)
    assert grades() == [("3", "6"), ("5", "6")]
    assert "Grade 3 / 6" in report_of(run, ONE) and "/ 8" not in report_of(run, ONE)
    export(run)
    assert grades() == [("4", "8"), ("6.6667", "8")]
