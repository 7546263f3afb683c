"""The personal heuristics as lower-case text, with decimal commas and without the goal."""

from solution import answer_sheet as dicts


def answer_sheet(student_id):
    return {
        name: " ; ".join(f"{town.lower()} = {h[town] or '0,5'}" for town in "SABCD")
        for name, h in dicts(student_id).items()
    }
