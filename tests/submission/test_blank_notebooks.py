"""Reading a student's copy of a blank notebook. Nothing here needs a sandbox."""

from textwrap import indent

import pytest

from grader.authoring.completeness import clashes
from grader.course import Course
from grader.course.records import Answer, Spec
from grader.course.starters import starter, starter_cells, wanted, wanted_for
from grader.handout.selfcheck_backend.ordering import in_order
from grader.i18n import language
from grader.notebooks import code_cell, notebook_bytes, text_cell
from grader.submission import Unreadable, Wanted, read_bytes, read_cells
from grader.submission.blanks import blanks_of
from tests.submission.samples import zipped
from tests.support import lab
from tests.support.lab import RIGHT, STACK, STUB, STYLES, cell, filled, png, saved, text

each_style = pytest.mark.parametrize("style", STYLES)


@pytest.fixture(scope="module")
def exercises(tmp_path_factory):
    return Course(lab.write_course(tmp_path_factory.mktemp("lab"))).select().exercises


@pytest.fixture(scope="module")
def read(exercises):
    asked = wanted_for(*exercises)
    return lambda content, name="lab.ipynb": read_bytes(name, content, asked)


def part(submission, exercise):
    return submission.parts[f"lab_{exercise}"].submission


def absent(submission):
    names = {name: answer["name"] for name, (answer, _test) in lab.EXERCISES.items()}
    return {each for each, name in names.items() if name in part(submission, each).absent}


def state(submission, exercise):
    """What the exercise's program leaves, less the other graders' own lines."""
    names = {}
    for each in part(submission, exercise).program.statements:
        if "otter" not in each.source:
            exec(each.source, names)
    return names


def shown(submission, name):
    return [each.source for each in part(submission, name).prose[name].shown]


@each_style
def test_an_untouched_handout_has_no_answer(read, style):
    assert absent(read(filled(style, {}))) == set(lab.EXERCISES)


@each_style
def test_each_exercise_is_read_where_it_is_checked(read, style):
    submission = read(filled(style, after_END=["result = 0", "seen.clear()"]))
    assert not absent(submission) and not submission.notes
    assert (state(submission, "sum")["result"], state(submission, "max")["result"]) == (6, 3)
    assert state(submission, "fill")["seen"] == [3, 1]
    for each in submission.parts.values():
        assert not any([*each.submission.remarks.values(), *each.submission.redefinitions.values()])


@each_style
def test_a_later_question_does_not_answer_an_earlier_one(read, style):
    assert absent(read(filled(style, sum="result = ..."))) == {"sum"}
    assert "result" in read(filled(style, max=STUB)).parts["lab_max"].unanswered


@each_style
def test_test_cells_do_not_run(read, style):
    sources = "\n".join(each.source for each in read(filled(style)).program.statements)
    for word in ("assert", "del ", "kept", "pile", "check(", "export", "LIMIT", "raise"):
        assert word not in sources


@pytest.mark.parametrize("style", ["ours", "nbgrader", "bare"])
def test_code_may_use_what_a_test_cell_imports_or_defines(read, style):
    submission = read(
        filled(
            style,
            double="def double(x):\n    return math.floor(2 * x)",
            sum="result = min(LIMIT, double(3))",
        )
    )
    assert state(submission, "sum")["result"] == 6
    assert state(submission, "double")["double"](2) == 4


@pytest.mark.parametrize(
    ("style", "call"), [("ours", "check('lab_sum')"), ("otter", "grader.check('sum')")]
)
def test_a_check_further_down_counts_only_after_a_new_answer(read, style, call):
    assert state(read(filled(style, after_END=[call])), "sum")["result"] == 6
    assert state(read(filled(style, after_END=["result = 7", call])), "sum")["result"] == 7


def test_a_test_changes_an_object_only_for_later_code_that_uses_it(read):
    submission = read(filled("bare", after_test_stack=["size = len(pile.items)"]))
    assert state(submission, "why")["size"] == 1
    assert "pile" not in state(submission, "stack")


