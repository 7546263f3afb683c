import json

import pytest

from grader.i18n import language
from grader.submission import Unreadable, read_submission
from tests.submission.samples import (
    CELLS,
    MODULE,
    RIGHT,
    WANTED,
    answers,
    code_cell,
    notebook,
    read_bytes,
    text_cell,
    zipped,
)

ERROR = {"output_type": "error", "ename": "KeyError", "evalue": "", "traceback": []}
STREAM = {"output_type": "stream", "name": "stdout", "text": "x" * 5_000_000}
ACCENTED = "# é\n" + MODULE


def old_format(version):
    cells = [{"cell_type": "code", "input": c, "language": "python", "odd": 1} for c in CELLS]
    heading = {"cell_type": "heading", "level": 1, "source": "Title"}
    sheets = [{"cells": [heading, *cells[:2]]}, {"cells": cells[2:]}]
    return json.dumps({"nbformat": version, "nbformat_minor": 0, "worksheets": sheets})


SAME_AS_CLEAN = {
    "clean": notebook(),
    "copied cells": notebook(CELLS + CELLS),
    "no metadata": json.dumps({"cells": [{"cell_type": "code", "source": c} for c in CELLS]}),
    "repeated ids": notebook([code_cell(c, id="same") for c in CELLS], nbformat_minor=5),
    "unknown keys": notebook([code_cell(c, colour="red") for c in CELLS], widgets={}),
    "odd cells": notebook([{"cell_type": "sql"}, {"cell_type": "code", "source": None}, *CELLS]),
    "any kernel": notebook(metadata={"kernelspec": {"name": "conda-env-ai"}}),
    "wrong kernel": notebook(metadata={"kernelspec": {"name": "ir", "language": "R"}}),
    "saved errors": notebook([code_cell(c, outputs=[ERROR]) for c in CELLS]),
    "large output": notebook([code_cell("1", outputs=[STREAM]), *CELLS]),
    "newer format": notebook(nbformat=5),
    "format 3": old_format(3),
    "wrong format number": notebook(nbformat=2),
    "notebook with BOM": b"\xef\xbb\xbf" + notebook().encode(),
    "notebook in UTF-16": notebook().encode("utf-16"),
    "CRLF in cells": notebook([c.replace("\n", "\r\n") for c in CELLS]),
    "half an emoji": notebook(["# \ud83d\n" + CELLS[0], *CELLS[1:]]),
    "module": MODULE,
    "module with BOM": ACCENTED.encode("utf-8-sig"),
    "module with CRLF": MODULE.replace("\n", "\r\n"),
    "module with CR": MODULE.replace("\n", "\r"),
    "declared encoding": ("# coding: latin-1\n" + ACCENTED).encode("latin-1"),
    "percent script": "".join(f"# %%\n{cell}\n" for cell in CELLS),
    "markers in a string": MODULE + '"""\n<<<<<<< a\n=======\n>>>>>>> b\n"""',
}


@pytest.mark.parametrize("kind", SAME_AS_CLEAN)
def test_file_reads_as_the_clean_one(kind, tmp_path):
    assert answers(read_bytes(tmp_path, SAME_AS_CLEAN[kind])) == RIGHT


@pytest.mark.parametrize(
    "name", ["hw (1).ipynb", "devoir [été].IPYNB", "hw.ipynb.txt", "hw.py", "hw", "hw.zip", "{a}"]
)
@pytest.mark.parametrize("content", [notebook(), MODULE], ids=["notebook", "module"])
def test_name_and_extension_do_not_matter(name, content, tmp_path):
    submission = read_bytes(tmp_path, content, name)
    assert (submission.file, submission.notes, answers(submission)) == (name, (), RIGHT)


