import ast
import json
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import GraderError
from grader.importing.points import rounded
from grader.importing.quoting import docstring, quoted
from grader.importing.reading import read_notebook
from tests.support.importing import (
    Read,
    answer,
    code,
    graded,
    hidden,
    marked,
    question,
    raw,
    solution,
    text,
    write,
)

DOUBLE = solution("return 2 * x", "def double(x):")
STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
OTTERS = code("def double(x):\n    return 2 * x # SOLUTION")


def configured(settings, source):
    return code(f'""" # BEGIN TEST CONFIG\n{settings}\n""" # END TEST CONFIG\n{source}')


def points(read):
    return [(check.points, check.is_hidden) for check in read.checks]


@pytest.mark.parametrize(
    ("begin", "end"),
    [
        ("### BEGIN SOLUTION", "### END SOLUTION"),
        ("#BEGIN  SOLUTION ###", "#END SOLUTION ###"),
        ("# --- begin solution ---", "# --- end solution ---"),
    ],
)
def test_a_solution_region_may_be_written_in_many_ways(tmp_path, begin, end):
    source = f"x = 1\r\n{begin}\r\ny = 42\r\n{end}\r\nprint(y)"
    read = Read(tmp_path, [answer("y", source), graded("t", "assert y")])
    assert read.blank[0] == f"x = 1\n{STUB}\nprint(y)"
    assert b"y = 42" in read.files["reference/lab_y/solution.py"]


def test_nbgraders_cells_become_exercises(tmp_path):
    scheme = "=== BEGIN MARK SCHEME ===\n- The axes (1 point)\n- The curve (2 pts)\n"
    read = Read(
        tmp_path,
        [
            text("# Week 1"),
            marked(code("LIMIT = 3"), "given", locked=True),
            text("## Doubling (3 points)\nDouble it."),
            answer("helper", "def half(x):\n    return x / 2"),
            answer("double", DOUBLE),
            graded("small", '"""Small ones"""\nassert double(1) == 2\n' + hidden("assert 7"), "2"),
            graded("zero", "assert double(0) == 0", 0.5),
            text("Why?"),
            marked(text("Because."), "why", grade=True, solution=True, points=1),
            marked(text(f"Draw it.\n{scheme}=== END MARK SCHEME ==="), "draw", task=True, points=3),
        ],
    )
    assert read.ids == ["lab_helper", "lab_why", "lab_draw"]
    assert points(read) == [(0, False), (2, True), (0.5, False)]
    assert [each.title for each in read.checks][:2] == ["Small ones", "Small ones (hidden tests)"]
    assert (read.spec()["title"], read.spec()["points"]) == ("Doubling", 2.5)
    (double,) = read.spec()["answers"]
    assert (double["kind"], double["parameters"]) == ("function", ["x"])
    assert double["starter"] == read.blank[4]
    assert read.blank[3] == STUB
    assert read.blank[-4:] == ["Why?", "YOUR ANSWER HERE", "Draw it.", ""]
    assert read.spec(2)["answers"][0]["rubric"] == [
        {"text": "The axes", "points": 1},
        {"text": "The curve", "points": 2},
    ]
    ours = [each["metadata"].get("grader") for each in read.cells]
    assert ours[1] == {"label": "given", "locked": True}
    assert ours[5] == {"exercise": "lab_helper", "role": "test", "label": "small"}
    assert ours[-1] == {
        "exercise": "lab_draw",
        "role": "written",
        "answer": "draw",
        "label": "draw",
    }


def test_a_courses_own_markers_are_honoured(tmp_path):
    settings = [f"c.ClearHiddenTests.{e}_test_delimeter = '{e} caché'" for e in ("begin", "end")]
    (tmp_path / "nbgrader_config.py").write_text("\n".join(settings), "utf-8")
    test = graded("t", "assert double\n# begin caché\nassert double(7)\n# end caché")
    assert Read(tmp_path, [answer("double", DOUBLE), test]).blank[1] == "assert double"


