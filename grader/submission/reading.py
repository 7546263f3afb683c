"""From a path, or a file's bytes, to a submission."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from grader.i18n import translator
from grader.submission import archives, limits
from grader.submission.assembling import assemble
from grader.submission.choosing import choose, own_answers
from grader.submission.documents import Cell, Document, clean_text, not_python, read_document
from grader.submission.limits import Allowance, TooLarge
from grader.submission.notes import listed
from grader.submission.parsing import Parsed
from grader.submission.program import Submission, Unreadable, Version, Wanted
from grader.submission.workspace import Workspace

_ = translator(__file__)

CODE_NAME = re.compile(r".*\.(py|ipynb)( ?\(\d+\))?(\.txt|\.json)?", re.IGNORECASE | re.DOTALL)
_EXPORTS = (".pdf", ".html", ".htm", ".rtf", ".doc", ".rar", ".7z", ".gz", ".tgz", ".tar")


def read_submission(
    path: Path,
    wanted: Sequence[Wanted],
    reserved: Collection[str],
    material: Mapping[str, Path],
    python: Version,
) -> Submission:
    file = archives.display_name(path.name or path.resolve().name)
    workspace = Workspace(wanted, reserved, Allowance(file), material, python)
    contents = archives.Contents(workspace.allowance)
    try:
        if not path.is_dir():
            data = archives.read_file(path, workspace.allowance)
            return read_bytes(file, data, wanted, reserved, material, python)
        contents.add_folder(path)
    except OSError as error:
        raise Unreadable(
            _(
                "{file} could not be opened ({reason}). Check the file and hand it in again.",
                file=file,
                reason=error.strerror,
            )
        ) from error
    return _read_contents(file, contents, workspace)


def read_bytes(
    name: str,
    data: bytes,
    wanted: Sequence[Wanted],
    reserved: Collection[str],
    material: Mapping[str, Path],
    python: Version,
) -> Submission:
    file = archives.display_name(name)
    workspace = Workspace(wanted, reserved, Allowance(file), material, python)
    workspace.allowance.one_file(len(data))
    if archives.is_zip(data):
        contents = archives.Contents(workspace.allowance)
        contents.add_zip(file, data)
        return _read_contents(file, contents, workspace)
    _require_python(workspace.add(read_document(file, data)), workspace)
    return assemble(workspace, choose(workspace))


def read_cells(
    cells: Sequence[str],
    wanted: Sequence[Wanted],
    file: str,
    reserved: Collection[str],
    python: Version,
) -> Submission:
    workspace = Workspace(wanted, reserved, Allowance(file), python=python)
    numbered = tuple(Cell(number, clean_text(source)) for number, source in enumerate(cells, 1))
    workspace.add(Document(file, numbered, is_notebook=True))
    return assemble(workspace, choose(workspace))


def _read_contents(file: str, contents: archives.Contents, workspace: Workspace) -> Submission:
    files = _without_course_modules(contents.files, workspace.reserved)
    code = [name for name in files if CODE_NAME.fullmatch(name)]
    if len(code) > limits.CODE_FILES:
        workspace.allowance.refuse(_("more than {limit} code files", limit=limits.CODE_FILES))
    workspace.data = {n: data for n, data in files.items() if n not in code or n.endswith(".py")}
    # A lone file is read whatever its name, as it would be outside an archive.
    for name in sorted(code or (files if len(files) == 1 else ()), key=_notebooks_last):
        try:
            if archives.is_zip(files[name]):
                archives.Contents(workspace.allowance).add_zip(name, files[name])
            is_package = name.endswith("__init__.py") and not files[name].strip()
            document = Document(name, ()) if is_package else read_document(name, files[name])
            _require_python(workspace.add(document), workspace)
        except TooLarge:
            raise
        except Unreadable as error:
            workspace.code.pop(name, None)
            contents.unreadable[name] = error

    if not any(p.pairs or own_answers(p, workspace) for p in workspace.code.values()):
        _raise_likeliest_error(contents, workspace)
    if not workspace.code:
        raise Unreadable(
            _(
                "{file} holds no notebook (.ipynb) and no Python file (.py). "
                "Hand in the file that holds your answers.",
                file=file,
            )
            + "".join(f" {note}" for note in _outside_note(contents))
        )
    choice = choose(workspace)
    if workspace.drop_unedited_material(choice.main, files):
        choice = choose(workspace)
    submission = assemble(workspace, choice)
    notes = [*_outside_note(contents), *list(map(str, contents.unreadable.values()))[:5]]
    helpers = workspace.helpers(choice.main)
    if rivals := [
        each for each in choice.passed_over if each.document.file not in workspace.written
    ]:
        notes.append(
            _(
                "{file} was graded. Other copies of your answers were not: {others}.",
                file=submission.file,
                others=listed(parsed.document.file for parsed in rivals),
            )
        )
    elif not choice.borrowed and len(workspace.code) > 1 + len(helpers):
        notes.append(_("Of the files handed in, {file} was graded.", file=submission.file))
    return replace(submission, notes=(*notes, *submission.notes))


def _notebooks_last(name: str) -> tuple[bool, str]:
    """So that a `%%writefile` cell replaces the copy that an earlier run saved."""
    return ".ipynb" in name, name


def _without_course_modules(files: dict[str, bytes], reserved: Collection[str]) -> dict[str, bytes]:
    """Drops copies of the course's modules, but not a folder that only shares such a name."""
    paths = {name: PurePosixPath(name) for name in files}
    packages = {
        folder
        for path in paths.values()
        if path.name in ("__init__.py", "spec.json")
        for folder in path.parents
        if folder.name in reserved
    }
    return {
        name: files[name]
        for name, path in paths.items()
        if not (path.suffix == ".py" and path.stem in reserved)
        and (path.suffix == ".ipynb" or packages.isdisjoint(path.parents))
    }


def _raise_likeliest_error(contents: archives.Contents, workspace: Workspace) -> None:
    """With no answer in sight, the work is probably in a file that could not be read."""
    for error in contents.unreadable.values():
        raise error
    if not workspace.code:
        for name, data in contents.files.items():
            if name.lower().endswith(_EXPORTS):
                read_document(name, data)


def _outside_note(contents: archives.Contents) -> list[str]:
    if not contents.outside:
        return []
    return [
        _(
            "Links, and paths that lead outside the submission, were left out: {files}.",
            files=listed(contents.outside),
        )
    ]


def _require_python(parsed: Parsed, workspace: Workspace) -> None:
    """Refuses a file that is not Python, going by its code, as its metadata is often wrong."""
    document = parsed.document
    definitions = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom
    if any(isinstance(piece.node, definitions) for piece in parsed.pieces) or parsed.written:
        return
    if any(re.search(r"(?m)^def \w", cell.source) for cell in document.cells):
        return
    is_foreign = document.language and "python" not in document.language.lower()
    if is_foreign and (parsed.broken or not own_answers(parsed, workspace)):
        raise Unreadable(
            _(
                "{file} is a notebook in {language}, but this course is graded in Python. "
                "Write your answers in the Python notebook from the handout.",
                file=document.file,
                language=document.language,
            )
        )
    attempted = own_answers(parsed, workspace) or any(
        error.names & workspace.wanted.keys() for error in parsed.broken
    )
    is_doubtful = parsed.broken or not document.file.lower().endswith(".py")
    if not document.is_notebook and not attempted and is_doubtful:
        raise not_python(document.file)
