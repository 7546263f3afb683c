import json

import pytest

from grader.authoring.sample_class import build_sample_class
from grader.classroom.run import open_run
from tests.support.classroom import (
    SOURCES,
    cap_starting_from_zero,
    grades_in,
    invoke,
    report_of,
    scores_in,
    tiny_course,
    words_of,
    write_text,
    write_zip,
)

ROSTER = "Student ID,Full name,LMS id\n001,Sample One,4001\n002,Sample Two,4002\n003,=Three,4003\n"
WORK = {"one_4001_801_lab.py": SOURCES[3], "two_4002_802_lab.py": SOURCES[1]}


def test_a_second_run_grades_only_what_changed(tmp_path):
    course, run = tiny_course(tmp_path / "course"), tmp_path / "run"
    download = write_zip(tmp_path / "a.zip", WORK | {"notes.txt": ""})
    roster = write_text(tmp_path / "roster.csv", ROSTER)

    def batch(*options):
        return invoke("batch", *options, "--out", run, "--jobs", 1, "--allow-unconfined")

    said = batch(download, "--course", course.root, "--roster", roster)
    assert "Students: 3 (2 graded, 1 missing)" in said
    assert "Files that matched nobody (1)\n  notes.txt" in said
    assert scores_in(run) == {"001": "3", "002": "1", "003": "missing"}
    assert grades_in(run)["003"]["name"] == "'=Three"
    assert "graded now: 0" in batch(download)

    said = batch(write_zip(download, WORK | {"two_4002_802_lab.py": SOURCES[2]}))
    assert "graded now: 1" in said
    assert "Grades that moved (1)\n  Sample Two (002): 1/6 -> 2/6" in said
    assert grades_in(run)["002"]["attempts"] == "2"

    invoke("adjust", run, "override", "001", 2.5, "--reason", "Oral")
    checks = course.root / "exercises/biggest/hidden_checks.py"
    checks.write_text(checks.read_text().replace("range(-99, 0)", "range(1, 99)"))
    said = batch()
    assert "graded now: 3" in said
    assert "Grades that moved (1)\n  Sample Two (002): 2/6 -> 3/6" in said
    assert scores_in(run) == {"001": "2.5", "002": "3", "003": "missing"}
    assert "regrade attempt 2: 2 → 3" in invoke("adjust", run, "log", "002")


def test_a_new_share_moves_grades_and_staff_see_who_was_adjusted(tmp_path):
    course, run = tiny_course(tmp_path / "course"), tmp_path / "run"
    work = {"ada.py": SOURCES[3], "bo.py": SOURCES[2], "cy.py": SOURCES[2]}
    options = ("--out", run, "--jobs", 1, "--allow-unconfined")
    invoke("batch", write_zip(tmp_path / "a.zip", work), "--course", course.root, *options)
    invoke("adjust", run, "override", "cy", 4, "--reason", "Oral")
    cap_starting_from_zero(course, 0.5)

    said = invoke("batch", *options)
    assert "Grades that moved (1)\n  bo: 2/6 -> 1.5/6 (biggest 2 -> 1.5)\n" in said
    row = grades_in(run)["bo"]
    assert [row[each] for each in ("score", "biggest", "automatic_score")] == ["1.5"] * 3
    assert "Not the algorithm asked for −0.5" in report_of(run, "bo")
    dashboard, title = words_of((run / "index.html").read_text("utf-8")), "The largest value"
    assert f"bo Read 2/6 → 1.5/6 ({title} 2 → 1.5)" in dashboard
    assert f"The score is capped. bo Read {title}: −0.5 of 3 Commonest" in dashboard
    assert "Grades that moved" not in invoke("batch", *options)


def test_a_later_roster_renames_rows_and_keeps_decisions(tmp_path, workers):
    download, run = write_zip(tmp_path / "a.zip", WORK), tmp_path / "run"
    workers.batch(download, run)
    invoke("adjust", run, "override", "4002", 2, "--reason", "Oral")
    workers.batch(download, run, write_text(tmp_path / "roster.csv", ROSTER))
    assert scores_in(run) == {"001": "3", "002": "2", "003": "missing"}
    assert sorted(each.name for each in (run / "reports").iterdir()) == ["001", "002"]


