"""Finds each wanted name's answer, or the likely reason that it has none."""

from __future__ import annotations

import ast
import difflib
import re
from collections.abc import Iterator, Mapping, Sequence

from grader.i18n import translator
from grader.submission.effects import ANY_NAME
from grader.submission.notes import where
from grader.submission.parsing import Parsed, Piece, differ
from grader.submission.program import BrokenStatement, Wanted
from grader.submission.starters import fills_in, is_starter

_ = translator(__file__)


def definitions(pieces: Sequence[Piece], name: str, wanted: Mapping[str, Wanted]) -> list[Piece]:
    """The statements that give `name` something other than its starter."""
    found, is_bound = [], False
    for piece in pieces:
        now, later = piece.scope.now, piece.scope.later
        if piece.is_test:
            continue
        if name in now.binds:
            is_bound = True
            if not is_starter(piece, wanted):
                found.append(piece)
        elif name in later.binds or (
            ANY_NAME in now.stores | later.stores and name in piece.source
        ):
            is_bound = True
            found.append(piece)
        elif (not wanted[name].is_code and name in now.stores | now.fills | later.stores) or (
            wanted[name].is_class and _completes(piece, name) and not is_starter(piece, wanted)
        ):
            found.append(piece)
    return found if is_bound else []


def _completes(piece: Piece, name: str) -> bool:
    """Whether this gives the class a method from outside, or is a subclass of it."""
    now = piece.scope.now
    if isinstance(piece.node, ast.FunctionDef | ast.ClassDef):
        return name in now.reads and not piece.is_given
    return name in now.stores or (name in now.fills and "setattr" in now.reads)


def declared_as(name: str, files: Sequence[Parsed]) -> str:
    """The constant that the first file to give one assigns to `name`."""
    return next(filter(None, (_last_constant(name, parsed.pieces) for parsed in files)), "")


def _last_constant(name: str, pieces: Sequence[Piece]) -> str:
    declared = ""
    for piece in pieces:
        if name in piece.scope.now.binds:
            match getattr(piece.node, "value", None):
                case ast.Constant(value=str(text)):
                    declared = text.strip().encode(errors="replace").decode() or declared
                case ast.Constant(value=int(number)) if number.bit_length() < 200:
                    declared = str(number)
    return declared


def why_absent(files: Sequence[Parsed], name: str, wanted: Mapping[str, Wanted]) -> str:
    """Says why `name` has no answer, and how to fix it. `files` starts with the graded one."""
    return next(_reasons(files, name, wanted))


def _reasons(files: Sequence[Parsed], name: str, wanted: Mapping[str, Wanted]) -> Iterator[str]:
    main, answer = files[0].document.file, wanted[name]
    pieces = [piece for parsed in files for piece in parsed.pieces]
    written = [piece for piece in pieces if not piece.is_given and not piece.is_test]
    for parsed in files:
        for error in reversed(parsed.broken):
            if name in error.names:
                yield _(
                    "{name} could not be read because of a syntax error ({where}): {reason}. "
                    "Fix that line and run it again.",
                    name=name,
                    where=where(error.place, main),
                    reason=error.reason.rstrip(".?"),
                )
    for piece in written:
        if _is_nested_in(piece.node, answer):
            yield _(
                "{name} is defined inside {outer} ({where}), where the grader cannot reach it. "
                "Move it out, so that its first line is not indented.",
                name=name,
                outer=getattr(piece.node, "name", ""),
                where=where(piece.place, main),
            )
    for piece in written:
        for other in sorted(piece.scope.now.binds - wanted.keys() - piece.section.words):
            if _looks_like(other, piece, answer) and not is_starter(piece, wanted):
                yield _(
                    "{name} has no answer, but you defined {other} ({where}). "
                    "If that is your answer, rename it to {name}.",
                    name=name,
                    other=other,
                    where=where(piece.place, main),
                )
    cells = files[0].document.cells
    prompts = {m for m in files[0].pairs.values() if not cells[m].tags.role}
    for cell in (cell for m, cell in enumerate(cells) if m not in prompts):
        if not cell.is_code and not answer.is_prose and _holds_answer(cell.source, answer):
            yield _(
                "{name} seems to be in cell {cell}, which is a text cell and is never run. "
                "If that is your answer, change the cell's type to Code.",
                name=name,
                cell=cell.number,
            )
    for piece in (each for parsed in files for each in reversed(parsed.pieces)):
        if name in piece.scope.now.binds and is_starter(piece, wanted):
            if answer.is_prose and piece.place.cell is not None:
                yield _(
                    "{name} is still the empty starter ({where}). Write your answer there, or in "
                    "a text cell below it, and save the notebook.",
                    name=name,
                    where=where(piece.place, main),
                )
            yield _(
                "{name} is still the empty starter ({where}). Write your answer there.",
                name=name,
                where=where(piece.place, main),
            )
    form = f"def {name}({', '.join(answer.parameters or ())}):"
    form = f"class {name}:" if answer.is_class else form if answer.is_code else f"{name} = ..."
    yield _(
        "{name} is not defined in {file}. Write your answer under exactly this name: {form}",
        name=name,
        file=main,
        form=form,
    )


