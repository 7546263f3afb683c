"""Writes instructors' notebooks, and looks at what an import makes of them."""

import json

from grader.importing.importer import lay_out
from grader.importing.updating import Record


def cell(kind, source, **more):
    extra = {"outputs": [], "execution_count": None} if kind == "code" else {}
    return {"cell_type": kind, "source": source, "metadata": {}, **extra, **more}


def text(source, **more):
    return cell("markdown", source, **more)


def raw(source):
    return cell("raw", source)


def code(source, shows=None):
    output = {"output_type": "execute_result", "data": {"text/plain": [shows]}, "metadata": {}}
    return cell("code", source, outputs=[output] if shows else [])


def solution(body, given=""):
    """A solution region, under the line `given` if that opens a block."""
    indent = " " * 4 * given.endswith(":")
    lines = ["### BEGIN SOLUTION", *body.split("\n"), "### END SOLUTION"]
    return "\n".join(filter(None, [given, *(indent + line for line in lines)]))


def hidden(body):
    return f"### BEGIN HIDDEN TESTS\n{body}\n### END HIDDEN TESTS"


def marked(entry, label, **flags):
    """With nbgrader's metadata."""
    return entry | {"metadata": {"nbgrader": {"grade_id": label, "schema_version": 3, **flags}}}


def answer(label, source):
    return marked(code(source), label, solution=True)


def graded(label, source, points=1):
    return marked(code(source), label, grade=True, points=points)


def question(settings, prompt, solutions, tests=()):
    """In otter's current format."""
    cells = [raw(f"# BEGIN QUESTION\n{settings}"), text(prompt)]
    cells += [raw("# BEGIN SOLUTION"), *solutions, raw("# END SOLUTION")]
    cells += [raw("# BEGIN TESTS"), *tests, raw("# END TESTS")] if tests else []
    return [*cells, raw("# END QUESTION")]


def write(folder, cells, name="lab", files=None):
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in (files or {}).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(content, "utf-8")
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    (path := folder / f"{name}.ipynb").write_text(json.dumps(notebook), "utf-8")
    return path


class Read:
    """A notebook as it is laid out before anything has been run."""

    def __init__(self, folder, cells, files=None, record=None):
        path = write(folder / "source", cells, files=files)
        self.layout = lay_out(path, folder / "course", None, record or Record())
        self.files = self.layout.files()
        self.ids = [each.id for each in self.layout.notebook.questions]
        self.checks = [check for each in self.layout.checks().values() for check in each]
        self.remarks = "\n".join(f"{n}: {said}" for n, said in self.layout.notebook.remarks)
        self.cells = json.loads(self.files["student_template/lab/homework.ipynb"])["cells"]
        self.blank = ["".join(each["source"]) for each in self.cells]

    def spec(self, index=0):
        return json.loads(self.files[f"exercises/{self.ids[index]}/spec.json"])

    def prelude(self, index=-1):
        return [run.source for run in self.checks[index].prelude.runs]


def contents(root):
    files = (path for path in root.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}
