"""A written answer may stand in a text cell under its question."""

import json
from functools import cache

import pytest

from grader.course.starters import wanted
from grader.handout import homework
from grader.i18n import language
from grader.notebooks import folded_hint
from grader.submission import Wanted, read_submission
from tests.submission.samples import DOUBLE, WANTED, code_cell, notebook, text_cell, zipped
from tests.support.course import COURSE

ANSWER = r"I take $w = 2.5$, as $\frac{a}{b} \uparrow$."
PICKED = ("pareto_knee", "inadmissible_bound")
ASKED = [wanted(answer) for each in PICKED for answer in COURSE.exercise(each).spec.answers]
TWO = [*WANTED, *(Wanted(name, None, 'r"""\n"""', is_prose=True) for name in ("why", "how"))]
BLANK = 'why = """\n"""\n\nhow = """\n"""'


@cache
def _handout(lang):
    with language(lang):
        return homework.notebook(COURSE.select(exercises=PICKED), "homework.zip", "", "Python.", {})


@pytest.fixture(params=["en", "fr"])
def cells(request):
    return json.loads(_handout(request.param))["cells"]


@pytest.fixture
def read(tmp_path):
    def read(cells, asked=ASKED):
        (tmp_path / "hw.ipynb").write_text(notebook(cells))
        return read_submission(tmp_path / "hw.ipynb", asked)

    return read


def at(cells, text):
    return next(index for index, cell in enumerate(cells) if text in "".join(cell["source"]))


def texts(submission):
    return {name: prose.text(None) for name, prose in submission.prose.items() if prose.text(None)}


@pytest.mark.parametrize("quotes", ['r"""', '"""'], ids=["new", "released"])
def test_an_untouched_handout_has_no_answer(cells, read, quotes):
    for cell in cells:
        cell["source"] = "".join(cell["source"]).replace('= r"""', f"= {quotes}")
    cells.insert(at(cells, "knee_reason =") + 1, text_cell(" \n"))
    for order in (cells, cells[::-1], cells[1:] + cells[:1]):
        assert len(read(order).absent) == len(ASKED)


@pytest.mark.parametrize("name", ["knee_reason", "bound_reason"])
@pytest.mark.parametrize("offset", [1, 2], ids=["before the check", "after it"])
@pytest.mark.parametrize("title", ["", "## My answer\n\n", "### 4. Why\n"])
def test_a_cell_under_the_starter_is_the_answer(cells, read, name, offset, title):
    cells.insert(at(cells, f"{name} =") + offset, text_cell(title + ANSWER))
    submission = read(cells)
    assert texts(submission) == {name: title + ANSWER}
    assert name not in submission.absent


def test_the_marker_gets_the_string_and_every_cell(cells, read):
    index = at(cells, "knee_reason =")
    cells[index : index + 1] = [code_cell('knee_reason = "One."'), text_cell("Two.")]
    cells[index + 3 : index + 3] = [code_cell("print(1)"), text_cell("Three.")]
    assert texts(read(cells)) == {"knee_reason": "One.\n\nTwo.\n\nThree."}


def test_notes_elsewhere_are_no_answer(cells, read):
    for index in (len(cells), 1):
        cells.insert(index, text_cell("A note."))
    assert texts(read(cells)) == {}


def test_a_cell_under_the_statement_is_the_answer_if_the_string_is_blank(cells, read):
    cells.insert(at(cells, "`bound_reason`") + 1, text_cell(ANSWER))
    assert texts(read(cells)) == {"bound_reason": ANSWER}
    cells[at(cells, "bound_reason =")] = code_cell('bound_reason = "Mine."')
    assert texts(read(cells)) == {"bound_reason": "Mine."}


def test_a_statement_split_into_two_cells_is_no_answer(cells, read):
    index = at(cells, "`bound_reason`")
    first, cut, second = "".join(cells[index]["source"]).partition("### 4.")
    cells[index : index + 1] = [text_cell(first), text_cell(cut + second)]
    assert texts(read(cells)) == {}


def test_text_typed_above_the_next_heading_is_read(cells, read):
    cells[at(cells, "`bound_reason`")]["source"].insert(0, ANSWER + "\n\n")
    assert texts(read(cells)) == {"knee_reason": ANSWER}


