import pytest

from grader.classroom.roster import read_roster
from grader.classroom.run import shared_run
from tests.support.classroom import SOURCES, write_text, write_zip


@pytest.mark.parametrize(
    ("text", "sections"),
    [
        (
            "Student,ID,Section\nPoints Possible,,\nSample One,1, Lab  1\nSample Two,2,",
            ["Lab 1", ""],
        ),
        ("Matricule;Groupe de TD\n1;B\n2;Total\n1;A", ["A, B", "Total"]),
        ("Email address,Groups\na@example.org,Tuesday\nb@example.org,No groups", ["Tuesday", ""]),
    ],
)
def test_a_roster_gives_sections(tmp_path, text, sections):
    assert [each.section for each in read_roster(write_text(tmp_path / "r.csv", text))] == sections


def test_no_later_download_or_roster_erases_a_section(tmp_path, workers):
    def sections(names, roster):
        download = write_zip(tmp_path / "a.zip", dict.fromkeys(names, SOURCES[3]))
        listed = roster and write_text(tmp_path / "r.csv", roster)
        workers.batch(download, tmp_path / "run", listed)
        with shared_run(tmp_path / "run") as run:
            return {each.label: each.section for each in run.book.students.all()}

    roster = "Student ID,Section,Group\ns001,A,\ns002,B,\ns003,,Tuesday\ns004,,Team\n"
    first = sections(["s001.py", "s003.py", "Team.py"], roster)
    assert first == {"s001": "A", "s002": "B", "s003": "Tuesday", "s004": ""}
    assert sections(["s002.py"], "Student ID\ns001\ns002\ns003\n").items() >= {
        ("s001", "A"),
        ("s002", "B"),
    }
    assert sections(["s002.py"], "Student ID,Section\ns001,C\ns002,\n")["s001"] == "C"