@pytest.mark.parametrize(
    "marks", [("# In[ ]:\n\n\n{}\n\n\n", "{}\n\n"), ("# %%\n{}\n\n", "# %% [markdown]\n{}\n\n")]
)
def test_written_answers_are_found_in_an_exported_script(read, marks):
    def script(answers):
        cells = ((name, answers.get(name, source)) for name, *_, source in lab.CELLS)
        return "".join(
            marks[name.isupper()].format(indent(source, "# " * name.isupper(), lambda _: True))
            for name, source in cells
        ).encode()

    submission = read(script(RIGHT | {"WHY": "A\n\nB"}), "lab.py")
    assert (shown(submission, "why"), shown(submission, "plot")) == (["A\n\nB"], [RIGHT["plot"]])
    assert absent(read(script({}), "lab.py")) >= {"why", "plot"}


def test_the_tests_in_an_exported_module_do_not_run(read):
    code = (RIGHT.get(name, source) for name, *_, source in lab.CELLS if not name.isupper())
    submission = read("\n\n".join(code).encode(), "lab.py")
    assert state(submission, "sum")["result"] == 6
    assert state(submission, "stack")["double"](2) == 4


@pytest.mark.parametrize(
    "edits",
    [
        {"sum": "result = ...", "after_test_sum": ["result = 6"]},
        {"sum": None, "after_ASK_SUM": [text("Easy."), "total = 6", "result = total"]},
        {"sum": "result = ...", "after_ASK_SUM": ["result = 6"]},
        {"sum": "result = add(numbers)", "after_END": ["add = sum"]},
        {"sum": "result = ...", "test_sum": "result = 6"},
        {"test_sum": None},
        {"ASK_SUM": None, "ASK_MAX": None},
    ],
)
@each_style
def test_an_answer_counts_wherever_it_was_typed(read, style, edits):
    submission = read(filled(style, **edits))
    statements = part(submission, "sum").program.statements
    assert not absent(submission) and "max(" not in str(statements)
    assert "add = sum" in str(statements) or state(submission, "sum")["result"] == 6


@pytest.mark.parametrize(
    "edits",
    [
        {"double": "double = lambda x: 2 * x"},
        {"max": "result = None"},
        {"fill": "def fill(items):\n    items += [3, 1]\n\n\nfilled = fill(seen)"},
        {"stack": STACK, "after_stack": ["Stack.push = lambda self, x: self.items.append(x)"]},
        {"stack": "class Stack:\n    pass"},
        {"stack": "class Stack:\n    def push(self, item):\n        raise NotImplementedError"},
    ],
)
def test_what_could_pass_is_not_absent(read, edits):
    assert not absent(read(filled("nbgrader", **edits)))


@pytest.mark.parametrize("data", ["numbers = [6]\nimport os", "numbers = load('C:/mine')", None])
@pytest.mark.parametrize("style", ["ours", "nbgrader"])
def test_a_locked_cell_is_put_back(read, style, data):
    submission = read(filled(style, data=data))
    assert state(submission, "fill")["seen"] == [3, 1]
    assert ("os" in state(submission, "fill")) == ("os" in (data or ""))
    assert "(numbers) was changed or deleted" in submission.notes[0]


def test_another_given_cell_is_put_back_only_if_it_is_missed(read):
    assert state(read(filled("bare", lecture=None)), "double")["FACTOR"] == 2
    assert state(read(filled("bare", lecture="FACTOR = 3")), "double")["FACTOR"] == 3


def test_the_notebook_of_this_assignment_is_picked(read):
    tags = {"nbgrader": {"grade_id": "other", "solution": True}}
    answers = "result = 0\nseen = [0]\ndouble = abs\nclass Stack(list): pass"
    other = saved([text("# Next week"), cell(answers, metadata=tags)])
    only_text = filled("nbgrader", {"WHY": "It halves."})
    for own in (filled("nbgrader"), only_text, filled("nbgrader", {})):
        files = {"a/homework.ipynb": other, "a/lab.ipynb": own, "a/lab.pdf": b"%PDF-"}
        submission = read(zipped(files), "a.zip")
        assert submission.file == "a/lab.ipynb"
        assert "homework" not in str(submission.program.statements)
    submission = read(zipped({"a.ipynb": filled("ours", {}), "bb.ipynb": only_text}), "a.zip")
    assert shown(submission, "why") == ["It halves."]


def test_a_notebook_from_scratch_is_graded_beside_an_untouched_handout(read):
    files = {"homework.ipynb": filled("ours", {}), "mine.ipynb": saved([cell("result = 6")])}
    assert read(zipped(files), "a.zip").file == "mine.ipynb"