def test_a_copy_of_the_statement_gives_only_what_was_added(cells, read):
    statement = "".join(cells[at(cells, "`knee_reason`")]["source"])
    cells.insert(at(cells, "knee_reason =") + 1, text_cell(f"{statement}\n\n{ANSWER}"))
    assert texts(read(cells)) == {"knee_reason": ANSWER}


def hints_in(cell):
    source = "".join(cell["source"])
    return source[source.index("<details") :]


@pytest.mark.parametrize("own", ["", ANSWER])
def test_hints_copied_under_the_starter_are_no_answer(cells, read, own):
    hints = hints_in(cells[at(cells, "`knee_reason`")])
    rewrapped = hints.replace(". ", ".\r\n")
    cells.insert(at(cells, "knee_reason =") + 1, text_cell(f"{hints}\n\n{own}\n{rewrapped}"))
    assert texts(read(cells)) == ({"knee_reason": own} if own else {})


def test_hints_split_from_their_statement_are_no_answer(cells, read):
    index = at(cells, "`bound_reason`")
    statement, hints = "".join(cells[index]["source"]), hints_in(cells[index])
    cells[index : index + 1] = [text_cell(statement.removesuffix(hints)), text_cell(hints)]
    assert texts(read(cells)) == {}


@pytest.mark.parametrize(
    "fold",
    [folded_hint("Hint", "Think."), "<details>\n\nThink.\n\n</details>"],
    ids=["hint", "own"],
)
def test_what_a_student_writes_in_a_fold_is_kept(cells, read, fold):
    cells.insert(at(cells, "knee_reason =") + 1, text_cell(fold.replace("Think.", ANSWER)))
    assert ANSWER in texts(read(cells))["knee_reason"]


@pytest.mark.parametrize("cell", [text_cell, code_cell])
def test_code_in_a_hint_is_no_answer(read, cell):
    submission = read([cell(folded_hint("Hint", f"```\n{DOUBLE}\n```")), "x = 1"], WANTED)
    assert submission.absent == read(["x = 1"], WANTED).absent


def test_a_hint_in_a_code_cell_moves_no_line(read):
    hint = folded_hint("Hint", "Think.")
    (statement,) = read([f"{hint}\n{DOUBLE}"], WANTED).program.statements
    assert statement.line == len(hint.splitlines()) + 1


def test_a_retitled_statement_is_no_answer(cells, read):
    cells[at(cells, "`bound_reason`")]["source"][0] = "## The bound\n"
    assert texts(read(cells)) == {}


def test_the_starter_may_be_deleted(cells, read):
    index = at(cells, "knee_reason =")
    del cells[index]["source"][-2:]
    cells.insert(index + 1, text_cell(ANSWER))
    assert texts(read(cells)) == {"knee_reason": ANSWER}


def test_a_starter_cell_turned_into_text_gives_its_string_alone(cells, read):
    cell = cells[at(cells, "knee_reason =")]
    cell["cell_type"] = "markdown"
    assert texts(read(cells)) == {}
    cell["source"].insert(-1, ANSWER + "\n")
    assert texts(read(cells)) == {"knee_reason": ANSWER}


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([BLANK, text_cell("A")], {"why": "A", "how": "A"}),
        ([BLANK, text_cell("how: A"), text_cell("why: B")], {"how": "how: A", "why": "why: B"}),
        (['why = "A"\nhow = ""', text_cell("B")], {"why": "A", "how": "B"}),
        (['why = ""', text_cell("A"), 'how = ""', text_cell("B")], {"why": "A", "how": "B"}),
        (['why = ""', text_cell("A"), text_cell("# Next"), DOUBLE, text_cell("B")], {"why": "A"}),
        (['why = "A"', text_cell("A\n")], {"why": "A"}),
        (["why = f(", text_cell("A")], {"why": "A"}),
    ],
)
def test_which_question_a_cell_answers(read, cells, expected):
    assert texts(read(cells, TWO)) == expected


def test_the_text_may_be_in_a_notebook_beside_the_graded_module(tmp_path):
    files = {"hw.py": f"{DOUBLE}\n{BLANK}", "hw.ipynb": notebook(['why = ""', text_cell("A")])}
    (tmp_path / "hw.zip").write_bytes(zipped(files))
    assert texts(read_submission(tmp_path / "hw.zip", TWO)) == {"why": "A"}
