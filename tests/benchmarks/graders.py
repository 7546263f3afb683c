"""Each grader in an environment of its own, set up with the same questions."""

import csv
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import questions
from tests.benchmarks.measuring import measure
from tests.benchmarks.questions import CHECKS, CHECKS_OF, LIBRARY, QUESTIONS

ROOT = Path(__file__).parents[2]
OUR_CHECKS = '''
import pytest
from benchlab import accepts
from grader.checking import Failure, check, show
from grader.result import Evidence

CHECKS = {checks!r}


@check(points=1)
@pytest.mark.parametrize("number", range(len(CHECKS)))
def test_cases(student, number):
    """Gets set {{number}} right."""
    for given, expected in CHECKS[number]:
        got = student.drive("benchlab:solve", {name!r}, given)
        if not accepts(given, expected, got):
            raise Failure("Wrong.", evidence=Evidence(expected=show(expected), got=show(got)))
'''


class Contender:
    """`prepare` returns the lanes to time; `scores` then reads what they wrote."""

    def __init__(self, work):
        self.work = work
        self.bin = work / self.name / "bin"
        if not (self.bin / "installed").exists():
            subprocess.run([sys.executable, "-m", "venv", self.bin.parent], check=True)
            subprocess.run([self.bin / "pip", "install", "-q", *self.packages], check=True)
            (self.bin / "installed").touch()
        self.folder = self._new_folder()

    def run(self, size, jobs, look_every=None):
        shutil.rmtree(self.folder)
        self.folder = self._new_folder()
        return measure(self.prepare(range(size), jobs), look_every)

    def _new_folder(self):
        return Path(tempfile.mkdtemp(dir=self.work / "runs"))

    def _command(self, name, *arguments):
        # The kernel is started as `python`, which must be this environment's.
        return ["env", f"PATH={self.bin}:/usr/bin:/bin", name, *arguments]


class Ours(Contender):
    name, packages = "search-grader", ("--editable", ROOT)

    def prepare(self, numbers, jobs):
        submitted = questions.write_class(self.folder, numbers)
        batch = ("batch", submitted, *self.selection(), "--jobs", jobs, "--out", "run")
        return [[(self._command("grader", *batch), self.folder)]]

    def selection(self):
        course = self.folder / "course"
        shutil.copytree(LIBRARY, course / "student_template" / LIBRARY.name)
        common = {"format": 1, "title": {"en": "Lab"}}
        files = {
            "course.json": common | {"library": LIBRARY.name},
            "assignments/lab.json": common | {"exercises": [{"id": each} for each in QUESTIONS]},
        }
        for name, (_exercise, parameters, _wrong) in QUESTIONS.items():
            answer = {"name": name, "kind": "function", "parameters": parameters}
            answer["summary"] = {"en": name}
            spec = {"id": name, "points": CHECKS, "answers": [answer]}
            files[f"{name}/spec.json"] = common | spec
            files[f"{name}/statement.en.md"] = f"Write `{name}`."
            files[f"{name}/hidden_checks.py"] = OUR_CHECKS.format(name=name, checks=CHECKS_OF[name])
        for name, content in files.items():
            file = course / "exercises" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(content if isinstance(content, str) else json.dumps(content))
        return ["--course", course]

    def scores(self):
        results = (self.folder / "run" / "reports").glob("*/result.json")
        assert all(json.loads(file.read_bytes())["isolation"] != "none" for file in results)
        with (self.folder / "run" / "grades.csv").open() as sheet:
            return {row["student"]: float(row["score"]) for row in csv.DictReader(sheet)}


class OursInDepth(Ours):
    """The search course's own three exercises: replays, traps, diagnosis and drawings."""

    def selection(self):
        return [f"--exercise={exercise}" for exercise, *_ in QUESTIONS.values()]


class Nbgrader(Contender):
    """It has no workers, so each core gets a course folder with a share of the class."""

    name, packages = "nbgrader", ("nbgrader==0.9.6", "ipykernel")

    def prepare(self, numbers, jobs):
        lanes = []
        for lane in range(jobs):
            course = self.folder / str(lane)
            shutil.copytree(LIBRARY, course / "source" / "lab" / LIBRARY.name)
            master = questions.notebook(questions.answers(0, 0), self._hidden)
            (course / "source" / "lab" / "lab.ipynb").write_text(master)
            measure([[(self._command("nbgrader", "generate_assignment", "lab"), course)]])
            questions.write_class(course, numbers[lane::jobs])
            steps = ("autograde", "generate_feedback")
            lanes.append([(self._command("nbgrader", step, "lab"), course) for step in steps])
        return lanes

    def _hidden(self, name, cases):
        return f"### BEGIN HIDDEN TESTS\n{questions.test_source(name, cases)}\n### END HIDDEN TESTS"

    def scores(self):
        found = {}
        for course in self.folder.iterdir():
            measure([[(self._command("nbgrader", "export"), course)]])
            with (course / "grades.csv").open() as sheet:
                found |= {row["student_id"]: float(row["score"]) for row in csv.DictReader(sheet)}
        return found


class Otter(Contender):
    """`otter run`, which needs no Docker and isolates nothing."""

    name, packages = "otter-grader", ("otter-grader==7.0.0", "ipykernel")

    def prepare(self, numbers, jobs):
        (self.folder / "tests").mkdir()
        for name, checks in CHECKS_OF.items():
            cases = [
                {"code": self._doctest(name, each), "points": 1, "hidden": True} for each in checks
            ]
            test = {"name": name, "suites": [{"type": "doctest", "cases": cases}]}
            (self.folder / "tests" / f"{name}.py").write_text(f"OK_FORMAT = True\ntest = {test!r}")
        shutil.copy(LIBRARY / "__init__.py", self.folder / "benchlab.py")
        generate = self._command("otter", "generate", "-o", "autograder.zip", "benchlab.py")
        measure([[(generate, self.folder)]])
        notebooks = sorted(questions.write_class(self.folder, numbers).glob("*/lab/lab.ipynb"))
        run = self._command("otter", "run", "-a", self.folder / "autograder.zip", "lab.ipynb")
        return [[(run, file.parent) for file in notebooks[lane::jobs]] for lane in range(jobs)]

    def _doctest(self, name, cases):
        importing, loop, body = questions.test_source(name, cases).splitlines()
        return f">>> {importing}\n>>> {loop}\n... {body}\n"

    def scores(self):
        return {
            file.parents[1].name: sum(
                test.get("score", 0) for test in json.loads(file.read_bytes())["tests"]
            )
            for file in self.folder.glob("submitted/*/lab/results.json")
        }
