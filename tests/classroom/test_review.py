import pytest
from openpyxl import load_workbook

from grader.classroom.gradebook import marks
from grader.classroom.run import shared_run
from grader.classroom.sheets import TextFormat, to_csv
from tests.support.classroom import SOURCES, grades_in, invoke, read_rows, write_zip

WORK = {
    "s001.py": SOURCES[3] + "why = '=1+1, in one pass'",
    "s002.py": SOURCES[1] + "why = 'Quadratic.\\x07'",
    "s003.py": SOURCES[3],
}


@pytest.fixture
def run(tmp_path, workers):
    workers.batch(write_zip(tmp_path / "a.zip", WORK), tmp_path / "run")
    return tmp_path / "run"


def standings(run):
    return [f"{row['score']}/{row['max_score']}" for row in grades_in(run).values()]


def marked(run, *given, options=()):
    """A sheet with these points and comments, sorted anew and saved by a French spreadsheet."""
    path = run.parent / "sheet.csv"
    path.unlink(missing_ok=True)
    invoke("review", run, "--out", path, *options)
    titles, *rows = read_rows(path)
    for row, mark in zip(rows, given):
        row[4:7] = mark
    path.write_bytes(to_csv([titles, *reversed(rows)], TextFormat(";", "cp1252", bom=False)))
    return path


def test_a_workbook_goes_out_and_comes_back(run, tmp_path):
    assert "biggest.why: 2 to mark" in invoke("review", run, "--out", tmp_path / "sheet.xlsx")
    book = load_workbook(tmp_path / "sheet.xlsx")
    sheet = book.active
    assert sheet["C2"].value == "How fast?\n1. Linear. (0 to 2)\n2. Why. (0 to 1)"
    assert (sheet["D2"].value, sheet["D2"].data_type) == ("=1+1, in one pass", "s")
    sheet["E2"], sheet["F2"], sheet["G2"] = 1.5, 0, "Say why."
    book.save(tmp_path / "sheet.xlsx")

    said = invoke("review", run, "--marks", tmp_path / "sheet.xlsx", "--by", "marker")
    assert "Marks recorded: 1." in said
    assert "biggest.why: 1 to mark" in said
    assert standings(run) == ["4.5/6", "1/6", "3/6"]
    told = (run / "reports/s001/grade.txt").read_text("utf-8")
    assert ", written answer: 1.5 / 3" in told and "\n    Say why." in told
    assert "on why" not in told
    assert "marker | s001 | mark biggest.why: 1.5 + 0 of 3" in invoke("adjust", run, "log")
    assert "recorded: 0." in invoke("review", run, "--marks", tmp_path / "sheet.xlsx")


def test_marks_survive_a_regrade_and_can_be_changed(run, workers):
    sheet = marked(run, ["2", "0,5", "- Très bien"], ["0", "0", ""])
    assert "'=1+1" in sheet.read_text("cp1252")
    invoke("review", run, "--marks", sheet)
    assert workers.batch(run.parent / "a.zip", run, everything=True) == 3
    assert standings(run) == ["5.5/6", "1/6", "3/6"]
    assert "recorded: 0." in invoke("review", run, "--marks", marked(run, options=["--all"]))
    again = marked(run, ["1", "1", ""], options=["--all", "--question", "why"])
    assert "s001, biggest.why: 2.5 -> 2" in invoke("review", run, "--marks", again)


def test_a_mark_for_a_text_that_has_changed_is_set_aside(run, workers):
    sheet = marked(run, ["2", "1", ""], ["1", "1", ""])
    workers.batch(write_zip(run.parent / "b.zip", {"s001.py": SOURCES[3] + "why = 'New.'"}), run)
    assert "sheet was made (1)\n  s001" in invoke("review", run, "--marks", sheet)
    assert standings(run) == ["3/6", "3/6", "3/6"]


@pytest.mark.parametrize(
    ("mark", "cause"),
    [
        (["3", "1", ""], "between 0 and 2, not 3"),
        (["1/2", "1", ""], "“1/2”, which is not a number"),
        (["2", "", ""], "“points 2” is empty"),
        (["", "", "Good"], "“points 1” is empty"),
    ],
)
def test_one_wrong_row_records_nothing(run, mark, cause):
    said = invoke("review", run, "--marks", marked(run, mark, ["1", "1", ""]), fails=True)
    assert "row 3: " in said
    assert cause in said
    assert "2 to mark" in invoke("review", run)


def test_a_sheet_is_never_written_over(run):
    sheet = marked(run, ["2", "1", ""])
    assert "may hold marks" in invoke("review", run, "--out", sheet, fails=True)
    assert "There are: biggest.why" in invoke("review", run, "--question", "how", fails=True)


@pytest.mark.parametrize("is_old", [False, True])
def test_a_sheet_replaces_no_mark_that_it_did_not_show(run, is_old):
    sheet = marked(run, ["2", "1", ""], ["1", "1", ""])
    if is_old:
        sheet.write_bytes(sheet.read_bytes().replace(b"-none", b""))
    colleague_gives(run, "s001", [0, 0])
    said = invoke("review", run, "--marks", sheet)
    assert "s001, biggest.why: Ada gave 0 (“No.”), and the sheet has 3" in said
    assert standings(run) == ["3/6", "3/6", "3/6"]
    assert "0 -> 3" in invoke("review", run, "--marks", sheet, "--replace")

    # The same file can be corrected, and a row left as it was undoes nobody's correction.
    colleague_gives(run, "s001", [1, 0])
    sheet.write_bytes(sheet.read_bytes().replace(b";1;1;", b";0;1;"))
    assert "Not recorded" not in invoke("review", run, "--marks", sheet, "--replace")
    assert standings(run) == ["4/6", "2/6", "3/6"]


def colleague_gives(run, student, points):
    with shared_run(run) as opened:
        marks.mark(opened.book, student, "biggest", "why", points, "No.", by="Ada")
