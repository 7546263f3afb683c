import json
from datetime import datetime, timezone

import pytest

from grader.errors import GraderError
from grader.lms.downloads import open_download
from tests.support.classroom import write_zip


@pytest.fixture
def read(tmp_path):
    def read(*names, contents=(), **options):
        path = write_zip(tmp_path / "download.zip", dict.fromkeys(names, "x") | dict(contents))
        with open_download(path, **options) as download:
            return download

    return read


def attempts(download):
    return {each.key: [sorted(one.files) for one in each.attempts] for each in download.senders}


@pytest.mark.parametrize(
    ("source", "name", "key"),
    [
        ("canvas", "onesample_4021_88310_lab.py", "4021"),
        ("canvas", "team_1_LATE_4021_88310_lab.py", "4021"),
        ("canvas", "team_1_4021_88310_lab.py", "4021"),
        ("canvas", "LATE_anon_x7Kq2_88310_lab.py", "anon_x7Kq2"),
        ("moodle", "Sample One_5512_assignsubmission_file/lab.py", "5512"),
        ("moodle", "Sample One_5512_assignsubmission_file_/lab.py", "5512"),
        ("moodle", "Sample One_5512_assignsubmission_file_lab.py", "5512"),
        ("blackboard", "Lab 1_sone_attempt_2026-03-04-17-05-09_lab.py", "sone"),
        ("blackboard", "TP_1_sone_tentative_2026-03-04-17-05-09_lab.py", "sone"),
        ("brightspace", "30117-52004 - Sample - One - Mar 4, 2026 505 PM/lab.py", "30117"),
        ("brightspace", "30117-52004 - Sample One - 4 mars 2026 17:05 - lab.py", "30117"),
        ("nbgrader", "submitted/s1/lab1/lab.py", "s1"),
        ("plain", "s1/lab.py", "s1"),
    ],
)
@pytest.mark.parametrize("wrapper", ["", "submissions/"])
def test_each_layout_is_recognised(read, source, name, key, wrapper):
    download = read(wrapper + name, "__MACOSX/._lab.py", f"{wrapper}.DS_Store")
    assert (download.source, attempts(download)) == (source, {key: [["lab.py"]]})
    assert download.strays == []


def test_files_that_match_nobody_are_listed(read):
    download = read("a_4001_801_lab.py", "b_4002_802_lab.py", "notes.txt", "lab.py")
    assert download.strays == ["lab.py", "notes.txt"]


def test_a_canvas_file_handed_in_again_is_a_later_attempt(read):
    download = read("a_4001_999_lab.py", "a_LATE_4001_1000_lab-1.py")
    assert attempts(download) == {"4001": [["lab.py"], ["lab.py"]]}
    assert [each.late for each in download.senders[0].attempts] == [False, True]


def test_brightspace_attempts_are_in_order_of_time(read):
    times = ["Apr 1, 2026 1205 AM", "Mar 4, 2026 1005 PM", "Mar 4, 2026 905 AM"]
    download = read("index.html", *(f"1-2 - Sample - {time}/lab.py" for time in times))
    read_times = [f"{each.submitted_at:%m-%d %H:%M}" for each in download.senders[0].attempts]
    assert (read_times, download.strays) == (["03-04 09:05", "03-04 22:05", "04-01 00:05"], [])


def test_blackboards_receipt_gives_the_real_names(read):
    head = "Lab_1_s_one_attempt_2026-03-04-17-05-09"
    receipt = (
        "Name: Sample One (s_one)\nFiles:\n"
        f"\tOriginal filename: été.py\n\tFilename: {head}_c3a9t.py\n"
    )
    download = read(f"{head}_c3a9t.py", contents={f"{head}.txt": receipt})
    assert attempts(download) == {"s_one": [["été.py"]]}
    assert download.senders[0].person.name == "Sample One"


def test_a_gradescope_group_gives_each_member_the_work(read):
    members = [{":name": f"Sample {n}", ":sid": f"00{n}", ":email": ""} for n in (1, 2)]
    entry = {":submitters": members, ":created_at": "2026-03-04 17:05:09.120000000 Z"}
    metadata = {"submission_metadata.yml": json.dumps({"submission_5": entry})}
    download = read("submission_5/lab.py", "submission_6/lab.py", contents=metadata)
    assert attempts(download) == {"001": [["lab.py"]], "002": [["lab.py"]]}
    assert download.strays == ["submission_6/lab.py"]
    time = download.senders[0].attempts[0].submitted_at
    assert time == datetime(2026, 3, 4, 17, 5, 9, tzinfo=timezone.utc)


def test_nbgrader_asks_which_assignment(read):
    names = ["submitted/s1/lab1/a.py", "submitted/s1/lab2/b.py"]
    with pytest.raises(GraderError, match=r"--folder NAME \(lab1, lab2\)"):
        read(*names)
    assert attempts(read(*names, folder="lab2")) == {"s1": [["b.py"]]}


def test_a_link_in_a_students_folder_is_not_followed(tmp_path):
    for name in ("s1", "s2"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "lab.py").write_text("x")
    (tmp_path / "s2/copy.py").symlink_to(tmp_path / "s1/lab.py")
    with open_download(tmp_path) as download:
        assert attempts(download) == {"s1": [["lab.py"]], "s2": [["lab.py"]]}
        assert download.strays == ["s2/copy.py"]


def test_a_cut_or_empty_download_is_named(tmp_path, read):
    with pytest.raises(GraderError, match="holds no submissions"):
        read()
    cut = write_zip(tmp_path / "cut.zip", {"s1.py": "x" * 500})
    cut.write_bytes(cut.read_bytes()[:300])
    with pytest.raises(GraderError, match="fetch it again"), open_download(cut):
        pass
