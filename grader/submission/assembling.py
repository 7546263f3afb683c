"""Builds the program and its notes from the chosen files."""

from __future__ import annotations

import ast
import posixpath
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from importlib.machinery import PathFinder

from grader.i18n import translator
from grader.submission import answers, limits
from grader.submission.choosing import Choice, own_answers
from grader.submission.effects import ANY_NAME
from grader.submission.needs import Needs
from grader.submission.newer_names import may_use_newer_names, modules_imported, version_of_names
from grader.submission.notes import listed, notes_on, where
from grader.submission.parsing import Parsed, Piece, Place
from grader.submission.parts import Cut
from grader.submission.program import (
    OLDEST_PYTHON,
    OWN_PYTHON,
    Need,
    Part,
    Program,
    Prose,
    Statement,
    Submission,
    Wanted,
)
from grader.submission.prose import prose_of
from grader.submission.repairs import HANDOUT, STUDENT_ID
from grader.submission.spellings import copies_as_typed
from grader.submission.starters import is_starter, without_stale_starters
from grader.submission.syntax_errors import syntax_errors
from grader.submission.workspace import Workspace, without_notebook_importer

_ = translator(__file__)

_BORROW = "get_ipython().borrowed"
_PROCESS_WIDE = (ANY_NAME, "os", "sys", "chdir", "environ")
_NOT_DATA = (".pdf", ".html", ".htm", ".docx", ".png", ".jpg", ".jpeg", ".svg", ".md", ".po")


def assemble(workspace: Workspace, choice: Choice) -> Submission:
    main, wanted, file = choice.main, workspace.wanted, choice.main.document.file
    helpers = workspace.helpers(main)
    apart = [each for each in choice.borrowed.values() if each not in helpers]
    files = [main, *helpers, *apart, *(each for part in apart for each in workspace.helpers(part))]
    files = list(dict.fromkeys(files))
    paths = {each: _path_from(main, each) for each in workspace.code.values()}
    borrowings = [
        Piece.of(Place(parsed.document.file, None, 0), f"{name} = {_BORROW}{name, paths[parsed]}")
        for name, parsed in choice.borrowed.items()
    ]
    unused = [parsed for parsed in workspace.code.values() if parsed not in files]

    given = {parsed: own_answers(parsed, workspace) for parsed in files} if files[1:] else {}
    blanks = {STUDENT_ID: Wanted(STUDENT_ID, None, '""'), **wanted}
    kept = {
        parsed: without_stale_starters(parsed.pieces, blanks, elsewhere)
        for parsed in paths
        for elsewhere in [set().union(*(given[other] for other in given if other is not parsed))]
    }
    written = [*map(_absolute, kept[main])]
    own = kept[main] = written + borrowings
    pieces = [piece for parsed in files for piece in kept[parsed]]
    plain = Needs(pieces, wanted)
    needs = {name: plain.of([name]) for name in wanted}
    needed = plain.of([*blanks, *main.tested])
    statements = _statements(pieces, needed, workspace)
    # Code can also reach a file in ways that its text does not show.
    statements |= _statements([piece for each in unused for piece in kept[each]], set(), workspace)

    unused = [parsed for parsed in unused if parsed not in choice.of_other_assignments]
    errors = [error for parsed in files for error in syntax_errors(parsed, needs, wanted)]
    readable = [parsed for parsed in (*files, *unused) if parsed not in choice.passed_over]
    prose = prose_of(readable, own, wanted, workspace.data)
    lacking = dict(_absent(workspace, [*files, *unused], pieces))
    absent = _with_prose(lacking, prose, wanted)
    lost = {name: set[object]([name]) for name in absent}
    errors += [e for parsed in unused for e in syntax_errors(parsed, lost, wanted) if e.names]

    notes = list(notes_on(files, needed))
    if apart:
        combined = listed(parsed.document.file for parsed in (main, *apart))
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
    modules = {
        path: tuple(map(statements.__getitem__, kept[parsed]))
        for parsed, path in sorted(paths.items(), key=lambda each: each[1])
        if parsed is not main and (parsed in files or not _is_taken(path, workspace))
    }
    present = [name for name in wanted if name not in lacking]
    python = max(
        (s.python for s in statements.values() if s.need is Need.PLAIN), default=OLDEST_PYTHON
    )
    whole = Submission(
        file,
        Program(tuple(map(statements.__getitem__, own)), modules, data, python),
        declared_student=answers.declared_as(STUDENT_ID, files),
        notes=tuple(notes),
        absent=absent,
        remarks={n: tuple(answers.remarks_on(main, wanted[n], wanted, errors)) for n in present},
        redefinitions={n: tuple(answers.redefinitions(written, n, wanted, file)) for n in present},
        relies_on={
            n: frozenset(statements[p] for p in needs[n] if isinstance(p, Piece)) for n in wanted
        },
        handout=answers.declared_as(HANDOUT, files),
        syntax_errors=tuple(errors),
        prose=prose,
    )
    parts, others = {}, pieces[len(own) :]
    for exercise in dict.fromkeys(each.exercise for each in workspace.asked if each.blank):
        asked = [each for each in workspace.asked if each.exercise == exercise]
        by_hand = {each.name: each for each in asked if each.is_prose}
        prose = prose_of(readable, own, by_hand, workspace.data)
        seen = replace(whole, prose=prose, absent=_with_prose(lacking, prose, by_hand))
        parts[exercise] = Part(seen)
        if asked[0].blank == main.blank and exercise in main.places:
            parts[exercise] = Cut(main, own, others, statements, asked).part(seen)
    return replace(whole, parts=parts)


