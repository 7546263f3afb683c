"""Puts the material beside the notebook, and the course's own copy of it in the self-check."""

from __future__ import annotations

from grader.course import Assignment, Course
from grader.course.material import BLANK_NOTEBOOK, material_files, working_files
from grader.errors import GraderError
from grader.handout.selfcheck_backend.material import digest
from grader.handout.selfcheck_backend.records import Borrowed
from grader.handout.shipping import Files

_READ_ME = "README.md"
_MOST_BYTES_TWICE = 2_000_000


def with_material(files: Files, assignment: Assignment) -> Files:
    """The handout's own files and the material. A read-me of the material goes before ours."""
    ours = {name.partition("/")[0].casefold() for name in files}
    beside = {}
    for name, path in working_files(assignment.exercises).items():
        if name.casefold() == _READ_ME.casefold():
            beside[_READ_ME] = path.read_bytes() + b"\n\n" + files[_READ_ME]
        elif name.partition("/")[0].casefold() in ours:
            raise GraderError(f"{path} has the name of one of the handout's own files. Rename it.")
        else:
            beside[name] = path.read_bytes()
    return files | beside


def kit_material(course: Course, assignment: Assignment) -> tuple[Files, dict[str, Borrowed]]:
    """The files that the self-check carries, and those too large to be in the zip twice."""
    carried, borrowed, room = {}, {}, _MOST_BYTES_TWICE
    for path in sorted(material_files(assignment.exercises), key=lambda path: path.stat().st_size):
        name = "/".join(path.relative_to(course.template_dir).parts[1:])
        in_kit, content = path.relative_to(course.root).as_posix(), path.read_bytes()
        room -= len(content)
        if room >= 0 or name == BLANK_NOTEBOOK or path.suffix in (".py", ".md"):
            carried[in_kit] = content
        else:
            borrowed[in_kit] = Borrowed(name, digest(content))
    return carried, borrowed
