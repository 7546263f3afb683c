"""How many real students' wrong programs get a verified line.

    python -m tests.benchmarks.refactory PATH/data.zip [QUESTION ...]

The data is that of Refactory (Hu et al., ASE 2019), from github.com/githubhuyang/refactory. Each
question becomes an exercise whose checks are its tests, and whose reference is its instructor's.
"""

import ast
import json
import tempfile
import time
import zipfile
from collections import Counter
from pathlib import Path

import click

from grader.course import Course
from grader.grading import Grader
from tests.benchmarks.course_cost import sandbox_cpu

CHECKS = '''
import pytest
from grader.checking import Failure, check

{shared}
CASES = {cases!r}


@check(points=1)
@pytest.mark.parametrize("number", range(len(CASES)))
def test_case(student, number):
    """Case {{number}}."""
    name, arguments, expected = CASES[number]
    if str(student.call(name, *eval(arguments))) != expected:
        raise Failure("That is not the right result.")
'''


def read(path):
    return path.read_text("utf-8") if path.exists() else ""


def course_for(question, folder, more_right):
    cases = []
    for path in sorted(question.glob("ans/input_*")):
        call = ast.parse(read(path).strip(), mode="eval").body
        expected = read(path.with_name(path.name.replace("input", "output"))).strip()
        cases.append((call.func.id, ast.unparse(ast.List(call.args)), expected))
    solution = read(question / "code/reference/reference.py")
    answers = [
        {
            "name": each.name,
            "kind": "function",
            "parameters": [parameter.arg for parameter in each.args.args],
            "summary": {"en": "See the data."},
        }
        for each in ast.parse(solution).body
        if isinstance(each, ast.FunctionDef) and any(each.name == case[0] for case in cases)
    ]
    common = {"format": 1, "title": {"en": question.name}}
    spec = {"id": "task", "points": len(cases), "answers": answers, "limits": {"seconds": 0.5}}
    week = {"exercises": [{"id": "task"}], "shares": {"slip": 0.5}}
    shared = read(question / "code/global.py")
    files = {
        "exercises/course.json": json.dumps(common | {"secret": "for the benchmark alone"}),
        "exercises/assignments/week.json": json.dumps(common | week),
        "exercises/task/spec.json": json.dumps(common | spec),
        "exercises/task/statement.en.md": "See the data.",
        "exercises/task/checks.py": CHECKS.format(shared=shared, cases=cases),
        "reference/task/solution.py": solution,
    }
    for path in sorted(question.glob("code/correct/*.py"))[::23][:more_right]:
        files[f"reference/task/right/{path.name}"] = read(path)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return Course(folder), shared


def measure(question, folder, more_right, every, shown):
    course, shared = course_for(question, folder, more_right)
    counts = Counter()
    with Grader(course, course.select()) as grader:
        for path in sorted(question.glob("code/wrong/*.py"))[::every]:
            before = time.process_time() + sandbox_cpu()
            result = grader.grade_cells([shared, read(path)], "work.ipynb", "sample")
            assert not result.staff_notes, (path, result.staff_notes)
            (judged,) = result.exercises
            if judged.status == "passed":
                continue
            verified = [each for each in judged.suspects if each.verified]
            counts.update(failing=1, verified=bool(verified), alone=len(verified) == 1)
            counts["cpu"] += time.process_time() + sandbox_cpu() - before
            if shown:
                print(f"## {path.name}", len(verified), read(path), sep="\n")
                print(*(each.edit for each in judged.suspects), sep="\n")
    return counts


def row(name, counts):
    total = counts["failing"]
    print(
        f"| {name} | {total} | {counts['verified'] / total:.1%} | {counts['alone'] / total:.1%} "
        f"| {counts['cpu'] / total:.2f} |"
    )


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, dir_okay=False))
@click.argument("questions", nargs=-1, type=click.IntRange(1, 5))
@click.option("--more-right", default=0, help="Add this many students' right programs.")
@click.option("--every", default=1, help="Take one program in this many.")
@click.option("--show", is_flag=True, help="Print each program, with its edits.")
def main(data, questions, more_right, every, show):
    total = Counter()
    print("| Question | Failing | A verified line | One line alone | CPU s each |")
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(data) as archive:
        archive.extractall(folder)
        for number in questions or range(1, 6):
            question, course = Path(folder, f"data/question_{number}"), Path(folder, str(number))
            row(number, counts := measure(question, course, more_right, every, show))
            total.update(counts)
    row("All", total)


if __name__ == "__main__":
    main()
