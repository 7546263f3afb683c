"""An exercise's pool.json, and the paper that a student's id picks from it."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grader.checking import Failure, QuestionBlock, Student, pick
from searchkit.quiz.questions import Form, Question, Variant

POOL_FILE = "pool.json"


class Entry(NamedTuple):
    """One question of a quiz: its answer's name, its wording, and every variant of its data."""

    name: str
    form: Form
    variants: list[Variant]


@cache
def load_pool(folder: Path) -> list[Entry]:
    return [
        Entry(
            entry["name"],
            Form(**entry["form"]),
            [
                Variant(dict(zip(entry["fields"], values)), options)
                for values, options in entry["variants"]
            ],
        )
        for entry in json.loads((folder / POOL_FILE).read_bytes())
    ]


def paper(folder: Path, student_id: str) -> list[Question]:
    """One question of each family, so that every paper covers the same ground."""
    return [question_of(entry, student_id) for entry in load_pool(folder)]


def question_of(entry: Entry, student_id: str) -> Question:
    name, form, variants = entry
    return Question(name, form, pick(variants, student_id, f"quiz {form.family}"))


def display_paper(folder: Path, student_id: str) -> list[QuestionBlock]:
    return [question.block() for question in paper(folder, student_id)]


def expect_readable(folder: Path, student: Student) -> None:
    """Says nothing on whether an answer is right, since students run it as often as they like."""
    problems = []
    for question in paper(folder, student.id):
        try:
            value = student.value(question.name)
            if question.form.kind == "number":
                question.read_number(value)
            else:
                question.read_letters(value)
        except Failure as failure:
            problems.append(failure.message)
    if problems:
        raise Failure("\n".join(problems))
