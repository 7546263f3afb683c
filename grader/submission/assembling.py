"""Builds the program and its notes from the chosen files."""

from __future__ import annotations

import ast
import posixpath
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from grader.i18n import translator
from grader.submission import answers, limits, namesakes
from grader.submission.breakage import syntax_errors
from grader.submission.choosing import Choice
from grader.submission.effects import ANY_NAME
from grader.submission.notes import is_installed, listed, notes_on, where
from grader.submission.ordering import in_working_order
from grader.submission.parsing import Parsed, Piece, Place
from grader.submission.program import Program, Submission, Wanted
from grader.submission.prose import prose_of
from grader.submission.repairs import HANDOUT, STUDENT_ID
from grader.submission.slicing import needed, needed_by_each
from grader.submission.starters import without_stale_starters
from grader.submission.workspace import Workspace, packages_of

_ = translator(__file__)

_SELF_CHECK = "selfcheck"
_SELF_CHECK_CALLS = ("check", "show", "hand_in")
_NOT_DATA = (".pdf", ".html", ".htm", ".docx", ".png", ".jpg", ".jpeg", ".svg", ".md", ".po")


def assemble(workspace: Workspace, choice: Choice) -> Submission:
    main, wanted = choice.main, workspace.wanted
    helpers = dict(workspace.helpers(main))
    pieces = [p for p in map(_absolute, main.pieces) if not _imports_nothing(p, helpers, wanted)]
    absent = _failed_imports(workspace, main, pieces)

    # Answers that are in another file are imported from it, as a module of its own.
    parts: dict[Parsed, str] = {}
    for name, parsed in choice.borrowed.items():
        if name in absent or not answers.definitions(pieces, name, wanted):
            absent.pop(name, None)
            module = parts.setdefault(parsed, f"_answers_{len(parts) + 1}")
            helpers = workspace.helpers(parsed) | helpers
            place = Place(parsed.document.file, None, 1)
            pieces.append(Piece.of(place, f"from {module} import {name}"))

    files = list(dict.fromkeys([main, *parts, *helpers.values()]))
    packages = {name.partition(".")[0] for name in helpers}
    kept, skipped = _select(pieces, wanted, workspace, packages)
    modules: dict[str, list[Piece]] = {package: [] for package in packages_of(helpers)}
    for parsed, module in parts.items():
        modules[module] = _select(parsed.pieces, wanted, workspace, packages)[0]
    words = {parsed: _words(parsed) for parsed in files} if helpers else {}
    for module, parsed in helpers.items():
        mentioned = set(wanted).union(*(words[other] for other in files if other is not parsed))
        importable = [piece for piece in parsed.pieces if not piece.guarded]
        modules[module], left_out = _select(importable, mentioned, workspace, packages)
        skipped += left_out

    unused = [parsed for parsed in workspace.code.values() if parsed not in files]
    current = [parsed for parsed in (*files, *unused) if parsed not in choice.passed_over]
    prose = prose_of(current, kept, wanted)
    remarks = {}
    for name, answer in wanted.items():
        if answers.definitions(kept, name, wanted):
            if found := tuple(answers.remarks_on(main, kept, answer, wanted)):
                remarks[name] = found
        elif answer.is_prose and prose[name].cells:
            absent.pop(name, None)
        elif name not in absent and not _is_bound_dynamically(name, kept):
            absent[name] = answers.why_absent([*files, *unused], name, wanted)

    notes = list(notes_on(files, skipped, packages | workspace.reserved))
    if parts:
        combined = listed(parsed.document.file for parsed in (main, *parts))
        notes.insert(0, _("Your answers were taken from several files: {files}.", files=combined))
    data, too_large = _data_files(workspace, files)
    if too_large:
        notes.append(
            _(
                "Data files past the limit of {limit} MB in all were left out: {files}.",
                limit=limits.DATA_BYTES // limits.MB,
                files=listed(too_large),
            )
        )
    program = Program(
        tuple(piece.statement for piece in kept),
        {name: tuple(p.statement for p in body) for name, body in sorted(modules.items())},
        data,
    )
    submission = Submission(
        main.document.file,
        program,
        answers.declared_as(STUDENT_ID, files),
        tuple(notes),
        absent,
        remarks,
        handout=answers.declared_as(HANDOUT, files),
        syntax_errors=tuple(syntax_errors(files, unused, wanted, absent)),
        prose=prose,
    )
    return replace(submission, as_written=_as_written(submission, pieces, kept, wanted))


def _as_written(
    submission: Submission, pieces: Sequence[Piece], kept: Sequence[Piece], names: Collection[str]
) -> dict[str, Submission]:
    versions = namesakes.versions_of(kept, names)
    readings = {}
    for name, own in needed_by_each(kept, names).items() if versions else ():
        if found := list(namesakes.usurpers(pieces, set(own), versions, name)):
            dropped = {piece for _helper, piece in found}
            statements = tuple(piece.statement for piece in kept if piece not in dropped)
            remark = _(
                "Later code replaces what {name} relies on ({helpers}), so {name} was graded "
                "with the earlier version. Give each helper a name of its own.",
                name=name,
                helpers=listed(dict.fromkeys(helper for helper, _piece in found)),
            )
            program = replace(submission.program, statements=statements)
            readings[name] = replace(submission, program=program, remarks={name: (remark,)})
    return readings


