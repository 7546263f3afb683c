"""How `forbidden` rules on real students' programs, beside the course's own verdicts.

    python -m tests.benchmarks.forbidden PATH/data.zip

The data is that of Refactory, as in refactory.py. The wrong programs are run, to see which of them
pass the tests. The right ones are only read.
"""

import json
import tempfile
import zipfile
from pathlib import Path

import click

from grader.checking.forbidden import Rules
from grader.course.starters import wanted
from grader.grading import Grader
from grader.submission import read_cells
from tests.benchmarks.refactory import course_for, read

BARRED = {3: ["OrderedDict"], 4: ["sort", "sorted"], 5: ["sort", "sorted"]}


def measure(question, folder, barred):
    course, shared = course_for(question, folder, 0)

    def passes(grader, path):
        result = grader.grade_cells([shared, read(path)], "work.ipynb", "sample")
        return result.score == result.max_score

    with Grader(course, course.select(), seeks_slips=False) as grader:
        passing = [
            each for each in sorted(question.glob("code/wrong/*.py")) if passes(grader, each)
        ]
    spec = folder / "exercises/task/spec.json"
    spec.write_text(json.dumps(json.loads(read(spec)) | {"forbidden": barred}))
    exercise = course.exercise("task")
    rules, names = Rules(course, exercise), [wanted(each) for each in exercise.spec.answers]

    def is_barred(path):
        return bool(rules.breaches(read_cells([shared, read(path)], names, "work.ipynb")).uses)

    right = sorted(question.glob("code/correct/*.py"))
    missed = [each.name for each in passing if not is_barred(each)]
    return len(passing), missed, len(right), [each.name for each in right if is_barred(each)]


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, dir_okay=False))
def main(data):
    print("| Question | Barred | Wrong, but pass | Not caught | Right | Right, but barred |")
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(data) as archive:
        archive.extractall(folder)
        for number in range(1, 6):
            question, barred = Path(folder, f"data/question_{number}"), BARRED.get(number, [])
            found = measure(question, Path(folder, str(number)), barred)
            print("", number, barred, *found, "", sep=" | ", flush=True)


if __name__ == "__main__":
    main()
