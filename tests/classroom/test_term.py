"""`grader term`, as an instructor runs it."""

import re
import shlex
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

from grader.classroom.gradebook import Student, decisions
from grader.classroom.run import Settings
from tests.support.classroom import SOURCES, invoke, read_rows, write_text, write_zip
from tests.support.term import Work, store_run

GUIDE = (Path(__file__).parents[2] / "docs/term.md").read_text("utf-8")
RUNS = ["hw1", "hw2", "hw3", "exam"]
NAMES = {
    "sample-1": "Zoé Émile",
    "sample-2": "=1+1",
    "sample-3": "Alex Roy",
    "sample-4": "Alex Roy",
}
TOTAL = "total (out of 100)"


def table_in_guide(first_title):
    table = re.search(rf"^\| {first_title} \|.*?\n\n", GUIDE, re.MULTILINE | re.DOTALL)[0]
    titles, _, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]] for line in table.strip().splitlines()
    )
    return [dict(zip(titles, row)) for row in rows]


def work_in(cell):
    if cell == "held":
        return [Work(30, flags=("other_edition",))]
    numbers = [*map(float, re.findall(r"\d+", cell))]
    return [Work(*numbers)] if numbers else []


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    """The runs of the guide's example, made from its table."""
    folder, rows = tmp_path_factory.mktemp("term"), table_in_guide("Student")
    for title in [*rows[0]][1:]:
        name, maximum = title.split(", out of ")
        cells = {row["Student"]: row[title] for row in rows}

        def excuse(book, cells=cells):
            for key in (key for key in cells if cells[key] == "excused"):
                decisions.override(book, key, None, reason="Ill", by="staff")

        work = [(Student(key, NAMES[key], key), work_in(cells[key])) for key in cells]
        store_run(folder / name, float(maximum), work, then=excuse)
    return folder


@pytest.fixture(autouse=True)
def here(example, monkeypatch):
    monkeypatch.chdir(example)
    yield
    for path in [*example.glob("*.csv"), *example.glob("*.xlsx")]:
        path.unlink()


def sheet():
    titles, *rows = read_rows(Path("term.csv"))
    return {row[0]: dict(zip(titles, row)) for row in rows}


def term(*arguments, fails=False):
    printed = invoke("term", "--out", "term.csv", *arguments, fails=fails)
    assert Path("term.csv").exists() != fails
    return printed


def test_the_guides_example_is_what_the_command_writes_and_no_run_changes():
    write_text(Path("bonus.csv"), re.search(r"```csv\n(.*?)```", GUIDE, re.DOTALL)[1])
    command = re.search(r"\$ grader (term hw1 hw2 hw3 exam .*?)```", GUIDE, re.DOTALL)[1]
    before = {path: path.read_bytes() for path in Path().glob("*/*")}
    printed = invoke(*shlex.split(command.replace("\\\n", "")))
    assert {path: path.read_bytes() for path in Path().glob("*/*")} == before

    rows = sheet()
    for expected in table_in_guide("student"):
        assert expected.items() <= rows[expected["student"]].items()
    assert rows["sample-2"]["hw3 (out of 40, in hw*)"] == "35"
    assert rows["sample-2"]["name"] == "'=1+1"
    assert rows["sample-3"]["note"] == "Missing, so zero: hw2 (dropped)."
    assert "exam: held (other personal questions)" in rows["sample-4"]["note"]
    assert "Alex Roy (sample-3): hw2 (dropped)" in printed
    assert "Alex Roy (sample-4): exam: held" in printed


def test_with_no_option_points_add_up_and_a_workbook_holds_numbers():
    invoke("term", *RUNS, "--out", "term.xlsx", "--points-so-far")
    titles, *rows = load_workbook("term.xlsx").worksheets[0].iter_rows()
    cells = {row[0].value: {title.value: cell for title, cell in zip(titles, row)} for row in rows}
    totals = {key: (row[TOTAL].value, row["status"].value) for key, row in cells.items()}
    assert totals["sample-1"] == (71.82, "final")
    assert totals["sample-3"] == (65, "final")
    assert totals["sample-4"] == (88.33, "so far")
    assert cells["sample-2"]["name"].data_type == "s"


def test_one_student_gets_extra_slip_days():
    term("hw1", "hw2", "hw3", "--slip-days", "1", "--extra-slip-days", "sample-2=5")
    rows = sheet()
    assert (rows["sample-2"][TOTAL], rows["sample-2"]["slip days left"]) == ("81.67", "1")
    assert rows["sample-1"]["slip days left"] == "1"


def test_a_bonus_sheet_is_read_as_it_was_saved():
    text = "Bonus du trimestre\r\n\r\nNom;Points bonus;Motif\r\nEMILE Zoe;2,5;\r\nParti;;\r\n"
    write_text(Path("bonus.csv"), f"{text}Total;2,5;\r\n", "cp1252")
    term("hw1", "--bonus", "bonus.csv")
    assert sheet()["sample-1"][TOTAL] == "102.5"

    write_text(Path("bonus.csv"), "Student,Bonus (max 5),Bonus reason\nsample-1,3 pts,Helped\n")
    term("hw1", "--bonus", "bonus.csv")
    assert sheet()["sample-1"][TOTAL] == "103"

    book = Workbook()
    book.active.append(["Student ID", "Bonus (%)"])
    book.active.append(["SAMPLE-1", 0.02])
    book.active["B2"].number_format = "0%"
    book.save("bonus.xlsx")
    term("hw1", "--bonus", "bonus.xlsx")
    assert sheet()["sample-1"][TOTAL] == "102"


