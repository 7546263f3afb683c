"""Hidden checks stay out of the handout, so they may solve the question."""

from grader.checking import Evidence, Failure, Mistake, Student, check, show, translator

from .display import list_for

_ = translator(__file__)

SORTS_FULLY = Mistake(
    "sorts_fully",
    _.lazy("The list is fully sorted"),
    _.lazy("One pass compares each pair of neighbours only once."),
    _.lazy("How far left can a value move in one pass?"),
)


@check(points=2, personal=True)
def test_one_pass(student: Student) -> None:
    """Is your list after one pass."""
    values, got = list_for(student.id), student.value("after_one_pass")
    expected = list(values)
    for i in range(len(expected) - 1):
        expected[i : i + 2] = sorted(expected[i : i + 2])
    if got != expected:
        # The student sees this evidence once the answers are published.
        raise Failure(
            _("That is not what one pass leaves."),
            evidence=Evidence(text=show(values), expected=show(expected), got=show(got)),
            mistake=SORTS_FULLY if got == sorted(values) else None,
        )