CONFLICT = "<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> main\n"
R_NOTEBOOK = notebook(
    ["double <- function(x) {\n  2 * x\n}", "ratio = 1.5"],
    metadata={"kernelspec": {"language": "R"}},
)
FORMAT_1 = {"cells": [{"cell_type": "code", "code": c} for c in CELLS]}
REFUSED = {
    "empty": ("hw.ipynb", b"", "is empty"),
    "blank": ("hw.py", b"\xef\xbb\xbf \r\n", "is empty"),
    "no cells": ("hw.ipynb", notebook([]), "is empty"),
    "format 1": ("hw.ipynb", json.dumps(FORMAT_1 | {"nbformat": 1}), "too old"),
    "format 1, unnumbered": ("hw.ipynb", json.dumps(FORMAT_1), "too old"),
    "format 2": ("hw.ipynb", old_format(2), "too old"),
    "truncated": ("hw.ipynb", notebook()[:200], "truncated"),
    "cut in a letter": ("hw.ipynb", '{"cells": ["é'.encode()[:-1], "truncated"),
    "deep JSON": ("hw.ipynb", '{"cells":' + "[" * 100_000, "damaged"),
    "other JSON": ("hw.json", '{"score": 1}', "neither a notebook nor Python"),
    "conflict in JSON": ("hw.ipynb", "{\n" + CONFLICT.format('"a": 1', '"a": 2') + "}", "conflict"),
    "conflict at the top": ("hw.ipynb", CONFLICT.format(notebook(), notebook()), "conflict"),
    "conflict in a cell": ("hw.ipynb", notebook([CONFLICT.format("a = 1", "a = 2")]), "conflict"),
    "conflict in a module": ("hw.py", MODULE + CONFLICT.format("a = 1", "a = 2"), "conflict"),
    "HTML": ("hw.ipynb", "\n<!DOCTYPE html>\n<html>", "HTML"),
    "PDF": ("hw.pdf", b"%PDF-1.7\n\xe2\xe3", "PDF"),
    "Word": ("hw.docx", zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "Office"),
    "RTF": ("hw.py", r"{\rtf1\ansi def double", "RTF"),
    "rar": ("hw.rar", b"Rar!\x1a\x07", "not a zip"),
    "R": ("hw.ipynb", R_NOTEBOOK, "notebook in R"),
    "Java": ("Hw.java", "public class Hw {\n  int x;\n}", "neither a notebook nor Python"),
    "prose": ("hw.py", "Sorry, I ran out of time.", "neither a notebook nor Python"),
    "undeclared encoding": ("hw.py", ACCENTED.encode("latin-1"), "UTF-8"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_refusal_names_the_file_and_the_cause_in_both_languages(kind, tmp_path):
    name, content, cause = REFUSED[kind]
    with pytest.raises(Unreadable, match=cause) as english:
        read_bytes(tmp_path, content, name)
    with language("fr"), pytest.raises(Unreadable) as french:
        read_bytes(tmp_path, content, name)
    assert name in str(english.value)
    assert name in str(french.value)
    assert str(french.value) != str(english.value)


def test_missing_file_is_unreadable(tmp_path):
    with pytest.raises(Unreadable, match="could not be opened"):
        read_submission(tmp_path / "gone.ipynb", WANTED)


def test_cells_are_numbered_with_the_text_cells(tmp_path):
    submission = read_bytes(tmp_path, notebook([text_cell("# Title"), "\n# note\nratio = 2"]))
    assert [(s.cell, s.line) for s in submission.program.statements] == [(2, 3)]


@pytest.mark.parametrize(
    ("name", "text", "is_answer"),
    [
        ("double", CELLS[1], True),
        ("double", f"```python\n{CELLS[1]}\n```", True),
        ("ratio", "ratio = 1.5", True),
        ("double", "## Doubling\n\n```python\ndef double(x):\n    ...\n```", False),
        ("ratio", "## The ratio\n\nFor example:\n\n```python\nratio = 0.5\n```", False),
    ],
)
def test_answer_in_a_text_cell_is_pointed_out_but_an_example_is_not(
    name, text, is_answer, tmp_path
):
    submission = read_bytes(tmp_path, notebook(["import math", text_cell(text)]))
    assert ("cell 2, which is a text cell" in submission.absent[name]) == is_answer
