import zipfile

import pytest
from openpyxl import Workbook

from tests.support.classroom import SOURCES, invoke, read_rows, write_text, write_zip

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (9071),Final Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"One, Sample",4001,007,one,A,,
"Two, Sample",4002,008,two,A,,
"Three, Sample",4003,009,three,A,,
"Student, Test",4999,,,A,,
"""
FILLED = ["Manual Posting", "10.00", "10", "3.33", "", ""]
WORK = {
    "onesample_4001_801_lab.py": SOURCES[3],
    "twosample_4002_802_lab.py": SOURCES[1],
    "threesample_4003_803_lab.pdf": "%PDF-1.7",
}


def graded(workers, folder, files, roster=None):
    roster = roster and write_text(folder / "roster.csv", roster)
    workers.batch(write_zip(folder / "download.zip", files), folder / "run", roster)
    return folder / "run"


@pytest.fixture(scope="module")
def run(workers, tmp_path_factory):
    return graded(workers, tmp_path_factory.mktemp("canvas"), WORK, CANVAS)


@pytest.fixture
def export(run, tmp_path):
    def export(lms, template=None, *options, run=run, fails=False):
        if isinstance(template, str):
            template = write_text(tmp_path / "template.csv", template)
        options += ("--template", template) if template else ()
        export.out = tmp_path / ("out.zip" if lms.endswith("feedback") else "out.csv")
        said = invoke("export", run, "--to", lms, "--out", export.out, *options, fails=fails)
        assert export.out.exists() != fails
        return said

    export.out = tmp_path / "out.csv"
    export.column = lambda index, *form: [row[index] for row in read_rows(export.out, *form)[1:]]
    return export


def test_only_the_grades_change(export):
    said = export("canvas", CANVAS)
    expected = CANVAS.replace("one,A,", "one,A,10").replace("two,A,", "two,A,3.33")
    assert export.out.read_bytes() == expected.encode()
    assert "Three, Sample (009): unreadable" in said


def test_a_french_spreadsheets_form_is_kept(export, tmp_path):
    text = "Student;ID;Section;Devoir à rendre (9071)\r\nPoints Possible;;;10,00\r\nDé;4002;A;\r\n"
    export("canvas", write_text(tmp_path / "t.csv", text, "cp1252"))
    assert export.out.read_bytes() == text.replace("A;", "A;3,33").encode("cp1252")


def test_what_an_lms_would_choke_on_is_dropped(export):
    export("canvas", "Grades, spring\n\n" + CANVAS.replace("one,A,,", "one,A\n"))
    assert export.column(5) == FILLED
    assert set(map(len, read_rows(export.out))) == {7}


def test_a_workbook_is_a_template_too(export, tmp_path):
    book = Workbook()
    for row in read_rows(write_text(tmp_path / "t.csv", CANVAS)):
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    export("canvas", tmp_path / "t.xlsx")
    assert export.column(5) == FILLED


def test_grades_already_there_are_kept_or_reported(export):
    template = CANVAS.replace("one,A,", "one,A,4").replace("two,A,", "two,A,EX")
    said = export("canvas", template.replace("three,A,", "three,A,7"))
    assert export.column(5)[2:5] == ["10", "EX", "7"]
    assert "4 -> 10" in said
    assert "the file's 7 stays" in said


def test_a_student_in_two_sections_gets_both_rows(export):
    export("canvas", CANVAS + '"One, Sample",4001,007,one,B,,\n')
    assert export.column(5) == [*FILLED, "10"]


SEVERAL = "Student,ID,Section,A* (1),A (2),Lab (3),Lab (4)\nPoints Possible,,,1,2,3,4\nS,4001,,,,,"


@pytest.mark.parametrize(("name", "index"), [("A*", 3), ("a", 4), ("3", 5), ("Lab (4)", 6)])
def test_a_column_is_picked_by_name(export, name, index):
    export("canvas", SEVERAL, "--column", name)
    filled = {at: cell for at, cell in enumerate(read_rows(export.out)[2]) if cell and at > 2}
    assert filled == {index: str(index - 2)}


@pytest.mark.parametrize(
    ("lms", "template", "options", "cause"),
    [
        ("canvas", SEVERAL, [], "several grade columns. Name one with --column:\n  A* (1)"),
        ("canvas", SEVERAL, ["--column", "Lab"], "--column:\n  Lab (3)\n  Lab (4)"),
        ("canvas", CANVAS, ["--column", "Lab 2"], "no column “Lab 2”"),
        ("canvas", CANVAS.replace("10.00", ""), [], "--points"),
        ("canvas", CANVAS.replace("10.00", "0"), [], "--points"),
        ("canvas", CANVAS.replace("10.00", '"1,000"'), [], "gives “1,000” as the maximum"),
        ("canvas", CANVAS, ["--points", "nan"], "above 0"),
        ("canvas", "Student,ID,Section,L (1)\nPoints Possible,,,5\nOther,5,A,", [], "No row"),
        ("canvas", "", [], "no row of column titles"),
        ("blackboard", CANVAS, [], "Did you mean --to canvas?"),
        ("brightspace", "Username,Lab Points Grade\n#one,", [], "--points"),
        ("moodle", None, [], "--template"),
        ("moodle-feedback", None, [], "--template"),
    ],
)
def test_a_doubt_writes_nothing(export, lms, template, options, cause):
    assert cause in export(lms, template, *options, fails=True)


def test_no_input_is_written_over(run, tmp_path):
    template = write_text(tmp_path / "t.csv", CANVAS)
    for out in (template, run / "gradebook.sqlite", run / "grades.csv"):
        before = out.read_bytes()
        invoke("export", run, "--to", "canvas", "--template", template, "--out", out, fails=True)
        assert out.read_bytes() == before


@pytest.mark.parametrize(
    ("lms", "titles", "row"),
    [
        ("canvas", "Student|ID|SIS User ID|SIS Login ID|Section|L", "Two, Sample|4002|008|two||2"),
        ("blackboard", "Username|L [Total Pts: 6]", "two|2"),
        (
            "brightspace",
            "OrgDefinedId|Username|L Points Grade|End-of-Line Indicator",
            "008|two|2|#",
        ),
    ],
)
def test_a_file_is_made_without_a_template(export, lms, titles, row):
    export(lms, None, "--column", "L", "--points", 6)
    rows = read_rows(export.out, encoding="utf-8")
    assert (rows[0], rows[-2]) == (titles.split("|"), row.split("|"))


def test_plain_csv_alone_or_in_a_sheet_of_ones_own(export):
    export("csv", None, "--points", 100)
    assert (export.column(3), export.column(-1)) == (["3", "1", ""], ["100", "33.33", ""])
    export("csv", "Matricule;Programme\n8;Maths\n7;Info\n", "--column", "TP 1 / 20")
    assert export.out.read_text() == "Matricule;Programme;TP 1 / 20\n8;Maths;6,67\n7;Info;20\n"


def test_rounding_stays_under_the_maximum(export):
    export("canvas", CANVAS, "--points", 0.999)
    assert export.column(5)[2] == "0.999"


WORKSHEET = """Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed,Online text
Participant 37,Sample One,Blue,,10.00,Yes,=1+1
Participant 38,Sample Two,Team Red,,10.00,Yes,-
Participant 39,Sample_Three,Team Red,,10.00,No,
"""
TEAM = {"Team Red_37_assignsubmission_file/lab.py": SOURCES[3]}


@pytest.mark.parametrize("roster", [None, WORKSHEET])
def test_a_groups_grade_goes_to_its_members(export, workers, tmp_path, roster):
    said = export("moodle", WORKSHEET, run=graded(workers, tmp_path, TEAM, roster))
    assert export.column(3) == ["", "10", "10"]
    assert export.column(6) == ["'=1+1", "-", ""]
    assert "Locked in Moodle" in said


def test_a_groups_number_is_not_taken_for_a_participants(export, workers, tmp_path):
    files = TEAM | {"Sample Two_38_assignsubmission_file/lab.py": SOURCES[0]}
    without_groups = WORKSHEET.replace("Team Red", "")
    said = export("moodle", without_groups, run=graded(workers, tmp_path, files))
    assert export.column(3) == ["", "0", ""]
    assert "Team Red (37): 3/3" in said


def test_moodle_gets_a_worksheet_and_the_reports(export, workers, tmp_path):
    run = graded(workers, tmp_path, TEAM, WORKSHEET)
    invoke("adjust", run, "override", "Sample Two", 1.5, "--reason", "Staff only")
    export("moodle", run=run)
    assert read_rows(export.out)[2] == ["Participant 38", "Sample Two", "1.5", "3", "-"]
    export("moodle-feedback", run=run)
    with zipfile.ZipFile(export.out) as archive:
        assert archive.namelist() == [
            "Sample Two_38_assignsubmission_file_/report.html",
            "Sample Two_38_assignsubmission_file_/grade.txt",
            "Sample Three_39_assignsubmission_file_/report.html",
        ]
        told = archive.read(archive.namelist()[1]).decode()
    assert "Grade: 1.5 / 3" in told
    assert "Staff only" not in told


def test_an_excused_student_is_ex_in_canvas(export, workers, tmp_path):
    run = graded(workers, tmp_path, WORK)
    invoke("adjust", run, "excuse", "4002", "--reason", "Ill")
    export("canvas", CANVAS, run=run)
    assert export.column(5)[2:5] == ["10", "EX", ""]


def test_a_zip_is_not_written_under_the_name_of_a_sheet(export):
    assert "end --out in .zip" in export("reports", fails=True)
