"""What the checks share. It goes into the handout, so it must not solve the exercise."""

from grader.checking import Evidence, Failure, Student, show, translator

_ = translator(__file__)


def expect_answer(student: Student, values: list[int], expected: bool) -> None:
    got = student.call("is_sorted", values)
    if got is not expected:
        raise Failure(
            _("That is not the right verdict."),
            evidence=Evidence(text=f"is_sorted({values})", expected=show(expected), got=show(got)),
        )