def _with_prose(
    lacking: Mapping[str, str], prose: Mapping[str, Prose], wanted: Mapping[str, Wanted]
) -> dict[str, str]:
    """The absent answers, once those that stand in cells are taken into account."""
    absent = dict(lacking)
    for name, typed in prose.items():
        if typed.cells:
            absent.pop(name, None)
        elif wanted[name].cell and not typed.string.strip():
            absent[name] = _(
                "{name} has no answer yet. Write it in its place below the question, and save "
                "the file.",
                name=name,
            )
    return absent


def _statements(
    pieces: Sequence[Piece], needed: set[object], workspace: Workspace
) -> dict[Piece, Statement]:
    wanted, imported = workspace.wanted, modules_imported(piece.scope for piece in pieces)
    cautious = Needs(pieces, wanted, in_doubt=True)
    # A hidden test may look at any name that the question's code defines.
    in_questions = (
        n for p in pieces if p.is_given or p.section.exercise for n in p.scope.now.binds
    )
    possible = cautious.of([*wanted, *_PROCESS_WIDE, *in_questions])
    statements = {}
    for piece in pieces:
        now = piece.scope.now
        is_plain = piece in needed or ANY_NAME in now.binds or piece.scope.scripts
        need = Need.PLAIN if is_plain else Need.POSSIBLE if piece in possible else Need.NONE
        binds = frozenset(() if is_starter(piece, wanted) else now.binds)
        changes = binds | now.stores | (now.fills - cautious.fixed)
        python = piece.python
        if workspace.python > OWN_PYTHON and may_use_newer_names(piece.scope):
            of_names = version_of_names(piece.node, imported)
            python = max(python, of_names) if OWN_PYTHON < of_names <= workspace.python else python
        statements[piece] = Statement(
            *piece.place, piece.source, need, binds, changes, piece.output, piece.guarded, python
        )
    return statements


def _absolute(piece: Piece) -> Piece:
    """The graded file runs as a script, where `from .helper import f` has no package."""
    node = piece.node
    if not isinstance(node, ast.ImportFrom) or not node.level:
        return piece
    if not node.module and node.names[0].name == ANY_NAME:
        return piece
    node = ast.ImportFrom(node.module, node.names, 0) if node.module else ast.Import(node.names)
    return replace(piece, node=node, source=ast.unparse(node))


def _absent(
    workspace: Workspace, files: Sequence[Parsed], pieces: Sequence[Piece]
) -> Iterator[tuple[str, str]]:
    """The wanted names that have no answer, each with the cause. An import alone is no answer."""
    wanted, file = workspace.wanted, files[0].document.file
    written, failing = [], []
    for piece in pieces:
        module = without_notebook_importer(getattr(piece.node, "module", None) or "")
        if not module or not piece.scope.now.binds & {*wanted, ANY_NAME}:
            written.append(piece)
        elif workspace.files_for(module.replace(".", "/"), files[0]):
            written += [piece] if " as " in piece.source else []
        elif _is_taken(module, workspace) or PathFinder.find_spec(module.partition(".")[0]):
            written.append(piece)
        elif ANY_NAME not in piece.scope.now.binds or not _is_material(module, workspace):
            failing.append((piece, module))
    for name in wanted:
        if answers.definitions(written, name, wanted):
            continue
        imports = [each for each in failing if {name, ANY_NAME} & each[0].scope.now.binds]
        if imports and not any(name in error.names for error in files[0].broken):
            reason = _(
                "{name} has no answer here, and {module}, which you import ({where}), was not "
                "handed in. Hand in a zip that holds both files, or copy the code into {file}.",
                name=name,
                module=imports[-1][1].replace(".", "/") + ".py",
                where=where(imports[-1][0].place, file),
                file=file,
            )
        else:
            reason = answers.why_absent(files, name, wanted)
        yield name, reason


def _is_taken(name: str, workspace: Workspace) -> bool:
    """Whether this module or path has a name of Python's or the course's, as a queue.py has."""
    package = name.replace("/", ".").partition(".")[0]
    return package in workspace.reserved or package in sys.stdlib_module_names


def _is_material(module: str, workspace: Workspace) -> bool:
    stem = module.replace(".", "/")
    endings = f"/{stem}.py", f"/{stem}/__init__.py"
    return any(f"/{name}".endswith(endings) for name in workspace.material)


def _path_from(main: Parsed, other: Parsed) -> str:
    return posixpath.relpath(f"/{other.document.file}", posixpath.dirname(f"/{main.document.file}"))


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
        own = path.removeprefix(prefix)
        if path == files[0].document.file or (own[-3:] == ".py" and _is_taken(own, workspace)):
            continue
        if own in workspace.material and own[-3:] != ".py" and path not in workspace.written:
            continue
        if path not in named and (not path.startswith(prefix) or path.lower().endswith(_NOT_DATA)):
            continue
        size += len(workspace.data[path])
        if size <= limits.DATA_BYTES:
            data[own] = workspace.data[path]
        elif path in named:
            too_large.append(path)
    data |= copies_as_typed(files, data, workspace.material, limits.DATA_BYTES - size)
    return data, too_large