def test_two_copies_that_differ_in_a_written_answer_are_refused(read):
    files = {"a.ipynb": filled("ours"), "b.ipynb": filled("ours", WHY="No idea.")}
    with pytest.raises(Unreadable, match="different answers for why"):
        read(zipped(files), "a.zip")


def test_only_exercises_of_one_blank_notebook_may_share_a_name(exercises):
    assert not list(clashes(exercises))
    (exercises[0].material / "homework.ipynb").rename(exercises[0].material / "away")
    try:
        assert list(clashes(exercises)) == ["lab_sum and lab_max both ask for result. Rename one."]
    finally:
        (exercises[0].material / "away").rename(exercises[0].material / "homework.ipynb")


PLACEHOLDER = "YOUR ANSWER HERE"


@pytest.mark.parametrize(
    ("edits", "cells"),
    [
        ({"WHY": "A", "after_WHY": [text("B"), "print(1)"]}, ["A", "B", "print(1)"]),
        ({"WHY": PLACEHOLDER, "after_WHY": [text("A")]}, ["A"]),
        ({"WHY": PLACEHOLDER, "after_ASK_WHY": [text("A")]}, ["A"]),
        ({"WHY": f"{PLACEHOLDER}\n\nA"}, ["A"]),
        ({"WHY": None, "after_WHY": [text("A")]}, ["A"]),
        ({"WHY": cell("# A")}, ["# A"]),
        ({"WHY": PLACEHOLDER, "ASK_WHY": lab.CELLS[-3][3] + "\n\nA"}, ["A"]),
        ({"WHY": "A", "ASK_WHY": None}, ["A"]),
        ({"WHY": "A", "END": None}, ["A"]),
        ({"WHY": None}, []),
        ({"WHY": " "}, []),
        ({"WHY": PLACEHOLDER, "ASK_WHY": "2. Why does sorting first make a search faster?"}, []),
    ],
)
@each_style
def test_a_written_answer_is_found_in_its_cells(read, style, edits, cells):
    submission = read(filled(style, **edits))
    assert shown(submission, "why") == cells
    assert shown(submission, "plot") == [RIGHT["plot"]]
    assert absent(submission) == (set() if cells else {"why"})


def test_given_code_below_a_task_is_shown_once_it_is_edited_or_has_drawn():
    task, skeleton, drawing = text("Try three sizes."), "sizes = []  # fill me in", "draw(sizes)"
    tags = {"grader": {"exercise": "one", "role": "written", "answer": "task"}}
    blank = saved([task, cell("", True, tags), cell(skeleton), cell(drawing), text("The end.")])
    asked = Wanted("task", is_prose=True, cell="markdown", exercise="one", blank=blank)
    drawn = cell(drawing, outputs=[{"data": {"image/png": png()}}])
    filled_in = "sizes = [1, 2, 3]  # fill me in"
    for source, sources in (skeleton, []), (filled_in, [filled_in, drawing]):
        content = saved([task, cell(source), drawn, text("The end.")])
        prose = read_bytes("a.ipynb", content, [asked]).parts["one"].submission.prose["task"]
        assert [each.source for each in prose.shown] == sources


def test_saved_outputs_are_taken_if_they_are_images_or_text(read):
    def figure(kind, data):
        return {"output_type": "display_data", "data": {kind: data, "text/plain": "<Figure>"}}

    outputs = [
        {"output_type": "stream", "text": ["\x1b[31mone\n", "two\n"]},
        figure("image/png", "PHN2Zz4="),
        figure("image/png", "not base 64 é"),
        figure("image/png", png(width=10**8)),
        {"output_type": "display_data", "data": {"image/svg+xml": "<svg/>"}},
        *[figure("image/png", png() + "\n")] * 20,
        "junk",
    ]
    pasted = text("![](attachment:a.png)", attachments={"a.png": {"image/png": png()}})
    submission = read(filled("bare", plot=cell("draw()", outputs=outputs), WHY=pasted))
    [drawn], [written] = (part(submission, name).prose[name].shown for name in ("plot", "why"))
    assert (drawn.printed, drawn.unshown) == ("one\ntwo", 16)
    assert drawn.images == written.images * 8 == [f"data:image/png;base64,{png()}"] * 8


