import stat
import zipfile

import pytest

from grader.submission import Unreadable, limits, read_submission
from tests.submission.samples import (
    CELLS,
    DOUBLE,
    MODULE,
    RATIO,
    RIGHT,
    SETUP,
    SHORTEST,
    STARTERS,
    WANTED,
    answers,
    notebook,
    read_bytes,
    zipped,
)

SOLVED = notebook()
WRONG = notebook([*CELLS[:3], "ratio = 0"])
WRONG_MODULE = MODULE + "ratio = 0"
STARTER_MODULE = "\n".join(STARTERS)
FUNCTIONS = "\n".join(CELLS[:3])

LAYOUTS = {
    "wrapper and litter": {
        "hw/hw.ipynb": SOLVED,
        "__MACOSX/hw/._hw.ipynb": b"\0\5",
        "hw/.DS_Store": b"\0",
        "hw/.ipynb_checkpoints/hw-checkpoint.ipynb": WRONG,
        "hw/venv/lib/hw.py": "ratio = 0",
    },
    "whole handout": {
        "hw.ipynb": SOLVED,
        "hw.py": STARTER_MODULE,
        "searchlab/__init__.py": "ratio = 0",
        "selfcheck.py": "ratio = 0",
        "test_hw.py": "from hw import double",
    },
    "whole handout, module solved": {"hw.ipynb": notebook(STARTERS), "hw.py": MODULE},
    "wrapper with a course module's name": {"exercises/hw.py": MODULE},
    "notebook and its export": {"hw.ipynb": SOLVED, "hw.py": MODULE, "hw.pdf": b"%PDF-"},
    "earlier, shorter copy": {"a.py": "ratio = 0", "b.ipynb": SOLVED},
    "copy marked as old": {"hw_old.ipynb": WRONG, "homework (1).ipynb": SOLVED},
    "scratch in the work's name": {"from_scratch.ipynb": SOLVED, "lecture.py": WRONG_MODULE},
    "draft in the work's name": {"hw draft.ipynb": SOLVED, "lecture.ipynb": WRONG},
    "old in the work's name": {"old_town.ipynb": SOLVED, "lecture.py": WRONG_MODULE},
    "only one copy with an id": {"a.ipynb": WRONG, "b.py": f"STUDENT_ID = 's1'\n{MODULE}"},
    "the copy that is imported": {
        "main.py": "STUDENT_ID = 's1'\nfrom b import *",
        "a.py": WRONG_MODULE,
        "b.py": MODULE,
    },
    "zip in a zip": {"inner.zip": zipped({"hw.ipynb": SOLVED})},
    "earlier zip beside the work": {"hw.zip": zipped({"hw.ipynb": WRONG}), "hw.ipynb": SOLVED},
    "lone file with no extension": {"hw": SOLVED},
    "damaged other file": {"hw.ipynb": SOLVED, "Untitled.ipynb": ""},
    "a file for each exercise": {"a.py": FUNCTIONS, "b (1).ipynb": notebook([*STARTERS, RATIO])},
    "helper with a demo": {
        "hw/hw.ipynb": notebook(["from tools import double, shortest_path", RATIO]),
        "hw/tools.py": FUNCTIONS + "\nname = input()\nif __name__ == '__main__':\n    FACTOR = 0",
    },
    "star from a helper": {
        "hw.ipynb": notebook(["from tools import *", *STARTERS]),
        "tools.py": MODULE,
    },
    "helper with state": {
        "hw.py": f"import tools\ntools.prepare()\n{FUNCTIONS}\nratio = tools.T[0]",
        "tools.py": "T = []\ndef prepare():\n    T.append(1.5)",
    },
    "a script for each exercise": {
        "a.py": FUNCTIONS,
        "b.py": f"if __name__ == '__main__':\n    {RATIO}",
    },
    "package": {
        "hw.py": f"from lib.tools import double\nimport math\n{SHORTEST}\n{RATIO}",
        "lib/__init__.py": "",
        "lib/tools.py": f"from .constants import FACTOR\n{DOUBLE}",
        "lib/constants.py": SETUP,
    },
    "helper on sys.path": {
        "hw.py": "import sys\nsys.path.append('lib')\nfrom tools import *\n" + RATIO,
        "lib/tools.py": FUNCTIONS,
    },
    "relative import": {"hw/hw.py": f"from .tools import *\n{RATIO}", "hw/tools.py": FUNCTIONS},
    "data file": {
        "hw/hw.py": FUNCTIONS + "\nratio = float(open('data/r.txt').read())",
        "hw/data/r.txt": "1.5",
    },
}


