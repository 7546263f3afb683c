"""The edits of real code: each is Python, and means the same among others as it does alone."""

import builtins
from random import Random

import pytest

from grader.sandbox.child.revisions import CHOICE, STEP
from grader.slips import variants
from grader.slips.draft import Draft, Survey
from grader.slips.edits import EditQueue, RightCode
from grader.slips.lines import lines_of, words
from tests.support.course import COURSE

SPREAD_OUT = '''def résumé(xs):
    """Two lines
    of prose."""
    # A comment.
    total = sum(
        [1,
         2]
    ); é = "ü"
    if total: return é

    else:
        return xs
'''
COUNTING = """def tally(values, limit):
    seen, total = [], 0
    for value in values:
        if value in seen:
            continue
        elif value > limit:
            break
        else:
            seen.append(value)
        while total < value:
            total += 2
    return [each + total for each in seen], total
"""


def all_edits(source, right=(), count=10**6):
    lines = tuple(lines_of(source))
    kinds = [("values", "list"), ("seen", "list"), ("total", "int"), ("value", "int")]
    draft = Draft(lines, Survey(dict.fromkeys(range(len(lines)), kinds)))
    return draft, EditQueue(draft, right).take(count, 99)


def test_each_line_knows_where_the_student_wrote_it():
    lines = lines_of(SPREAD_OUT, first=11)
    assert [(line.origin, line.depth, line.text) for line in lines] == [
        (11, 0, "def résumé(xs):"),
        (15, 1, "total = sum([1, 2])"),
        (18, 1, "é = 'ü'"),
        (19, 1, "if total:"),
        (19, 2, "return é"),
        (21, 1, "else:"),
        (22, 2, "return xs"),
    ]
    edits = all_edits(SPREAD_OUT)[1]
    blamed = {edit.new[0].text: edit.new[0].origin for edit in reversed(edits) if edit.new}
    assert (blamed["total = sum([(0), 2])"], blamed["total = sum([1, (3)])"]) == (6, 7)


def test_a_number_is_one_word():
    assert words("x[1:] - 1e-09 + 2.5") == ("x", "1", "-", "1e-09", "+", "2.5")


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("exercise_id", ["astar", "rbfs", "ara_star", "genetic", "formulation"])
def test_every_edit_is_python(exercise_id):
    """One that is not would make all the edits in its batch be compiled one by one."""
    *others, last = [
        path.read_text() for path in COURSE.right_solutions(COURSE.exercise(exercise_id))
    ]
    draft, edits = all_edits(last, [RightCode(each) for each in others], 4000)
    shared = {n: edit for n, edit in enumerate(edits) if variants.can_share(draft, edit)}
    assert len(shared) > 0.8 * len(edits) > 1000
    for start in range(0, len(edits), 200):
        some = {n: edit for n, edit in shared.items() if start <= n < start + 200}
        compile(variants.combined(draft.lines, some)[0], "edited", "exec")


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_an_edit_does_the_same_among_others_as_alone(monkeypatch):
    def outcome(source, choice):
        steps = iter(range(200))
        monkeypatch.setattr(builtins, STEP, lambda: next(steps) and None, raising=False)
        names = {CHOICE: choice}
        exec(source, names)
        try:
            return repr(names["tally"]([3, 1, 3, 4, 9, 2], 5)).split(" at 0x")[0]
        except Exception:
            return "raised"

    draft, edits = all_edits(COUNTING)
    edits = [each for each in edits if variants.can_share(draft, each) and each.cost < 9]
    chosen = dict(enumerate(Random(0).sample(edits, 300), 1))
    together = compile(variants.combined(draft.lines, chosen)[0], "edited", "exec")
    outcomes = {n: outcome(together, n) for n in chosen}
    assert outcomes == {
        n: outcome(variants.plainly(edit.applied(draft.lines))[0], 0) for n, edit in chosen.items()
    }
    assert len(set(outcomes.values())) > 20
