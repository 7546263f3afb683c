"""The blank answers that a student starts from, written from the spec."""

from __future__ import annotations

import textwrap

from grader.course.records import Answer, Spec, localized
from grader.submission.program import Wanted

_WIDTH = 88
# Raw, so that Python itself accepts LaTeX and Windows paths in it.
_BLANK_PROSE = 'r"""\n"""'


def wanted(answer: Answer) -> Wanted:
    if answer.kind == "function":
        return Wanted(answer.name, answer.parameters)
    if answer.kind == "written":
        return Wanted(answer.name, None, _BLANK_PROSE, is_prose=True)
    return Wanted(answer.name, None, answer.starter)


def starter(spec: Spec) -> str:
    """Python source in the current language."""
    parts = ["\n".join(spec.imports), *map(_blank, spec.answers)]
    return "\n\n\n".join(filter(None, parts)) + "\n"


def _blank(answer: Answer) -> str:
    summary = localized(answer.summary)
    if answer.kind != "function":
        comment = textwrap.fill(summary, _WIDTH, initial_indent="# ", subsequent_indent="# ")
        return f"{comment}\n{answer.name} = {wanted(answer).starter}"
    escaped = summary.replace("\\", "\\\\").replace('"', '\\"')
    lines = textwrap.wrap(escaped, _WIDTH - 10)
    docstring = "\n    ".join(lines if len(lines) == 1 else [*lines, ""])
    return (
        f"def {answer.name}({', '.join(answer.parameters)}):\n"
        f'    """{docstring}"""\n'
        "    raise NotImplementedError"
    )
