"""Names a mistake by trying the student's function on small lists that anyone may see."""

from collections.abc import Sequence

from grader.checking import Evidence, Failure, Finding, Mistake, Student, translator

_ = translator(__file__)

REJECTS_TIES = Mistake(
    "rejects_ties",
    _.lazy("Equal neighbours count as out of order"),
    _.lazy("A sorted list can hold the same value twice."),
    _.lazy("What does your comparison give for two equal values?"),
)
SKIPS_A_PAIR = Mistake(
    "skips_a_pair",
    _.lazy("One pair of neighbours is not compared"),
    _.lazy("A single pair out of order is enough to make a list unsorted."),
    _.lazy("How many pairs of neighbours do three values make, and how many do you compare?"),
)


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    def verdict(values: list[int]) -> object:
        return student.attempt(None, "is_sorted", values).value

    if verdict([1, 2, 3]) is not True or verdict([3, 2, 1]) is not False:
        return []
    for mistake, values, expected in [
        (REJECTS_TIES, [1, 1, 2], True),
        (SKIPS_A_PAIR, [2, 1, 3], False),
        (SKIPS_A_PAIR, [1, 3, 2], False),
    ]:
        if verdict(values) is (not expected):
            example = Evidence(
                text=f"is_sorted({values})", expected=str(expected), got=str(not expected)
            )
            return [Finding(mistake, failures, example)]
    return []
