"""Reports go back through a model of Canvas's re-upload, made from reading its source."""

import ast
import io
import re
import zipfile
from collections import defaultdict
from dataclasses import dataclass

import nbformat
import pytest

from grader.classroom.gradebook.mistake_comments import mistakes_in
from grader.classroom.run import open_run
from grader.result import Location
from tests.lms.classes import notebook
from tests.support.classroom import SOURCES, invoke, report_of, words_of, write_text, write_zip


@dataclass
class Submission:
    """`files` has each attachment's name and content, by its id."""

    name: str
    user: str
    files: dict
    late: bool = False
    group: tuple = ()

    @property
    def anonymous_id(self):
        return f"a{self.user}"


def download(submissions, anonymous=False):
    files = {}
    for each in submissions:
        who = [f"anon_{each.anonymous_id}"] if anonymous else [each.name, each.user]
        prefix = "_".join([*who[:-1], *["LATE"] * each.late, who[-1]])
        files |= {f"{prefix}_{at}_{name}": text for at, (name, text) in each.files.items()}
    return files


def reupload(path, submissions):
    """What each user then finds in their comments: the name that it downloads as, and its bytes."""
    comments = defaultdict(list)
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            fields = [field for field in name.split("/")[-1].split("_") if field != "LATE"]
            if fields[0] == "anon":
                owners, wanted = [s for s in submissions if s.anonymous_id == fields[1]], fields[2]
            else:
                user, wanted = [field for field in fields if field.isdigit()][:2]
                owners = [s for s in submissions if s.user == user]
            assert owners and int(wanted) in owners[0].files, f"Canvas would ignore {name}"
            assert not fields[-1].startswith("link") and not name.startswith("._")
            shown_as = owners[0].files[int(wanted)][0]
            # The type that Canvas serves it as comes from our name, not from the student's.
            assert name.rpartition(".")[2] == shown_as.rpartition(".")[2].lower()
            for reader in owners[0].group or [owners[0].user]:
                comments[reader].append((shown_as, archive.read(name)))
    return comments


def opened(name, content):
    """The words that a student reads in the program that opens such a file."""
    match name.rpartition(".")[2].lower():
        case "ipynb":
            cells = nbformat.reads(content.decode(), 4)
            nbformat.validate(cells)
            assert {cell.cell_type for cell in cells.cells} == {"markdown"}
            return words_of("".join(cell.source for cell in cells.cells))
        case "py":
            assert not ast.parse(content).body
            return " ".join(re.sub("(?m)^#", "", content.decode()).split())
        case "zip":
            return words_of(zipfile.ZipFile(io.BytesIO(content)).read("report.html").decode())
        case "pdf":
            table = int(content.split()[-2])
            for number, at in enumerate(re.findall(rb"(\d{10}) 00000 n", content[table:]), 1):
                assert content[int(at) :].startswith(b"%d 0 obj" % number)
            lines = re.findall(r"<(\w*)> '", content.decode())
            return " ".join(bytes.fromhex(line).decode("cp1252") for line in lines)
    return " ".join(content.decode("utf-8-sig").split())


def zipped(name, text):
    return write_zip(io.BytesIO(), {name: text}).getvalue()


NOISY = "def biggest(values):\n    raise ValueError('<script>$a$\\n\\n[x](y)\\rimport os')\n"
CLASS = [
    Submission("onesample", "4001", {801: ("2026_7_lab_1.py", SOURCES[3])}),
    Submission("twosample", "4002", {802: ("Lab-1.IPYNB", notebook(SOURCES[1]))}, late=True),
    Submission("sample_3", "4003", {8003: ("my_link.py", NOISY)}),
    Submission("four", "4004", {804: ("a.png", "?"), 805: ("lab.ipynb", notebook(NOISY))}),
    Submission("five", "4005", {806: ("lab.zip", zipped("lab.py", SOURCES[2]))}),
    Submission("six", "4006", {807: ("lab.pdf", "%PDF-1.7")}),
    Submission("seven", "4007", {808: ("lab.ipynb.txt", notebook(SOURCES[3]))}),
    Submission("eight", "4008", {809: ("lab.docx", "PK")}),
]
ROSTER = "Full name,LMS id,Student ID\nAnon,4001,s1\nLink 2 Sample,4002,s2\nSample Ten,4010,s10\n"


@pytest.fixture
def hand_back(workers, tmp_path):
    def hand_back(submissions, *options):
        out = tmp_path / "back.zip"
        said = invoke("export", tmp_path / "run", "--to", "canvas-feedback", "--out", out, *options)
        comments = reupload(out, submissions)
        assert {len(each) for each in comments.values()} == {1}
        hand_back.files = {user: each[0] for user, each in comments.items()}
        return {user: opened(*each[0]) for user, each in comments.items()}, said

    def batch(files, roster=None, **options):
        hand_back.download = write_zip(tmp_path / "submissions.zip", files)
        roster = roster and write_text(tmp_path / "roster.csv", roster)
        workers.batch(hand_back.download, tmp_path / "run", roster, **options)
        return tmp_path / "run"

    hand_back.batch = batch
    return hand_back


