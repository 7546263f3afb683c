import pytest

from grader.authoring.samples import notebook
from tests.support.classroom import (
    grades_in,
    invoke,
    read_rows,
    report_of,
    result_of,
    scores_in,
    words_of,
)
from tests.support.sorting import ONE, TWO, solved

ROSTER = f"""Student ID,Username,Email,Full name,Group
{ONE},sone,first@example.org,Sample One,
{TWO},stwo,second@example.org,Sample Two,
"""
BLANK = 'STUDENT_ID = ""\n\ndef is_sorted(values):\n    ...\n\nafter_one_pass = []\n'
CANVAS = {"one": "onesample_41_881_lab.py", "two": "twosample_42_882_lab.py"}


def exported(run, *options):
    invoke(
        "export", run, "--to", "csv", "--points-so-far", "--out", run.parent / "out.csv", *options
    )
    return [row[-1] for row in read_rows(run.parent / "out.csv")[1:]]


@pytest.fixture
def borrowed(hand_in):
    hand_in({f"{ONE}.py": solved(ONE), f"{TWO}.py": solved(ONE)}, ROSTER)


@pytest.mark.usefixtures("borrowed")
def test_a_classmates_file_is_marked_for_whoever_handed_it_in_and_held(run):
    row = grades_in(run)[TWO]
    assert (row["status"], row["score"], row["automatic_score"]) == ("held", "", "3")
    assert (row["is_sorted"], row["bubble_pass"]) == ("3", "0")
    assert f"3/8 for {TWO}, and 6/8 for {ONE}" in row["note"]
    assert exported(run) == ["6", ""]
    dashboard = words_of((run / "index.html").read_text("utf-8"))
    assert dashboard.index("Held for your decision") < dashboard.index("Written answers to mark")
    assert f"Set STUDENT_ID to {TWO}" in report_of(run, TWO)
    result = result_of(run, TWO)
    assert (result["flags"], result["grade"]["score"]) == (["id_mismatch"], None)
    assert result["as_declared"] == []


@pytest.mark.usefixtures("borrowed")
@pytest.mark.parametrize(
    ("how", "score"),
    [
        ([TWO], "3"),
        ([TWO, "--as-declared"], "6"),
        (["--all"], "3"),
        ([TWO, "--set-aside"], "missing"),
    ],
)
def test_one_command_releases_it_and_another_holds_it_again(run, how, score):
    invoke("adjust", run, "release", *how)
    assert scores_in(run) == {ONE: "6", TWO: score}
    if score != "missing":
        assert f"{score} / 8" in report_of(run, TWO) and "STUDENT_ID" not in report_of(run, TWO)
    invoke("adjust", run, "release", TWO, "--undo")
    assert scores_in(run)[TWO] == "held"


@pytest.mark.usefixtures("borrowed")
def test_a_release_covers_one_attempt_and_outlives_a_regrade(run, hand_in, sorting, tmp_path):
    assert "not held" in invoke("adjust", run, "release", ONE, TWO, fails=True)
    invoke("adjust", run, "release", "--all", "--only", "draft")
    assert scores_in(run)[TWO] == "held"
    invoke("adjust", run, "release", TWO, "--as-declared")
    sorting.batch(tmp_path / "0.zip", run, everything=True)
    assert scores_in(run)[TWO] == "6"
    hand_in({f"{TWO}.py": solved(ONE) + "\n# again"})
    assert scores_in(run)[TWO] == "held"
    hand_in({f"{TWO}.py": solved(TWO)})
    assert scores_in(run)[TWO] == "6"


@pytest.mark.parametrize("declared", ["stwo", "Second@Example.org", "second", " SAMPLE-002 "])
def test_any_id_that_the_roster_gives_is_the_students_own(run, hand_in, declared):
    hand_in({f"{TWO}.py": solved(declared)}, ROSTER)
    assert scores_in(run)[TWO] == "6"


def test_a_group_may_use_any_members_id(run, hand_in):
    files = {"Team A_1_assignsubmission_file/lab.py": solved(TWO)}
    hand_in(files, ROSTER.replace(",\n", ",Team A\n"))
    assert scores_in(run) == {ONE: "6", TWO: "6"}


def test_an_id_matters_only_to_personal_answers(run, hand_in):
    files = {f"{ONE}.py": solved(ONE, ""), f"{TWO}.py": solved(ONE, exercises=["is_sorted"])}
    hand_in(files, ROSTER)
    assert scores_in(run) == {ONE: "6", TWO: "3"}


@pytest.mark.parametrize(
    ("second", "scores"),
    [
        (solved(TWO), ["6", "6"]),
        (solved(ONE), ["held", "held"]),
        (solved(TWO, ""), ["6", "held"]),
    ],
    ids=["its own", "claimed twice", "none"],
)
def test_with_no_school_ids_the_one_in_the_file_stands_unless_shared(run, hand_in, second, scores):
    hand_in({CANVAS["one"]: solved(ONE), CANVAS["two"]: second})
    assert list(scores_in(run).values()) == scores


@pytest.mark.parametrize(
    "wrong_file", [BLANK, "def bfs(problem):\n    return [problem.start]\n"], ids=["blank", "other"]
)
def test_a_file_with_no_answers_takes_no_grade_away(run, hand_in, wrong_file):
    hand_in({f"{ONE}.py": solved(ONE), f"{TWO}.py": wrong_file})
    hand_in({f"{ONE}.py": wrong_file})
    assert scores_in(run) == {ONE: "6", TWO: "held"}
    assert "holds no answers to this assignment, so attempt 1 counts" in report_of(run, ONE)
    assert result_of(run, TWO)["flags"] == ["no_answers"]


def test_a_library_that_the_grader_lacks_holds_the_grade_until_it_is_released(run, hand_in):
    needy = "\nimport absent\ndef is_sorted(values):\n    return absent.is_sorted(values)"
    hand_in({f"{ONE}.py": solved(ONE) + needy})
    row = grades_in(run)[ONE]
    assert (row["status"], row["score"], row["automatic_score"]) == ("held", "", "3")
    assert "It needs absent, and earns 3/8 without" in row["note"]
    assert "You import absent" in report_of(run, ONE)
    invoke("adjust", run, "release", "--all", "--only", "missing_package")
    assert scores_in(run) == {ONE: "3"}


def test_a_syntax_error_is_an_answer_and_opens_the_report(run, hand_in):
    hand_in({f"{ONE}.ipynb": notebook(ONE, ["def is_sorted(values)\n    return True"])})
    assert scores_in(run) == {ONE: "0"}
    opening = report_of(run, ONE).partition("See the details")[0]
    assert "Cell 2, line 1 def is_sorted(values) SyntaxError" in opening
    assert "No answer" not in opening


def test_where_the_best_attempt_counts_student_and_staff_see_the_same_hold(run, hand_in):
    def seen():
        return scores_in(run)[TWO], result_of(run, TWO)["grade"]["score"]

    hand_in({f"{TWO}.py": solved(TWO, exercises=["is_sorted"])}, ROSTER)
    invoke("adjust", run, "count", "best")
    hand_in({f"{TWO}.py": solved(ONE)})
    assert seen() == ("held", None)
    assert "Set aside, it leaves 3/8." in grades_in(run)[TWO]["note"]
    hand_in({f"{TWO}.py": solved(ONE, TWO)})
    assert seen() == ("3", 3)