def test_a_bonus_sheet_is_refused_by_row():
    rows = {
        "sample-9,Zoé Émile,1": "no student 'sample-9'",
        ",Alex Roy,1": "Several students",
        "sample-3,,two": "“two” is not a number",
        "sample-4,,-1": "“-1” is not a number",
        ",,3": "a bonus, but no student",
        "sample-2,,1,Helped": None,
        "SAMPLE-2,,1": "in row 7 too",
        "sample-1,Alex Roy,1": "sample-1 is Zoé Émile, not Alex Roy",
        "sample-4,,1,5": "if the bonus is 1,5, write it with a point",
    }
    write_text(Path("bonus.csv"), "\n".join(["Student ID,Name,Bonus,Reason", *rows]))
    printed = term("hw1", "--bonus", "bonus.csv", fails=True)
    said = dict(re.findall(r"row (\d+): (.*)", printed))
    expected = {str(row): problem for row, problem in enumerate(rows.values(), 2) if problem}
    assert said.keys() == expected.keys()
    assert all(expected[row] in said[row] for row in expected), said


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--weight hw1=2", "These have none: hw2"),
        ("--weight hw9=2", "“hw9” is none of the runs given: hw1, hw2"),
        ("--weight hw*=2 --weight hw1=1", "twice for hw1"),
        ("--weight hw*=nan", "a number above 0"),
        ("--drop-lowest 2", "one must be kept"),
        ("exam --weight hw*=1 --weight exam=1 --drop-lowest 1", '--drop-lowest "hw*=1"'),
        ("--slip-days 1.5", "a whole number"),
        ("--extra-slip-days nobody=1", "no student 'nobody'"),
        ("--extra-credit *=1", "Every run is extra credit"),
        ("./hw1/", "given twice"),
        ("nowhere", "has no gradebook.sqlite"),
        ("lab*", "fits no folder"),
        ("--out exam/grades.csv", "a run's own files"),
        ("--out hw1/gradebook.sqlite", ".csv or .xlsx"),
        ("--roster list.csv --out ./list.csv", "an input"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(arguments, message):
    write_text(Path("list.csv"), "Student ID\nsample-1\n")
    assert message in term("hw1", "hw2", *arguments.split(), fails=True)


def test_a_star_finds_the_runs_and_a_name_is_found_however_its_accent_is_kept(tmp_path):
    folder = tmp_path / "Term [1]"
    folder.mkdir()
    for number, score, section in ((10, 10, "B"), (9, 5, "A")):
        lukasz = Student("s1", "Łukasz Nowak", "s1", section=section)
        work = [(lukasz, [Work(score)]), (Student("s2", "Zoé Roy", "s2"), [Work(1)])]
        store_run(folder / f"e\u0301tude {number}", 10, work)
    write_text(folder / "e\u0301tude 9.zip", "The download, which is no run.")
    term(folder / "*tude*", "--weight", "\xe9tude 9=3", "--weight", "\xe9tude 10=1")
    rows = [(key, row["section"], row[TOTAL]) for key, row in sheet().items()]
    assert rows == [("s1", "B", "62.5"), ("s2", "", "10")]


def test_written_questions_that_an_export_left_out_are_pointed_out(tmp_path):
    def leave_out(book):
        decisions.count_written(book, False, by="staff")

    run = store_run(tmp_path / "essay", 10, [(Student("s1", "", "s1"), [Work(5)])], then=leave_out)
    assert "with its written questions left out" in term(run)


def test_an_unfinished_run_is_refused(tmp_path):
    def interrupt(book):
        book.settings.remember("run", Settings())

    store_run(tmp_path / "cut", 10, [], then=interrupt)
    assert "interrupted" in term("hw1", tmp_path / "cut", fails=True)


def test_graded_runs_with_and_without_a_roster_are_combined(tmp_path, workers):
    roster = "Student,ID,SIS User ID,Section\nZoé Émile,71,s101,A\nSam Lee,72,s102,A\n"
    canvas = {"emilezoe_71_1_work.py": SOURCES[3], "leesam_72_2_work.py": SOURCES[1]}
    workers.batch(write_zip(tmp_path / "1.zip", canvas), tmp_path / "lab1")
    workers.batch(write_zip(tmp_path / "2.zip", {"s101.py": SOURCES[3]}), tmp_path / "lab2")
    runs = [tmp_path / "lab1", tmp_path / "lab2"]
    term(*runs)
    assert {row["status"] for row in sheet().values()} == {"undecided"}
    term(*runs, "--roster", write_text(tmp_path / "roster.csv", roster))
    assert {key: row[TOTAL] for key, row in sheet().items()} == {"s101": "50", "s102": "8.33"}