def test_each_student_downloads_a_report_that_opens(hand_back):
    run = hand_back.batch(download(CLASS) | {"nine_4009_text.html": "<p>Soon</p>"}, ROSTER)
    invoke("adjust", run, "override", "s2", 2.5, "--reason", "Staff only")
    with open_run(run) as held:
        attempt, line = held.book.grade("4005").attempt, Location("lab.py", None, 2, "return")
        held.book.line_comments.save(attempt, "a" * 32, line, "Why zero?", by="marker")
        attempt = held.book.grade("4002").attempt
        held.book.line_comments.save(attempt, "b" * 32, line, "And if empty?", by="marker")
        held.book.mistake_comments.save(mistakes_in(attempt)[0], "", "See week 2.", by="marker")
    read, said = hand_back(CLASS)
    assert "Why zero?" in read["4005"] and "Why zero?" not in read["4002"]
    assert "And if empty?" in read["4002"] and "See week 2." in read["4002"]
    grades = {user: re.search(r"Grade:? ([\d.]+) / 3|$", text)[1] for user, text in read.items()}
    assert grades == {f"400{n}": g for n, g in enumerate(["3", "2.5", "0", "0", "2", None, "3"], 1)}
    assert "Your instructor set this grade." in read["4002"]
    assert "Staff only" not in read["4002"]
    assert "This is not a zero" in read["4006"]
    for user in ("4003", "4004"):
        assert "<script>$a$ [x](y)\\rimport os" in read[user]
    assert not re.search(rb"<script|\$", hand_back.files["4004"][1])
    assert "(4008): Canvas would name the report lab.docx" in said
    assert "(4009): they handed in text or a link" in said
    assert "Sample Ten (s10): nothing was handed in" in said


def test_it_tells_no_more_than_the_students_own_page(hand_back):
    run = hand_back.batch(download(CLASS[1:3]), lang="fr", disclosure="scores")
    read, _ = hand_back(CLASS)
    assert "Note : 1 / 3" in read["4002"]
    assert "ValueError" in (run / "staff/4003.html").read_text("utf-8")
    assert "ValueError" not in read["4003"] + report_of(run, "4003")


def test_an_anonymous_download_is_answered_anonymously(hand_back):
    hand_back.batch(download(CLASS[:2], anonymous=True))
    read, _ = hand_back(CLASS)
    assert ("Grade: 3 / 3" in read["4001"], "Grade: 1 / 3" in read["4002"]) == (True, True)


@pytest.mark.parametrize("one_by_one", [False, True])
def test_a_group_gets_one_report_and_no_members_own_grade(hand_back, one_by_one):
    names = {"4011": "ann", "4012": "bob"} if one_by_one else {"4011": "team_1"}
    work = {8110: ("lab.py", SOURCES[2])}
    team = [Submission(name, user, work, group=("4011", "4012")) for user, name in names.items()]
    roster = "Full name,LMS id,Group\nAnn,4011,Team 1\nBob,4012,Team 1\n"
    run = hand_back.batch(download([*team, CLASS[0]]), roster)
    read, _ = hand_back([*team, *CLASS])
    assert read["4011"] == read["4012"] and "Grade: 2 / 3" in read["4012"]
    invoke("adjust", run, "override", "Ann", 1, "--reason", "Did little")
    read, said = hand_back([*team, *CLASS])
    assert set(read) == {"4001"}
    assert said.count("their whole group would see it") == 2


def test_work_that_came_another_way_is_reported_where_canvas_has_a_file(hand_back):
    hand_back.batch(download(CLASS[:2]), ROSTER)
    hand_back.batch({"s2.py": SOURCES[3], "s10.py": SOURCES[3]})
    read, said = hand_back(CLASS)
    assert set(read) == {"4001", "4002"} and "Grade: 3 / 3" in read["4002"]
    assert "not the one in Canvas (1)\n  Link 2 Sample (s2): s2.py" in said
    assert "Sample Ten (s10): no file of theirs in Canvas is known" in said


def test_a_run_of_an_earlier_release_takes_the_ids_from_the_download(hand_back, tmp_path):
    run = hand_back.batch(download(CLASS[:2]))
    with open_run(run) as held:
        held.book.settings.remember("files in canvas", None)
    command = ("export", run, "--to", "canvas-feedback", "--out", tmp_path / "back.zip")
    assert "submissions.zip, with --template" in invoke(*command, fails=True)
    other = write_zip(tmp_path / "lab2.zip", {"onesample_4001_901_lab2.py": "x = 1"})
    assert "this assignment's download?" in invoke(*command, "--template", other, fails=True)

    now = [CLASS[0], Submission("twosample", "4002", {902: ("again.py", SOURCES[3])})]
    read, said = hand_back(now, "--template", write_zip(tmp_path / "now.zip", download(now)))
    assert "Grade: 3 / 3" in read["4001"]
    assert "Canvas holds work that is not graded yet" in said