def _select(
    pieces: Sequence[Piece], names: Iterable[str], workspace: Workspace, helpers: Collection[str]
) -> tuple[list[Piece], list[Piece]]:
    """The statements to run, in order, and those that were of no use to `names`."""
    wanted = {STUDENT_ID: Wanted(STUDENT_ID, None, '""'), **workspace.wanted}
    own = {p.node.name for p in pieces if isinstance(p.node, ast.FunctionDef)}
    candidates = [
        piece
        for piece in without_stale_starters(pieces, wanted)
        if not _is_self_check(piece.node, own) and not answers.overwrites_with_result(piece, wanted)
    ]
    kept = needed(candidates, names, helpers)
    running = set(kept)
    return in_working_order(kept), [piece for piece in candidates if piece not in running]


def _is_self_check(node: ast.stmt, own_functions: set[str]) -> bool:
    match node:
        case ast.Import(names=[ast.alias(name=module)]) | ast.ImportFrom(module=str(module)):
            return module.partition(".")[0] == _SELF_CHECK
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=module)))):
            return module == _SELF_CHECK
        case ast.Expr(value=ast.Call(func=ast.Name(id=name), args=arguments)):
            is_literal = all(isinstance(argument, ast.Constant) for argument in arguments)
            return name in _SELF_CHECK_CALLS and is_literal and name not in own_functions
    return False


def _absolute(piece: Piece) -> Piece:
    """The graded file runs as a script, where `from .helper import f` has no package."""
    node = piece.node
    if not isinstance(node, ast.ImportFrom) or not node.level:
        return piece
    if not node.module and node.names[0].name == ANY_NAME:
        return piece
    node = ast.ImportFrom(node.module, node.names, 0) if node.module else ast.Import(node.names)
    return replace(piece, node=node, source=ast.unparse(node))


def _imports_nothing(
    piece: Piece, helpers: Mapping[str, Parsed], wanted: Mapping[str, Wanted]
) -> bool:
    """Whether this imports an answer from a helper that has only its starter, or not even that."""
    match piece.node:
        case ast.ImportFrom(module=str(module), names=[ast.alias(name=name, asname=None)]):
            if name in wanted and module in helpers:
                theirs = helpers[module].pieces
                is_found = answers.definitions(theirs, name, wanted)
                return not is_found and not _is_bound_dynamically(name, theirs)
    return False


def _failed_imports(workspace: Workspace, main: Parsed, pieces: list[Piece]) -> dict[str, str]:
    """The answers that are imported from a file that was not handed in."""
    wanted, helpers, file = workspace.wanted, workspace.helpers(main), main.document.file
    known = workspace.reserved | {name.partition(".")[0] for name in helpers}
    failing = {
        piece: piece.node.module
        for piece in pieces
        if isinstance(piece.node, ast.ImportFrom)
        and piece.node.module
        and (package := piece.node.module.partition(".")[0]) not in known
        and not is_installed(package)
    }
    others = [piece for piece in pieces if piece not in failing]
    causes = {}
    for name in wanted:
        suspects = [piece for piece in failing if {name, ANY_NAME} & piece.scope.now.binds]
        is_broken = any(name in error.names for error in main.broken)
        if suspects and not is_broken and not answers.definitions(others, name, wanted):
            causes[name] = _(
                "{name} has no answer here, and {module}, which you import ({where}), was not "
                "handed in. Hand in a zip that holds both files, or copy the code into {file}.",
                name=name,
                module=failing[suspects[-1]].replace(".", "/") + ".py",
                where=where(suspects[-1].place, file),
                file=file,
            )
    return causes


def _words(parsed: Parsed) -> set[str]:
    return {word for piece in parsed.pieces for word in re.findall(r"\w+", piece.source)}


def _is_bound_dynamically(name: str, pieces: Sequence[Piece]) -> bool:
    """Whether `exec` or `globals()` may define the name."""
    return any(
        name in piece.source and ANY_NAME in piece.scope.now.stores | piece.scope.later.stores
        for piece in pieces
    )


def _data_files(
    workspace: Workspace, files: Sequence[Parsed]
) -> tuple[dict[str, bytes], list[str]]:
    """Data by its path from the graded file's folder. What the code names has first claim."""
    folder = posixpath.dirname(files[0].document.file)
    prefix = folder and folder + "/"
    code = "\n".join(p.source for parsed in files for p in parsed.pieces) if workspace.data else ""
    named = {path for path in workspace.data if posixpath.basename(path) in code}
    data, too_large, size = {}, [], 0
    for path in sorted(workspace.data, key=lambda p: (p not in named, len(workspace.data[p]), p)):
        if path not in named and (not path.startswith(prefix) or path.lower().endswith(_NOT_DATA)):
            continue
        size += len(workspace.data[path])
        if size <= limits.DATA_BYTES:
            data[path.removeprefix(prefix)] = workspace.data[path]
        elif path in named:
            too_large.append(path)
    return data, too_large