def redefinitions(
    kept: Sequence[Piece], name: str, wanted: Mapping[str, Wanted], main: str
) -> Iterator[str]:
    versions = [
        piece
        for piece in kept
        if name in piece.scope.now.binds and not is_starter(piece, wanted)
        if not fills_in(piece, name) and not isinstance(piece.node, ast.Delete)
    ]
    for last in versions[-1:]:
        if differ(versions) and not isinstance(last.node, ast.For | ast.While | ast.If | ast.Try):
            yield _(
                "{name} is defined {count} times. The last definition ({where}) was graded.",
                name=name,
                count=len(versions),
                where=where(last.place, main),
            )
        used = last.scope.later.reads - wanted.keys()
        helpers: dict[str, list[Piece]] = {}
        for piece in kept:
            if isinstance(piece.node, ast.FunctionDef | ast.ClassDef) and piece.node.name in used:
                helpers.setdefault(piece.node.name, []).append(piece)
        for helper, found in (each for each in helpers.items() if differ(each[1])):
            yield _(
                "{name} uses {helper}, which is defined more than once. "
                "The last definition ({where}) counts everywhere.",
                name=name,
                helper=helper,
                where=where(found[-1].place, main),
            )


def remarks_on(
    parsed: Parsed, answer: Wanted, wanted: Mapping[str, Wanted], errors: Sequence[BrokenStatement]
) -> Iterator[str]:
    name, main = answer.name, parsed.document.file
    for error in [error for error in errors if name in error.names][:3]:
        yield _(
            "Code that {name} relies on has a syntax error ({where}) and was left out: {reason}.",
            name=name,
            where=where(error, main),
            reason=error.message.rstrip(".?"),
        )
    bindings = [piece for piece in parsed.pieces if name in piece.scope.now.binds]
    given = [piece for piece in bindings if not is_starter(piece, wanted)]
    if not given:
        return
    if given[-1] is not bindings[-1] and definitions(parsed.pieces, name, wanted)[-1] in given:
        yield _(
            "An empty starter for {name} ({where}) comes after your answer. It was ignored.",
            name=name,
            where=where(bindings[-1].place, main),
        )
    if isinstance(last := given[-1].node, ast.FunctionDef) and answer.parameters:
        taken = tuple(parameter.arg for parameter in last.args.args)
        if taken != answer.parameters and sorted(taken) == sorted(answer.parameters):
            yield _(
                "{name} takes ({given}), but it is called with ({expected}), in that order.",
                name=name,
                given=", ".join(taken),
                expected=", ".join(answer.parameters),
            )


def _is_nested_in(node: ast.stmt, answer: Wanted) -> bool:
    if not isinstance(node, ast.FunctionDef | ast.ClassDef):
        return False
    for part in ast.walk(node):
        match part:
            case ast.FunctionDef(name=answer.name) | ast.ClassDef(name=answer.name) if (
                part is not node
            ):
                return True
            case ast.Name(id=answer.name, ctx=ast.Store()) if answer.parameters is None:
                return True
    return False


def _looks_like(other: str, piece: Piece, answer: Wanted) -> bool:
    mine, theirs = (text.lower().replace("_", "") for text in (answer.name, other))
    if mine == theirs:
        return True
    if answer.is_class or isinstance(piece.node, ast.ClassDef):
        if not answer.is_code or not isinstance(piece.node, ast.ClassDef):
            return False
        if theirs == f"my{mine}":
            return True
    elif isinstance(piece.node, ast.FunctionDef):
        if answer.parameters is None or len(piece.node.args.args) != len(answer.parameters):
            return False
        if re.fullmatch(rf"(my)?{re.escape(mine)}(search|algo|algorithm|v?\d+)?", theirs):
            return True
    elif answer.parameters is not None or not isinstance(piece.node, ast.Assign):
        return False
    if abs(len(mine) - len(theirs)) > 3:
        return False
    one_letter_off = len(mine) == len(theirs) > 4 and sum(map(str.__ne__, mine, theirs)) == 1
    return (
        one_letter_off
        or sorted(mine) == sorted(theirs)
        or difflib.SequenceMatcher(None, mine, theirs).ratio() > 0.85
    )


def _holds_answer(text: str, answer: Wanted) -> bool:
    """A statement may show a signature or an example too, but not as the cell's own code."""
    if answer.name not in text:
        return False
    name = re.escape(answer.name)
    if answer.is_class:
        return bool(re.search(rf"(?m)^[ \t]*class +{name}\b.*:\n(.*\n)*?[ \t]+def ", text))
    if answer.parameters is not None:
        return bool(
            re.search(rf"(?m)^[ \t]*def +{name} *\(", text)
            and re.search(r"(?m)^[ \t]+(return|yield)\b", text)
        )
    before_prose = re.split(r"(?m)^(?:#{2,} |```)", text.strip().removeprefix("```"))[0]
    return bool(re.search(rf"(?m)^{name} *= *[^\s.]", before_prose))
