"""Offers the true costs as a heuristic that is not consistent."""

from solution import answer_sheet as right
from solution import combine_heuristics


def answer_sheet(student_id):
    return {"admissible_only": combine_heuristics(list(right(student_id).values()))}
