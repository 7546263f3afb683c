"""Whatever the bytes, the outcome is runnable statements or a refusal, never a traceback."""

import ast
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.submission import Unreadable
from tests.submission.samples import (
    CELLS,
    MODULE,
    STARTERS,
    notebook,
    read,
    read_bytes,
    zipped,
)

FRAGMENTS = [
    *CELLS,
    *STARTERS,
    *"\n\n\n\t\\\"'()[]{}:;,=@#%!?“”’\xa0\f\0\u2028é",
    *["    ", '"""', "%%time\n", "%%writefile a.py\n", "%time ", "%run a", "await ", "else:"],
    *["ratio = ", "1,05", "STUDENT_ID = 0", "from . import *", "from a import *", "import a.b"],
    *["if __name__ == '__main__':\n", "get_ipython().run_cell_magic('time', '', 'x')", ">>> "],
]
KEYS = ["cells", "worksheets", "nbformat", "metadata", "source", "input", "cell_type", "kernelspec"]
NAMES = ["hw.py", "a.py", "hw.ipynb", "a", "..", "", "__init__.py", "b.zip", "searchlab", "é"]

sources = st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join)
values = st.recursive(
    st.none() | st.integers(0, 5) | st.just("code") | sources,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=8,
)
paths = st.lists(st.sampled_from(NAMES), min_size=1, max_size=3).map("/".join).filter(bool)
edits = st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 3), st.binary(max_size=3)))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("properties")


def assert_read_or_refused(folder, content):
    try:
        program = read_bytes(folder, content).program
    except Unreadable as error:
        assert str(error).endswith(".")
        return
    for statements in (program.statements, *program.modules.values()):
        for statement in statements:
            compile(statement.source, statement.file, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    assert not any(name.startswith("/") or ".." in name.split("/") for name in program.files)


@given(st.lists(sources, max_size=4))
def test_any_cells(folder, cells):
    assert_read_or_refused(folder, notebook(cells))
    assert_read_or_refused(folder, "\n".join(cells))


@given(st.dictionaries(st.sampled_from(KEYS), values, max_size=4))
def test_any_json(folder, document):
    assert_read_or_refused(folder, json.dumps(document))


@given(st.dictionaries(paths, sources | st.sampled_from([MODULE, notebook()]), max_size=4))
def test_any_archive(folder, files):
    assert_read_or_refused(folder, zipped(files))


@given(st.sampled_from([notebook().encode(), MODULE.encode(), zipped({"a.py": MODULE})]), edits)
def test_any_damage(folder, content, changes):
    for position, length, replacement in changes:
        start = position % (len(content) + 1)
        content = content[:start] + replacement + content[start + length :]
    assert_read_or_refused(folder, content)


@given(sources)
def test_junk_in_one_cell_spares_the_others(junk):
    submission = read(junk.replace("import", "").replace("%run", "").replace("ratio", "x"), *CELLS)
    own = [s[:4] for s in submission.program.statements if s.cell != 1]
    assert own == [s[:4] for s in read("", *CELLS).program.statements]