def test_a_notebook_needs_no_metadata(tmp_path):
    read = Read(
        tmp_path,
        [
            code("assert 1 + 1 == 2"),
            code(solution("return x / 2", "def half(x):")),
            code("# forbidden: sorted, numpy.sort\n" + solution("return half(4 * x)", "def f(x):")),
            code("assert f(1) == 2"),
            code("# points: 2\nassert f(2) == 4"),
            text("## 2. The plot"),
            code(solution("for w in range(3):\n    print(w)")),
            text("## 3. Your view\n<!-- points: 3 -->\n" + solution("It is linear.")),
        ],
    )
    assert read.ids == ["lab_f", "lab_the_plot", "lab_your_view"]
    assert points(read) == [(1, False), (2, False)]
    assert read.spec()["forbidden"] == ["sorted", "numpy.sort"]
    written = [read.spec(index)["answers"][0] for index in (1, 2)]
    assert [(each["cell"], each["rubric"][0]["points"]) for each in written] == [
        ("code", 1),
        ("markdown", 3),
    ]
    assert read.blank[-1] == "## 3. Your view\nYOUR ANSWER HERE"


def test_a_comparison_with_the_reference_is_hidden_with_its_imports(tmp_path):
    imports = ["from hypothesis import strategies as st"]
    imports.append("from grader.checking import compare_with_reference")
    test = code("compare_with_reference(double, st.integers())")
    read = Read(tmp_path, [code("\n".join(["import math", *imports])), code(DOUBLE), test])
    assert points(read) == [(1, True)]
    assert read.prelude() == imports
    assert (read.blank[0], read.blank[2]) == ("import math", "")


def test_answers_are_what_solutions_bind_or_fill_and_tests_use(tmp_path):
    source = "step = 2\nseen = []\n" + solution("seen.append(1)\ntotal = spare = 3\nclass Box: ...")
    read = Read(tmp_path, [code(source), code("assert seen and total > step and Box()")])
    found = [(each["name"], each["kind"], each.get("starter")) for each in read.spec()["answers"]]
    assert found == [("seen", "value", "..."), ("total", "value", "..."), ("Box", "class", None)]


@pytest.mark.parametrize(
    ("source", "blank"),
    [
        ("a, b['k'] = 1, 2 # SOLUTION\nf(a == 1) #SOLUTION", "a, b['k'] = ...\n..."),
        ("x = 1 # SOLUTION NO PROMPT\ny = 2 # IGNORE\nx", "x"),
        ("x = f(secret,\n      2) # SOLUTION", "x = ..."),
        ("x = f(\n    2, # SOLUTION\n)", "x = f(\n    ...\n)"),
        ("# BEGIN SOLUTION\nseed(1) # SEED\nx = 1\n# END SOLUTION", "seed(1)\n..."),
        (
            '# BEGIN SOLUTION NO PROMPT\nx = 1\n# END SOLUTION\n""" # BEGIN PROMPT\nx = []\n'
            '"""; # END PROMPT',
            "x = []",
        ),
    ],
)
def test_otters_solution_markers(tmp_path, source, blank):
    read = Read(tmp_path, question("name: q", "Do it.", [code(source)], [code("x", "1")]))
    assert read.blank == ["Do it.", blank]


@pytest.mark.parametrize(
    ("settings", "stated", "expected"),
    [
        ("", [None] * 3, [0.3333, 0.3334, 0.3333]),
        ("points: 5", [1, None, None], [1, 2, 2]),
        ("", [2, None], [2, 0]),
        ("", [0, None], [0, 1]),
        ("points: [1, 3]", [None, None], [1, 3]),
        ("points:\n  each: 2", [None, None], [2, 2]),
    ],
)
def test_points_are_shared_out_as_otter_does(tmp_path, settings, stated, expected):
    tests = [configured(f"points: {json.dumps(each)}", "assert double(1)") for each in stated]
    read = Read(tmp_path, question(f"name: q\n{settings}", "Do it.", [OTTERS], tests))
    assert [check.points for check in read.checks] == expected
    assert read.spec()["points"] == round(sum(expected), 4)


