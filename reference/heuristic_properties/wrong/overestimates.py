"""Breaks consistency by raising an estimate."""

from solution import answer_sheet as right


def answer_sheet(student_id):
    return {"admissible_only": right(student_id)["admissible_only"] | {"A": 40}}
