import pytest

from grader.i18n import language
from grader.submission import Wanted
from tests.submission.samples import CELLS, DOUBLE, RIGHT, SETUP, STARTERS, answers, read, remarks


def test_untouched_starters_are_absent():
    absent = read(*STARTERS).absent
    assert list(absent) == list(RIGHT)
    assert "still the empty starter (cell 3, line 1)" in absent["ratio"]


@pytest.mark.parametrize("body", ["pass", "...", '"""Todo."""', "raise NotImplementedError('x')"])
def test_empty_starter_below_an_answer_does_not_erase_it(body):
    submission = read(*CELLS, f"def double(x):\n    {body}", "ratio = None")
    assert answers(submission) == RIGHT
    assert "(cell 5, line 1) comes after your answer" in submission.remarks["double"][0]


def test_starter_of_an_exercise_that_is_not_being_graded_erases_nothing_either():
    wanted = [Wanted("ratio")]
    submission = read(SETUP, DOUBLE, STARTERS[0], "ratio = double(1)", wanted=wanted)
    assert answers(submission, wanted) == {"ratio": 2}


def test_answer_below_its_starter_earns_no_remark():
    submission = read(*STARTERS, *CELLS)
    assert (answers(submission), remarks(submission)) == (RIGHT, {})


def test_last_definition_wins_with_a_remark():
    submission = read("def double(x):\n    return 0", *CELLS)
    assert answers(submission) == RIGHT
    assert remarks(submission) == {
        "double": ("double is defined 2 times. The last definition (cell 3, line 1) was graded.",)
    }


def test_helper_with_two_versions_is_pointed_out():
    helper = "def factor():\n    return {}"
    answer = "def double(x):\n    return factor() * x"
    assert remarks(read(helper.format(2), answer, helper.format(2))) == {}
    (remark,) = remarks(read(helper.format(2), answer, helper.format(3)))["double"]
    assert "uses factor, which is defined more than once" in remark


def test_broken_second_version_leaves_the_first_with_a_remark():
    submission = read(*CELLS, "def double(x)\n    return 0")
    assert answers(submission) == RIGHT
    assert "syntax error (cell 5, line 1)" in submission.remarks["double"][0]


def test_a_definition_that_did_not_run_is_not_said_to_be_graded():
    submission = read(*CELLS, "from no_such_module import other as double")
    assert (answers(submission), remarks(submission)) == (RIGHT, {})


FORM = "{'a': '', 'b': [None]}"


@pytest.mark.parametrize(
    ("cells", "value"),
    [
        ([f"ratio = {FORM}"], None),
        ([f"ratio = {FORM}\nprint(ratio)", "for key in ratio.keys():\n    print(key)"], None),
        (["ratio = {'a': ' '}"], None),
        (["ratio = {'a': 0, 'b': [None]}"], {"a": 0, "b": [None]}),
        ([f"ratio = {FORM}", "ratio['a'] = 1"], {"a": 1, "b": [None]}),
        ([f"ratio = {FORM}", "row = ratio['b']\nrow[0] = 2"], {"a": "", "b": [2]}),
        (["ratio['a'] = 1", f"ratio = {FORM}"], {"a": 1, "b": [None]}),
        ([f"ratio = {FORM}", "ratio.update(a=1)", f"ratio = {FORM}"], {"a": 1, "b": [None]}),
        (["ratio = {'a': 1}", f"ratio = {FORM}", "print(ratio.items())"], {"a": 1}),
        (["ratio = {'a': 1}", "ratio = {}\nratio['b'] = 2"], {"b": 2}),
    ],
)
def test_form_of_blanks_is_an_answer_once_filled_in(cells, value):
    wanted = [Wanted("ratio", None, FORM)]
    assert answers(read(*cells, wanted=wanted), wanted).get("ratio") == value


@pytest.mark.parametrize(
    "source",
    [
        "double = lambda x: 2 * x",
        "from functools import partial\nfrom operator import mul\ndouble = partial(mul, 2)",
        "def twice(x):\n    return 2 * x\ndouble = twice",
        "class double:\n    def __new__(cls, x):\n        return 2 * x",
        "other, double = 1, (2).__mul__",
        "if True:\n    def double(x):\n        return 2 * x",
        "try:\n    from fast import double\nexcept ImportError:\n    double = lambda x: 2 * x",
    ],
)
def test_answer_may_be_bound_in_any_way(source):
    assert answers(read(STARTERS[0], source)) == {"double": 42}


@pytest.mark.parametrize(
    "other", ["shortestPath", "Shortest_Path", "shortest_pth", "shortest_paht", "my_shortest_path"]
)
def test_misspelt_name_is_pointed_out(other):
    submission = read(STARTERS[1], f"def {other}(graph, start):\n    return [start]")
    assert f"you defined {other} (cell 2, line 1)" in submission.absent["shortest_path"]


@pytest.mark.parametrize(("name", "other"), [("bfs", "dfs"), ("astar", "ida_star")])
def test_another_algorithm_is_not_taken_for_a_misspelling(name, other):
    submission = read(f"def {other}(p):\n    return p", wanted=[Wanted(name, ("p",))])
    assert submission.absent[name].endswith(f"exactly this name: def {name}(p):")


@pytest.mark.parametrize("outer", ["class Solver:", "def main():"])
def test_nested_answer_is_pointed_out(outer):
    submission = read(f"{outer}\n    def double(x):\n        return 2 * x")
    assert "is defined inside" in submission.absent["double"]


@pytest.mark.parametrize("names", ["double", "*"])
def test_import_from_a_file_that_was_not_handed_in_is_pointed_out(names):
    assert "my_code.py" in read(f"from my_code import {names}").absent["double"]


def test_swapped_parameters_are_pointed_out():
    submission = read("def shortest_path(start, graph):\n    return [start]")
    assert "called with (graph, start)" in submission.remarks["shortest_path"][0]


def test_messages_are_in_the_current_language():
    with language("fr"):
        submission = read("ratio = “a”", "def double(x)\n    return 2 * x")
    assert "erreur de syntaxe (cellule 2, ligne 1)" in submission.absent["double"]
    assert "cellule" in submission.notes[0]