def save(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


@pytest.mark.parametrize("layout", LAYOUTS)
def test_zip_and_folder_give_the_clean_files_answers(layout, tmp_path):
    submission = read_bytes(tmp_path, zipped(LAYOUTS[layout]), "hw.zip")
    assert answers(submission) == RIGHT
    assert read_submission(save(tmp_path / "folder", LAYOUTS[layout]), WANTED) == submission


@pytest.mark.parametrize(
    ("layout", "note"),
    [
        ("whole handout", "hw.ipynb was graded"),
        ("copy marked as old", "were not: hw_old.ipynb"),
        ("a file for each exercise", "several files: a.py; b (1).ipynb"),
        ("damaged other file", "Untitled.ipynb is empty"),
    ],
)
def test_note_says_what_was_graded(layout, note, tmp_path):
    assert note in " ".join(read_bytes(tmp_path, zipped(LAYOUTS[layout])).notes)


def test_windows_separators_are_understood(tmp_path):
    submission = read_bytes(tmp_path, zipped({"hw\\hw.py": MODULE, "hw\\.git\\x.py": "ratio = 0"}))
    assert (submission.file, submission.notes) == ("hw/hw.py", ())


def test_trusted_names_are_never_taken_from_the_student(tmp_path):
    imports = "import conftest, sitecustomize, searchlab.maps, selfcheck\n"
    planted = ["conftest.py", "sitecustomize.py", "searchlab/maps.py", "selfcheck.py", "a.pth"]
    files = dict.fromkeys(planted, "x = 1") | {"hw.py": imports + MODULE}
    program = read_bytes(tmp_path, zipped(files)).program
    assert (program.modules, program.files) == ({}, {})


@pytest.mark.parametrize("helper", [STARTERS[0], "def double(x)\n    return 2"])
def test_answer_imported_from_a_helper_that_lacks_it_is_absent(helper, tmp_path):
    files = {"hw.py": f"from tools import double\n{RATIO}", "tools.py": helper}
    assert "tools.py, line 1" in read_bytes(tmp_path, zipped(files)).absent["double"]


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {"hw.py": MODULE})


def with_password(data):
    flags = data.index(b"PK\1\2") + 8
    return data[:flags] + b"\1" + data[flags + 1 :]


REFUSED = {
    "rivals": (zipped({"hw.ipynb": SOLVED, "hw (1).ipynb": WRONG}), r"ratio \(hw.ipynb; hw \(1\)"),
    "draft or not": (zipped({"draft.ipynb": SOLVED, "b.ipynb": WRONG}), "different answers"),
    "an export that differs": (zipped({"a.ipynb": SOLVED, "a.py": WRONG_MODULE}), "different"),
    "empty": (zipped({}), "holds no notebook"),
    "only a PDF": (zipped({"hw.pdf": b"%PDF-", "a.txt": "a"}), "hw.pdf is in PDF"),
    "only a Word file": (zipped({"a.docx": zipped({"[Content_Types].xml": ""})}), "Office"),
    "damaged work": (zipped({"hw.ipynb": SOLVED[:99], "hw.py": STARTER_MODULE}), "truncated"),
    "truncated": (zipped({"hw.ipynb": SOLVED})[:-30], "damaged zip"),
    "password": (with_password(zipped({"hw.py": MODULE})), "password"),
    "bzip2": (zipped({"hw.py": MODULE}, zipfile.ZIP_BZIP2), "unusual kind of compression"),
    "nested zips": (nested(limits.ARCHIVE_DEPTH + 1), "zips nested"),
    "nested folders": (zipped({"a/" * 40 + "hw.py": MODULE}), "folders nested"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_refusal_names_the_cause(kind, tmp_path):
    content, cause = REFUSED[kind]
    with pytest.raises(Unreadable, match=cause):
        read_bytes(tmp_path, content, "hw.zip")


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("FILE_BYTES", 100, "in one file"),
        ("UNPACKED_BYTES", 100, "once unpacked"),
        ("ENTRIES", 1, "1 files"),
        ("CODE_FILES", 1, "1 code files"),
        ("CODE_CHARACTERS", 100, "of code"),
        ("STATEMENTS", 3, "top-level statements"),
        ("SYNTAX_ERRORS", 1, "syntax errors"),
    ],
)
def test_each_limit_refuses_a_zip_and_a_folder(limit, value, cause, tmp_path, monkeypatch):
    files = {"hw.py": MODULE, "other.py": "import os\na b\nc d"}
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(Unreadable, match=cause):
        read_bytes(tmp_path, zipped(files))
    with pytest.raises(Unreadable, match=cause):
        read_submission(save(tmp_path / "folder", files), WANTED)


@pytest.mark.parametrize(("size", "cause"), [(2**31, "once unpacked"), (10, "damaged zip")])
def test_bomb_is_refused_whether_or_not_it_tells_its_size(size, cause, tmp_path):
    data = zipped({"hw.py": b"#" * limits.MB})
    field = data.index(b"PK\1\2") + 24
    with pytest.raises(Unreadable, match=cause):
        read_bytes(tmp_path, data[:field] + size.to_bytes(4, "little") + data[field + 4 :])


def test_data_past_its_limit_is_left_out_with_a_note(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DATA_BYTES", 10)
    files = {"hw.py": MODULE + "open('big.csv')", "big.csv": "x" * 11}
    submission = read_bytes(tmp_path, zipped(files))
    assert submission.program.files == {}
    assert "left out: big.csv" in submission.notes[-1]


def test_zip_entries_that_lead_outside_are_left_out(tmp_path):
    link = zipfile.ZipInfo("link.txt")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    outside = ["../up.txt", "a/../../up.py", f"{tmp_path}/absolute.txt", "C:\\drive.txt", link]
    submission = read_bytes(tmp_path, zipped({"hw.py": MODULE} | dict.fromkeys(outside, "x")))
    assert (answers(submission), submission.program.files) == (RIGHT, {})
    assert "../up.txt" in submission.notes[0]
    assert "link.txt" in submission.notes[0]
    assert [path.name for path in tmp_path.iterdir()] == ["hw.ipynb"]


def test_links_in_a_folder_are_not_followed(tmp_path):
    other = save(tmp_path / "other", {"hw.py": MODULE})
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "hw.py").symlink_to(other / "hw.py")
    (tmp_path / "mine" / "more").symlink_to(other)
    with pytest.raises(Unreadable, match=r"were left out: hw\.py; more"):
        read_submission(tmp_path / "mine", WANTED)