@given(st.integers(1, 200), st.integers(1, 40))
def test_shares_add_up_exactly(quarters, count):
    assert round(sum(rounded([quarters / 4 / count] * count)), 4) == quarters / 4


def test_otters_formats_all_give_the_same_exercises(tmp_path):
    def fenced(entry):
        return text(f"```otter\n{entry['source']}\n```") if entry["cell_type"] == "raw" else entry

    model = text("**SOLUTION:** It adds.")
    tests = [code("double(1)", "2"), code("# HIDDEN\ndouble(2) == 4", "True")]
    current = [code("## Ignore ##\nprint(0)")]
    current += question("name: q1\npoints: 2", "Double it.", [OTTERS], tests)
    current += question("name: q2\nmanual: true\npoints: 3", "Why?", [model])
    old = [
        text("Double it.\n\n```\nBEGIN QUESTION\nname: q1\npoints: 2\n```"),
        OTTERS,
        code("# TEST\ndouble(1)", "2"),
        code("## Hidden Test ##\ndouble(2) == 4", "True"),
        text("Why?\n```\nBEGIN QUESTION\nname: q2\nmanual: true\npoints: 3\n```"),
        model,
    ]
    first, *others = (Read(tmp_path, each) for each in (current, [*map(fenced, current)], old))
    assert [each.files for each in others] == [first.files] * 2
    assert first.blank == ["Double it.", "def double(x):\n    ...", "Why?", "YOUR ANSWER HERE"]
    assert b'run("double(1)", shows="2")' in first.files["exercises/lab_q1/checks.py"]
    assert b'run("assert double(2) == 4")' in first.files["exercises/lab_q1/hidden_checks.py"]


def test_a_manual_questions_prompt_is_where_the_answer_goes(tmp_path):
    cells = question("name: q\nmanual: true\npoints: 2", "Why?", [text("Because.")])
    cells[2:2] = [raw("# BEGIN PROMPT"), text("I think that…"), raw("# END PROMPT")]
    read = Read(tmp_path, cells)
    assert read.blank == ["Why?", "I think that…"]
    assert read.cells[1]["metadata"]["grader"]["role"] == "written"


def test_given_code_between_a_solution_and_its_tests_belongs_to_the_question(tmp_path):
    cells = question("name: q", "Do it.", [OTTERS], [code("four == 4", "True")])
    cells.insert(5, code("four = double(2)"))
    read = Read(tmp_path, cells)
    assert read.cells[-1]["metadata"]["grader"]["exercise"] == "lab_q"
    assert [each["name"] for each in read.spec()["answers"]] == ["double"]


def test_otters_seed_opens_the_cells_that_draw(tmp_path):
    cells = [raw("# ASSIGNMENT CONFIG\ngenerate:\n  seed: 7"), code("from random import randint")]
    cells += question("name: q", "Draw.", [code("x = randint(1, 9) # SOLUTION")], [code("x", "6")])
    assert [".seed(7)" in each for each in Read(tmp_path, cells).blank] == [False, False, True]