def test_late_work_from_a_folder_joins_the_same_row(tmp_path, workers):
    roster, run = write_text(tmp_path / "roster.csv", ROSTER), tmp_path / "run"
    workers.batch(write_zip(tmp_path / "a.zip", WORK), run, roster)
    late = {"002.py": SOURCES[3], "003.py": SOURCES[2], "001.pdf": "%PDF-1.7"}
    assert workers.batch(write_zip(tmp_path / "late.zip", late), run) == 3
    assert scores_in(run) == {"001": "3", "002": "3", "003": "2"}
    assert "An earlier attempt counts" in (run / "index.html").read_text("utf-8")
    workers.batch(tmp_path / "a.zip", run)
    assert scores_in(run) == {"001": "3", "002": "3", "003": "2"}


def test_going_back_to_an_earlier_file_counts_as_the_latest_attempt(tmp_path, workers):
    for score in (3, 1, 3):
        workers.batch(write_zip(tmp_path / "a.zip", {"s001.py": SOURCES[score]}), tmp_path / "run")
        assert scores_in(tmp_path / "run") == {"s001": str(score)}


def test_several_files_are_stored_as_the_bytes_that_older_runs_hold(tmp_path, workers):
    files = {"s001/b.py": "b = 2\n", "s001/a.py": "#!python\n", "s002.py": SOURCES[3]}
    workers.batch(write_zip(tmp_path / "a.zip", files), tmp_path / "run")
    with open_run(tmp_path / "run") as run:
        [attempt] = run.book.attempts.all(["s001"])
    assert attempt.digest == "1a27909d8e318d8b8ca7740024ac79d4182d0f9091491779f868352079c779be"


def test_namesakes_are_told_apart_by_the_id_in_their_file(tmp_path, workers):
    roster = write_text(tmp_path / "r.csv", "Student ID,Name\n11,Sample Twin\n12,Sample Twin\n")
    files = {
        "twinsample_4001_801_lab.py": "STUDENT_ID = '12'\n" + SOURCES[3],
        "twinsample_4002_802_lab.py": "STUDENT_ID = '11'\n" + SOURCES[1],
    }
    workers.batch(write_zip(tmp_path / "a.zip", files), tmp_path / "run", roster)
    assert scores_in(tmp_path / "run") == {"11": "1", "12": "3"}


def test_a_damaged_member_costs_one_student_and_is_not_a_zero(tmp_path, workers):
    download = write_zip(tmp_path / "a.zip", WORK)
    download.write_bytes(download.read_bytes().replace(b"default=None", b"default=Nope"))
    workers.batch(download, tmp_path / "run", lang="fr")
    assert scores_in(tmp_path / "run") == {"4001": "unreadable", "4002": "1"}
    assert "pas un zéro" in grades_in(tmp_path / "run")["4001"]["note"]


def test_students_files_hold_no_hidden_input(tmp_path, workers):
    workers.batch(write_zip(tmp_path / "a.zip", WORK), run := tmp_path / "run")
    with open_run(run) as opened:
        result = opened.book.results.find(opened.book.grade("4002").attempt.id)
    hidden = result.exercises[0].checks[-1].evidence.text
    assert hidden in (run / "staff/4002.html").read_text("utf-8")
    assert hidden not in (run / "reports/4002/report.html").read_text("utf-8")
    shown = json.loads((run / "reports/4002/result.json").read_bytes())
    assert (shown["score"], shown["exercises"][0]["checks"][-1]["evidence"]) == (1, None)


@pytest.mark.parametrize("name", ["grades.csv", "index.html"])
def test_somebody_elses_files_are_not_written_over(tmp_path, workers, name):
    download, mine = write_zip(tmp_path / "a.zip", WORK), write_text(tmp_path / name, "mine")
    options = ["--course", workers.course.root, "--jobs", 1, "--allow-unconfined"]
    said = invoke("batch", download, "--out", tmp_path, *options, fails=True)
    assert "would be overwritten" in said
    assert mine.read_text() == "mine"


def test_the_sample_class_shows_every_status(tmp_path, workers):
    sample = build_sample_class(workers.course, workers.course.select(), tmp_path)
    workers.batch(sample.download, tmp_path / "run", sample.roster)
    scores = list(scores_in(tmp_path / "run").values())
    assert (len(scores), scores.count("missing"), scores.count("unreadable")) == (30, 2, 2)
    assert {"3", "1"} <= set(scores)
