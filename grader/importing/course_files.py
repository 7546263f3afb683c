"""Lays a notebook out as the files of a course."""

from __future__ import annotations

import base64
import json
import mimetypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

import msgspec

from grader.course.records import SpecLimits
from grader.i18n import current_language, translator
from grader.importing import answers, texts
from grader.importing.check_files import Check, check_files, checks_of
from grader.importing.code import Step, defined_names, pieces_of, steps_of
from grader.importing.material import Material
from grader.importing.naming import spoken_label
from grader.importing.preludes import Preludes
from grader.importing.records import Cell, Notebook, Question, Written
from grader.importing.reference import reference
from grader.notebooks import notebook_bytes

_ = translator(__file__)

Files = dict[str, bytes]
# The rest of a cell's metadata may hold anything, such as a copy of an output.
_KEPT_METADATA = ("deletable", "editable", "format", "raw_mimetype", "slideshow")


def as_json(value: object) -> bytes:
    return (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode(errors="replace")


@dataclass
class Layout:
    """The assignment `name`, whose material goes in `folder`, as the notebook now stands.

    `unsliced` has the questions whose reference needs all the code before it.
    """

    notebook: Notebook
    name: str
    folder: str
    material: Material
    own_modules: dict[str, set[str]]
    limits: SpecLimits = field(default_factory=SpecLimits)
    unsliced: set[Question] = field(default_factory=set)

    def checks(self) -> dict[Question, list[Check]]:
        preludes = Preludes(self.notebook, steps_of(self.notebook.cells), self.own_modules)
        return {question: checks_of(question, preludes) for question in self.notebook.questions}

    def answer_names(self, question: Question, checks: list[Check]) -> list[str]:
        uses = [check.prelude.students for check in checks]
        return answers.answer_names(question, self._steps(question), uses) if checks else []

    def files(self) -> Files:
        assignment = {
            "format": 1,
            "title": texts.assignment_title(self.notebook) or self.name,
            "exercises": [{"id": question.id} for question in self.notebook.questions],
        }
        files = {f"exercises/assignments/{self.name}.json": as_json(assignment)}
        for question, checks in self.checks().items():
            files |= self._exercise(question, checks)
        public = self.material.public | {"homework.ipynb": self.notebook_file(is_solved=False)}
        return files | {f"student_template/{self.folder}/{p}": each for p, each in public.items()}

    def notebook_file(self, is_solved: bool) -> bytes:
        return notebook_bytes(self._cells(is_solved))

    def _steps(self, question: Question) -> list[Step]:
        cells = self.notebook.cells
        return steps_of(cells[: cells.index(question.cells[-1]) + 1])

    def _exercise(self, question: Question, checks: list[Check]) -> Files:
        steps, names = self._steps(question), self.answer_names(question, checks)
        title = (
            texts.title(question, names)
            or spoken_label(question.label)
            or texts.opening_words(question)
            or _("Question {number}", number=self.notebook.questions.index(question) + 1)
        )
        described = [_code_answer(name, steps, self.notebook.tool) for name in names]
        described += [_written_answer(question, each, title) for each in question.written]
        forbidden = answers.forbidden(question)
        spec = {
            "format": 1,
            "id": question.id,
            "title": title,
            "points": round(sum(test.points for test in question.tests), 4),
            "material": self.folder,
            "limits": msgspec.to_builtins(self.limits),
            **({"forbidden": forbidden} if forbidden else {}),
            "answers": described,
        }
        statement, images = _statement(question)
        own = {f"statement.{current_language()}.md": f"{statement or title}\n"}
        own |= check_files(question, checks, f"{self.name}.ipynb")
        files = {"spec.json": as_json(spec)} | images
        files |= {path: text.encode(errors="replace") for path, text in own.items()}
        files |= {f"hidden_files/{p}": each for p, each in self.material.hidden[question].items()}
        needed = {*names, *(name for check in checks for name in check.prelude.students)}
        solution = reference(question, steps, needed, question in self.unsliced)
        files = {f"exercises/{question.id}/{path}": each for path, each in files.items()}
        return files | {f"reference/{question.id}/solution.py": solution.encode(errors="replace")}

    def _cells(self, is_solved: bool) -> Iterator[dict[str, Any]]:
        owners = {cell: each for each in self.notebook.questions for cell in each.cells}
        for cell in self.notebook.cells:
            had_text = "".join(cell.stored.get("source", "")).strip()
            is_emptied = cell.role == "given" and had_text and not (cell.blank or "").strip()
            if cell.blank is None or (is_emptied and not (is_solved and cell.solved.strip())):
                continue
            source = cell.solved if is_solved else cell.blank
            if cell.is_code:
                source = texts.without_directives(source, self.notebook.tool)
            source = source.strip("\n")
            metadata = cell.stored.get("metadata", {})
            metadata = {key: metadata[key] for key in _KEPT_METADATA if key in metadata}
            if ours := _our_metadata(cell, owners.get(cell)):
                metadata["grader"] = ours
            entry: dict[str, Any] = {"cell_type": cell.kind, "metadata": metadata, "source": source}
            if cell.is_code:
                entry |= {"execution_count": None, "outputs": []}
            elif attachments := _attachments(cell, source):
                entry["attachments"] = attachments
            yield entry


def _our_metadata(cell: Cell, question: Question | None) -> dict[str, object]:
    ours: dict[str, object] = {}
    # A question's cells go when an assignment leaves it out, but others may need what is given.
    defines = cell.is_code and cell.role == "given" and defined_names(pieces_of(cell.blank))
    if question and defines:
        if _leads_to_unseen_tests(cell, question):
            ours |= {"exercise": question.id, "role": "answer"}
    elif question:
        ours["exercise"] = question.id
        if name := next((each.name for each in question.written if cell in each.cells), ""):
            ours |= {"role": "written", "answer": name}
        elif cell.role != "given" and cell.is_code:
            ours["role"] = cell.role
    if cell.label:
        ours["label"] = cell.label
    if cell.is_locked and cell.is_code and cell.role == "given" and cell.blank == cell.solved:
        ours["locked"] = True
    return ours


def _leads_to_unseen_tests(cell: Cell, question: Question) -> bool:
    """With no test cell to mark the place, a question is checked after its last answer cell."""
    at = question.cells.index(cell)
    is_answered = any(each.role == "answer" for each in question.cells[:at])
    return is_answered and any(e.role == "test" and e.blank is None for e in question.cells[at:])


def _attachments(cell: Cell, source: str) -> dict[str, Any]:
    """Those that the text still shows. One that only a solution showed stays behind."""
    stored = cell.stored.get("attachments")
    return {
        name: data
        for name, data in (stored.items() if isinstance(stored, dict) else ())
        if any(f"attachment:{each}" in source for each in (name, quote(name)))
    }


def _statement(question: Question) -> tuple[str, Files]:
    """A statement cannot hold attachments, so they become files beside it."""
    parts, images = [], Files()
    for cell, text in texts.statement(question):
        for name, bundle in _attachments(cell, text).items():
            for media, data in bundle.items():
                content = "".join(data).encode()
                file = f"image{len(images) + 1}{mimetypes.guess_extension(media) or ''}"
                is_text = content.lstrip().startswith(b"<")
                images[file] = content if is_text else base64.b64decode(content + b"==")
                for spelling in (name, quote(name)):
                    text = text.replace(f"attachment:{spelling}", file)
        parts.append(text)
    return "\n\n".join(parts), images


def _code_answer(name: str, steps: list[Step], tool: str) -> dict[str, Any]:
    described = answers.described(name, steps)
    if "starter" in described:
        described["starter"] = texts.without_directives(described["starter"], tool)
    summary = texts.summary(described.get("starter", ""))
    summary = summary or _("Define {name}, as the statement says.", name=name)
    return {"name": name, "kind": described["kind"], "summary": summary} | described


def _written_answer(question: Question, written: Written, title: str) -> dict[str, Any]:
    return {
        "name": written.name,
        "kind": "written",
        "cell": "code" if any(cell.is_code for cell in written.cells) else "markdown",
        "summary": texts.prompt(question, written) or title,
        "rubric": [{"text": text, "points": points} for text, points in written.rubric],
    }
