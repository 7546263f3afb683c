"""A student's machine: a Python without the grader, and a handout to work in."""

import json
import os
import subprocess
import sysconfig
import venv
from importlib import metadata
from pathlib import Path

import nbformat
from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from packaging.requirements import Requirement

from tests.support.course import source

STUDENT = "sample-001"


def python_with(folder, requirements):
    """A new environment that links to these installed distributions and to what they require."""
    venv.create(folder, symlinks=True)
    site = Path(sysconfig.get_path("purelib", vars={"base": str(folder)}))
    pending, seen = list(map(Requirement, requirements)), set()
    while pending:
        needed = pending.pop()
        if needed.name in seen or (needed.marker and not needed.marker.evaluate({"extra": ""})):
            continue
        seen.add(needed.name)
        found = metadata.distribution(needed.name)
        pending += map(Requirement, found.requires or ())
        for name in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
            if not (site / name).exists():
                (site / name).symlink_to(found.locate_file(name))
    return folder / "bin" / "python"


def run(python, folder, *arguments, typed="", **environment):
    done = subprocess.run(
        [python, "-m", *arguments],
        cwd=folder,
        env={"PATH": os.defpath, "PYTHONUTF8": "1", **environment},
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert "Traceback" not in done.stdout + done.stderr
    return done


def execute(python, folder, notebook):
    """Run every cell in a real kernel. Gives the last run of each source, with its outputs."""
    spec = python.parent / "kernels" / "student"
    spec.mkdir(parents=True, exist_ok=True)
    argv = [str(python), "-E", "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    environment = {"IPYTHONDIR": str(spec), "PYTHONDONTWRITEBYTECODE": "", "PYTHONPATH": ""}
    settings = {"argv": argv, "display_name": "student", "env": environment}
    (spec / "kernel.json").write_text(json.dumps(settings))
    specs = KernelSpecManager(kernel_dirs=[str(spec.parent)])
    manager = KernelManager(kernel_name="student", kernel_spec_manager=specs)
    client = NotebookClient(
        notebook, km=manager, timeout=300, resources={"metadata": {"path": str(folder)}}
    )
    client.execute(cleanup_kc=True)
    return {cell.source: cell.outputs for cell in notebook.cells if cell.cell_type == "code"}


def append(path, text):
    path.write_text(path.read_text("utf-8") + "\n\n" + text, "utf-8")


def told(outputs, form="text/plain"):
    return "".join(each.data[form] if "data" in each else each.text for each in outputs)


def read_notebook(folder):
    return nbformat.read(folder / "homework.ipynb", 4)


def solve(notebook):
    """Fill in the id, and the cell above each check."""
    for cell, following in zip(notebook.cells, notebook.cells[1:]):
        cell.source = cell.source.replace('STUDENT_ID = ""', f'STUDENT_ID = "{STUDENT}"')
        if following.source.startswith('check("'):
            cell.source = source(following.source.split('"')[1], student=STUDENT)
    return notebook


def public_verdicts(result):
    return {
        f"{exercise.id}-{check.name}": check.status
        for exercise in result.exercises
        for check in exercise.checks
        if not check.hidden
    }
