import zipfile

import pytest
from openpyxl import Workbook
from openpyxl.styles import PatternFill

from grader.classroom.people import Person, match
from grader.classroom.roster import is_title, read_roster
from grader.classroom.sheets import read_sheet
from grader.errors import GraderError
from tests.support.classroom import write_text

CLASS = [Person("Échantillon Un", {"student": "007"}), Person("Sample Two", {"student": "120"})]
CLEAN = "Student ID,Full name\n007,Échantillon Un\n120,Sample Two\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN, "utf-8-sig"),
        (CLEAN.replace(",", ";").replace("\n", "\r\n"), "cp1252"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        (CLEAN.replace("\n", "\r"), "utf-8"),
        ("sep=;\n" + CLEAN.replace(",", ";"), "utf-8"),
        ("Class list, spring\n\n" + CLEAN + ",\n\nTotal,2\n", "utf-8"),
        (CLEAN + "-----,-----\nPoints\xa0Possible,\n", "utf-8"),
        (CLEAN + CLEAN, "utf-8"),
        (CLEAN.replace("007", '"=""007"""').replace("120", "120.0"), "utf-8"),
        (CLEAN.replace(",", " , "), "utf-8"),
        ("Nom;Prénom;N° étudiant\nUn;Échantillon;007\nTwo;Sample;120", "utf-8"),
    ],
)
def test_a_roster_reads_alike_however_it_was_saved(tmp_path, text, encoding):
    assert read_roster(write_text(tmp_path / "roster.csv", text, encoding)) == CLASS


def test_a_workbook_keeps_the_zeros_that_it_shows(tmp_path):
    book = Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (["Liste"], ["Matricule", "Nom complet"], [7, CLASS[0].name], [120, CLASS[1].name]):
        sheet.append(row)
    sheet["A3"].number_format = "000"
    book.save(tmp_path / "roster.xlsx")
    assert read_roster(tmp_path / "roster.xlsx") == CLASS


def workbook_with(path, **far_cells):
    book = Workbook()
    for row in CLEAN.splitlines():
        book.active.append(row.split(","))
    for place, value in far_cells.items():
        book.active[place] = value
        book.active[place].fill = PatternFill("solid", fgColor="FFFF00")
    book.save(path)
    return path


def test_coloured_cells_far_from_the_table_are_passed_over(tmp_path):
    # With A1048576, a relapse would take all the machine's memory.
    path = workbook_with(tmp_path / "roster.xlsx", XFD1=None, A2000=None)
    assert read_sheet(path, is_title, "").rows == [row.split(",") for row in CLEAN.splitlines()]


def test_a_value_far_from_the_table_keeps_its_row_and_widens_no_blank_one(tmp_path):
    path = workbook_with(tmp_path / "roster.xlsx", XFD1="Notes", A2000="009")
    sheet = read_sheet(path, is_title, "")
    assert [index for index, _ in sheet.records()] == [1, 2, 1999]
    assert sum(map(len, sheet.rows)) == 4 * 2**14


def test_a_table_that_would_be_padded_to_millions_of_cells_is_refused(tmp_path):
    students = {f"A{row}": str(row) for row in range(4, 400)}
    book = workbook_with(tmp_path / "roster.xlsx", XFD1="Notes", **students)
    wide = "Student ID" + "," * 2**14 + "Notes\n" + "\n".join(students.values())
    for path in (book, write_text(tmp_path / "roster.csv", wide)):
        with pytest.raises(GraderError, match="too many cells"):
            read_roster(path)


def test_a_workbook_is_measured_unpacked(tmp_path):
    path = workbook_with(tmp_path / "roster.xlsx")
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(50 * 2**20))
    with pytest.raises(GraderError, match="over 50 MB"):
        read_roster(path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no row of column titles"),
        ("007,Sample One\n", "no row of column titles"),
        ("Student ID,Name\n", "lists no student"),
        (CLEAN + "007,Sample Three\n", "row 4: 007 is also in row 2"),
        (CLEAN + "1.2E+11,Sample Three\n", "rounded by a spreadsheet"),
        (CLEAN + "9,Three, Sample\n", "more cells"),
        (CLEAN + '9,"Sample\n10,Sample Four\n', "never closed"),
        ("Email,Email\na@example.org,b@example.org\n", "two columns"),
        ("PK\x03\x04", "cannot be read as xlsx"),
    ],
)
def test_a_doubtful_roster_is_refused_with_the_cause(tmp_path, text, cause):
    with pytest.raises(GraderError, match=cause):
        read_roster(write_text(tmp_path / "roster.csv", text))


@pytest.mark.parametrize(
    ("person", "index"),
    [
        (Person(ids={"any": "7"}), 0),
        (Person(ids={"any": "０ ０７"}), 0),
        (Person("unechantillon", {"lms": "120"}), 0),
        (Person("Two, Sample"), 1),
        (Person("Sample Twin"), None),
        (Person("Sample Twin", {"declared": "302"}), 3),
        (Person("Someone Else", {"declared": "302"}), None),
    ],
)
def test_people_are_matched_only_where_it_is_sure(person, index):
    twins = [Person("Sample Twin", {"student": each}) for each in ("301", "302")]
    assert match([person], CLASS + twins).pairs.get(0) == index


def test_a_name_is_not_taken_for_the_username_that_runs_it_together():
    twins = [
        Person("Sample Twin", {"student": "301", "username": "sampletwin"}),
        Person("Sample Twin", {"student": "302", "username": "sampletwin2"}),
    ]
    assert match([Person(ids={"any": "Sample Twin"})], twins).pairs == {}
    assert match([Person(ids={"any": "Sample Twin", "declared": "302"})], twins).pairs == {0: 1}


def test_an_id_with_a_letter_may_lose_its_leading_zero_too():
    roster = [Person("Sample One", {"student": "0123456A"})]
    assert match([Person(ids={"any": "123456a"})], roster).pairs == {0: 0}
