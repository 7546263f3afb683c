import re
from statistics import fmean

from grader.checking import Evidence, Failure, Student, Table, check, number, translator
from searchkit.answers import Unreadable, read_choice, read_number

from . import mistakes
from .judge import FUNCTION, TOLERANCE, Run, as_number, expect, runs_for
from .solving import b_star

_ = translator(__file__)

_MEAN_TOLERANCE = TOLERANCE + 0.005
_NAMES = {"h1": ["1", "h_1"], "h2": ["2", "h_2"]}
# As in "h2 (Manhattan)". A remark with a digit may name the other heuristic.
_REMARK = re.compile(r"(?<=\d) ?\([^\d()]*\)")


@check(points=2)
def test_small_trees(student: Student) -> None:
    """Counts every node once in very small trees."""
    trees = [Run(count, depth) for depth in (1, 2, 3) for count in range(depth + 2, 10)]
    expect(student, Run(2, 1), *trees)


@check(points=1)
def test_no_branching(student: Student) -> None:
    """Copes with a search that goes straight to the goal, or nearly."""
    expect(student, Run(1, 1), Run(3, 3), Run(17, 17), Run(14, 7), Run(58, 29), Run(4, 3))


@check(points=1)
def test_wide_trees(student: Student) -> None:
    """Copes with a large branching factor."""
    expect(student, Run(397, 1), Run(20_000, 2), Run(88_750, 2))


@check(points=1)
def test_deep_trees(student: Student) -> None:
    """Does not overflow on a deep search."""
    expect(student, Run(3_500_000, 70), Run(10**9, 45), Run(900_000_000, 199))


@check(points=2, personal=True)
def test_mean_of_each_heuristic(student: Student) -> None:
    """Gives each heuristic's mean b*."""
    table = runs_for(student.id)
    wrong, messages = [], []
    for name, runs in table.items():
        try:
            if not _mean_is_right(student, name, runs):
                wrong.append(name)
                messages.append(_("mean_b_{h} is not the mean of that heuristic's b*.", h=name))
        except Failure as failure:
            messages.append(failure.message)
            # The check's own message waits until the answers are published.
            student.note(failure.message)
    if messages:
        pooled = wrong and all(_is_pooled(student, name, table[name]) for name in wrong)
        raise Failure(
            " ".join(messages),
            credit=1 - len(messages) / len(table),
            mistake=mistakes.POOLS_THE_RUNS if pooled else None,
            example=_worked(table) if wrong else None,
        )


@check(points=1, personal=True)
def test_better_heuristic(student: Student) -> None:
    """Chooses the better heuristic by its b*."""
    table = runs_for(student.id)
    typed = student.value("better_heuristic")
    bare = _REMARK.sub("", typed) if isinstance(typed, str) else typed
    chosen = read_choice(bare, "better_heuristic", _NAMES)
    try:
        means = {name: _given_mean(student, name) for name in table}
    except Failure as failure:
        raise Unreadable(_("The choice counts only beside both means.")) from failure
    # Means that are a little off have been paid for, and still support a choice.
    if not all(1 <= mean < 3 for mean in means.values()) or len(set(means.values())) == 1:
        raise Failure(_("Your means do not support either choice."))
    if chosen != min(means, key=means.__getitem__):
        raise Failure(
            _("Your choice does not follow from your two means."),
            mistake=mistakes.PREFERS_LARGER_FACTOR,
            example=_worked(table),
        )


def _given_mean(student: Student, heuristic: str) -> float:
    name = f"mean_b_{heuristic}"
    return read_number(student.value(name), name, near=1.5)


def _mean_is_right(student: Student, heuristic: str, runs: list[Run]) -> bool:
    mean, right = _given_mean(student, heuristic), fmean(b_star(*run) for run in runs)
    if abs(mean - right) <= _MEAN_TOLERANCE:
        return True
    # A mistake in the function has been paid for, so a mean of its near misses stands.
    own = [as_number(student.attempt(None, FUNCTION, *run).value) or 0 for run in runs]
    return len(set(own)) > 1 and abs(mean - fmean(own)) <= 0.01 and abs(mean - right) < 0.3


def _is_pooled(student: Student, heuristic: str, runs: list[Run]) -> bool:
    pooled = b_star(fmean(run.generated for run in runs), round(fmean(run.depth for run in runs)))
    return abs(_given_mean(student, heuristic) - pooled) <= 0.01


def _worked(table: dict[str, list[Run]]) -> Evidence:
    rows = [
        [
            name,
            " ; ".join(number(b_star(*run), 3) for run in runs),
            number(fmean(b_star(*run) for run in runs), 2),
        ]
        for name, runs in table.items()
    ]
    columns = [_("Heuristic"), _("b* of each run"), _("Mean")]
    return Evidence(tables=[Table(_("Your table, worked out"), columns, rows)])
