"""Small courses for the tests of `forbidden`, of comparing with the reference, and of mutants."""

import json

from grader.course import Course

COMMON = {"format": 1, "title": {"en": "Week 1", "fr": "Semaine 1"}}


def answer(name, kind="function", **more):
    parameters = {"parameters": ["values"]} if kind == "function" else {}
    return (
        {"name": name, "kind": kind, "summary": {"en": "Do it.", "fr": "À vous."}}
        | parameters
        | more
    )


def exercise(name, answers, points=0, **more):
    spec = COMMON | {"id": name, "points": points, "answers": answers} | more
    return {
        f"exercises/{name}/spec.json": json.dumps(spec),
        f"exercises/{name}/statement.en.md": "Do it.",
        f"exercises/{name}/statement.fr.md": "À vous.",
    }


def course_of(root, files, languages=("en",)):
    ids = [name.split("/")[1] for name in files if name.endswith("spec.json")]
    week = {"exercises": [{"id": each} for each in ids], "shares": {"slip": 0.5}}
    settings = {"secret": "a secret for these tests", "languages": languages}
    files = files | {
        "exercises/course.json": json.dumps(COMMON | settings),
        "exercises/assignments/week.json": json.dumps(COMMON | week),
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Course(root)
