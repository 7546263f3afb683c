"""Public checks can judge only the answer's form, since the handout has no solver."""

from grader.checking import Evidence, Failure, Mistake, Student, check, show, translator

from .display import list_for

_ = translator(__file__)

LOSES_A_VALUE = Mistake(
    "loses_a_value",
    _.lazy("A value is missing"),
    _.lazy("A swap moves two values, and keeps both."),
    _.lazy("Did you start from your own list, and where did each of its values go?"),
)


@check(points=1)
def test_same_values(student: Student) -> None:
    """Holds the values of your list."""
    values, got = list_for(student.id), student.value("after_one_pass")
    right_length = isinstance(got, list) and len(got) == len(values)
    if not right_length or any(value not in got for value in values):
        raise Failure(
            _("The answer must be a list of the same values as yours."),
            evidence=Evidence(text=show(values), got=show(got)),
            mistake=LOSES_A_VALUE if right_length else None,
        )