def test_an_attachment_goes_out_only_with_text_that_shows_it(tmp_path):
    images = {
        name: {"image/png": data} for name, data in (("a b.png", "QQ=="), ("key.png", "Sw=="))
    }
    source = "![](attachment:a%20b.png)\n### BEGIN MARK SCHEME\n![](attachment:key.png)\n"
    prompt = text(source + "### END MARK SCHEME", attachments=images)
    read = Read(tmp_path, [marked(prompt, "look", task=True, points=1)])
    assert list(read.cells[0]["attachments"]) == ["a b.png"]
    assert read.files["exercises/lab_look/statement.en.md"] == b"![](image1.png)\n"
    assert read.files["exercises/lab_look/image1.png"] == b"A"


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([text(""), code("### BEGIN SOLUTION\nx = 1")], "cell 2: BEGIN SOLUTION has no END"),
        ([code("x = 1\n### END SOLUTION")], "cell 1: line 2 has END SOLUTION with no BEGIN"),
        ([code(solution(solution("x = 1")))], "cell 1: line 2 has a second BEGIN SOLUTION"),
        ([graded("t", "### BEGIN HIDDEN TESTS\nassert x")], "cell 1: BEGIN HIDDEN TESTS has no"),
        ([graded("t", "assert x", "many")], "cell 1: its points are 'many'"),
        (question("name: q", "", [OTTERS])[:-1], "cell 1: BEGIN QUESTION has no END"),
        ([*question("name: q", "", [])[:3], raw("# END QUESTION")], "cell 3: BEGIN SOLUTION has"),
        (question("name: [", "", [OTTERS]), "cell 1: its settings are not valid YAML"),
        (question("points: 1", "", [OTTERS], [configured("points: 2", "1")]), "more than 1"),
        ([code(DOUBLE), OTTERS], "cell 2: `# SOLUTION` marks a line only"),
        ([answer("x", STUB), graded("t", "assert x")], "a student's copy"),
        ([code("grader = otter.Notebook()"), code("x = ...")], "a student's copy"),
        ([code("print(1)")], "has no question"),
        ([{"cell_type": "code", "source": 3}], "cell 1 is damaged"),
    ],
)
def test_a_faulty_notebook_is_refused_with_its_cell(tmp_path, cells, message):
    with pytest.raises(GraderError, match=message):
        read_notebook(write(tmp_path, cells))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"cells": [{"cell_', "damaged"),
        (b"\xff\x00\xfe", "damaged"),
        (b"[]", "damaged"),
        (b'{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}', "a notebook in R"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused(tmp_path, content, message):
    (path := tmp_path / "lab.ipynb").write_bytes(content)
    with pytest.raises(GraderError, match=message):
        read_notebook(path)


@given(st.lists(st.sampled_from(['"', "'", '"""', "'''", "\\", "\nx", "é", "\0", "{", "\u2028"])))
def test_any_text_survives_quoting(parts):
    source = "x" + "".join(parts) + "x"
    assert textwrap.dedent(ast.literal_eval(quoted(source, " " * 8))).strip("\n") == source
    assert ast.literal_eval(docstring(source[:-1])) == " ".join(source[:-1].split())


def test_directives_are_not_handed_out(tmp_path):
    source = "def f(x):\n    # forbidden: sorted\n    # Points: of a plane\n"
    source += "    ### BEGIN SOLUTION\n    return x\n    ### END SOLUTION"
    read = Read(tmp_path, [code(source), code("# points: 2\nassert f(1)")])
    starter = read.spec()["answers"][0]["starter"]
    assert read.blank == [starter, "assert f(1)"]
    assert starter.startswith("def f(x):\n    # Points: of a plane\n")
    assert (read.spec()["forbidden"], read.spec()["points"]) == (["sorted"], 2)


def test_a_hidden_check_is_titled_by_no_visible_condition_and_no_check_by_an_id(tmp_path):
    tests = {"sign": "assert x > 0", "x_t2": "assert x\nassert x", "is_odd": "assert x\nassert x"}
    cells = [graded(label, f"{each}\n{hidden('assert x == 1')}") for label, each in tests.items()]
    read = Read(tmp_path, [answer("x", solution("x = 1")), *cells])
    titles = [each.title for each in read.checks]
    assert titles[::2] == ["x > 0", "Test 2, of x", "is odd"]
    assert titles[1::2] == ["Hidden test 1", "Hidden test 2", "is odd (hidden tests)"]
