from grader.checking import Failure, Student, check
from searchkit.answers import UNREADABLE, Unreadable
from searchkit.functions import expect_values
from searchkit.functions.diagnosing import expect_small_cases

from .judge import OVERESTIMATES, read_factor, read_graph
from .public_diagnosis import small_cases


@check(points=0, personal=True)
def test_readable(student: Student) -> None:
    """Every witness that is given can be read."""
    try:
        for name in filter(student.has, ("terrain_k", "terrain_w", "witness_w")):
            read_factor(student, name)
        if student.has("witness_edges") and student.has("witness_h"):
            read_graph(student)
    except Unreadable as failure:
        raise Failure(failure.message, mistake=UNREADABLE) from None


@check(points=1)
def test_example(student: Student) -> None:
    """Finds the overestimate in the statement's example."""
    edges = [("S", "A", 1), ("A", "G", 2), ("S", "G", 5)]
    expect_values(student, OVERESTIMATES, [((edges, "G", {"S": 4, "A": 1, "G": 0}), ["S"])])


@check(points=0)
def test_small_cases(student: Student) -> None:
    """Passes the small cases that are built to show common mistakes."""
    expect_small_cases(student, *small_cases())