def test_a_kernel_s_history_is_checked_in_the_notebook_s_order(exercises, read):
    asked = wanted_for(*exercises)
    history = [
        *(
            "numbers = [3, 1, 2]",
            "result = 5",
            'check("lab_sum")',
            "result = 3",
            'check("lab_max")',
        ),
        *("result = 6", 'check("lab_sum")', 'check("lab_max")'),
    ]
    submission = read(notebook_bytes(in_order(history, asked, blanks_of(asked)[0], None)))
    assert (state(submission, "sum")["result"], state(submission, "max")["result"]) == (6, 3)
    assert [each.cell for each in part(submission, "max").program.statements] == [1, 6, 4]


def answer(name, kind, **more):
    return Answer(name, kind, {"en": "Say <why>.", "fr": "Dites pourquoi."}, **more)


PARTIAL = "def f(x):\n    y = x + 1\n    total = ...\n    return total"
CLASS = answer("Queue", "class", parameters=("size",))


@pytest.mark.parametrize(
    "asked",
    [CLASS, answer("Stack", "class", starter=STACK), answer("f", "function", starter=PARTIAL)],
)
def test_a_skeleton_is_unanswered_until_its_code_changes(asked):
    blank = starter(Spec("one", {"en": "One"}, 1, (asked,)))
    assert asked.starter == "None" or asked.starter in blank
    done = blank.replace("...", "x").replace("raise NotImplementedError", "self.size = size")
    for cells, is_absent in ([blank + "# Hard."], True), ([done], False), ([done, blank], False):
        submission = read_cells(cells, [wanted(asked)], "hw.ipynb")
        assert ("empty starter" in submission.absent.get(asked.name, "")) == is_absent


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("class Qeueu:\n    size = 1", "you defined Qeueu"),
        ("def make():\n    class Queue:\n        size = 1", "defined inside make"),
        ("x = 1", "exactly this name: class Queue:"),
    ],
)
def test_an_absent_class_gets_its_reason(source, reason):
    assert reason in read_cells([source], [wanted(CLASS)], "hw.ipynb").absent["Queue"]


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_cell_answers_need_no_blank_notebook(lang):
    kinds = {"note": None, "why": "markdown", "plot": "code"}
    answers = tuple(answer(name, "written", cell=kind) for name, kind in kinds.items())
    spec, asked = Spec("one", {"en": "One"}, 0, answers), [*map(wanted, answers)]

    def texts(name, content):
        submission = read_bytes(name, content, asked)
        return {n: submission.prose[n].text(None) for n in kinds if n not in submission.absent}

    with language(lang):
        cells, module = starter_cells(spec), starter(spec)
    assert texts("a.ipynb", notebook_bytes(cells)) == texts("a.py", module.encode()) == {}
    cells = [cell(each["source"], each["cell_type"] != "code") for each in cells]
    cells[2]["source"], cells[4]["source"] = "Because.", "draw()"
    cells += [cell("show()"), cell('check("one")'), text("## 2. Next (1 point)"), cell("x = 1")]
    assert texts("a.ipynb", saved(cells)) == {"why": "Because.", "plot": "draw()\n\nshow()"}
    module = module.replace("# END", "draw()\n# END").replace('why = r"""', 'why = r"""Because.')
    found = texts("a.py", module.encode())
    assert found["why"] == "Because." and found["plot"].endswith("\ndraw()")


def test_given_cells_inside_a_question_run_before_its_check():
    tags = {"metadata": {"grader": {"exercise": "one"}}}
    roles = [{"metadata": {"grader": {"exercise": "one", "role": r}}} for r in ("answer", "test")]
    above, between, test = "class A:\n    n = 0", "twice = 2 * x", "assert twice == A.n"
    cells = [text_cell("## One") | tags, code_cell(above), code_cell("x = ...") | roles[0]]
    blank = notebook_bytes([*cells, code_cell(between), code_cell(test) | roles[1]])
    asked = [Wanted("x", exercise="one", blank=blank)]
    history = [above, "x = A.n", between, test, above, 'check("one")']
    ordered = in_order(history, asked, blanks_of(asked)[0], None)
    sources = [each["source"] for each in ordered if each["source"]]
    assert sources[:5] == [above, "x = A.n", between, test, 'check("one")']
