"""Paths as they are typed on Windows and macOS."""

import pytest

from grader.submission import Wanted, read_bytes
from tests.submission.samples import answers, zipped

WANTED = [Wanted("text", None, "None")]


@pytest.mark.parametrize(
    "path",
    [
        r"'data\\été.csv'",
        r"r'.\data\été.csv'",
        r"'data\\' + 'été' + '.csv'",
        r"""f'data\\{"été"}.csv'""",
        "'./Data/ÉTÉ.csv'",
        "'data/e\u0301te\u0301.csv'",
    ],
)
def test_a_path_that_works_on_a_laptop_works_here(path):
    work = zipped({"hw.py": f"text = open({path}).read()", "data/été.csv": "1,2"})
    assert answers(read_bytes("hw.zip", work, WANTED), WANTED) == {"text": "1,2"}


def test_only_another_spelling_of_a_given_file_gets_a_copy(tmp_path):
    (tmp_path / "map.csv").write_text("the course's")
    code = rb"text = 'data\\map.csv', 'data/map.csv', '..\\data\\map.csv', 'other\\map.csv'"
    read = read_bytes("hw.py", code, WANTED, material={"data/map.csv": tmp_path / "map.csv"})
    assert read.program.files == {"data\\map.csv": b"the course's"}
