"""Names exercises and written answers. Marks hang on these names, so they outlast changes."""

from __future__ import annotations

import hashlib
import keyword
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence

from grader.importing import texts
from grader.importing.code import defined_names, pieces_of
from grader.importing.records import Cell, Notebook, Question, Written

# For each name that was ever given, what its question was known by.
Known = dict[str, list[str]]
_WEIGHTS = {"label": 100, "cell": 20, "text": 8, "solution": 6, "title": 3, "name": 2}
_GENERATED_LABEL = re.compile(r"cell[-_][0-9a-f]{8,}")


def slug(text: str, longest: int = 40) -> str:
    """Lower-case letters, digits and underscores. It may be empty, or start with a digit."""
    letters = "".join(
        c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)
    )
    name = "_".join(re.findall(r"[a-z0-9]+", letters.lower()))
    return (
        name if len(name) <= longest else name[: longest + 1].rpartition("_")[0] or name[:longest]
    )


def spoken_label(label: str) -> str:
    """Empty for the label that nbgrader makes up."""
    return "" if _GENERATED_LABEL.fullmatch(label) else label


def unused(name: str, taken: Collection[str]) -> str:
    options = (name, *(f"{name}_{number}" for number in range(2, len(taken) + 3)))
    return next(each for each in options if each not in taken)


def name_exercises(notebook: Notebook, stem: str, known: Known, taken: Collection[str]) -> Known:
    # An id is also a package's name, so it cannot start with a digit.
    prefix = slug(slug(stem, 200).lstrip("0123456789_"), 24) or f"nb_{slug(stem, 24)}".rstrip("_")
    keys = [_keys(each, each.answer_cells or each.cells) for each in notebook.questions]
    wishes = [
        f"{prefix}_{_own_name(each).removeprefix(f'{prefix}_')}" for each in notebook.questions
    ]
    names = _names(keys, wishes, known, taken)
    for question, name in zip(notebook.questions, names):
        question.id = name
    return known | dict(zip(names, keys))


def likeness_to(notebook: Notebook, known: Known, kinds: tuple[str, ...]) -> float:
    """The share of questions that have one of these kinds of key in common with a known one."""
    earlier = {key for keys in known.values() for key in keys if key.startswith(kinds)}
    keys = [_keys(each, each.answer_cells or each.cells) for each in notebook.questions]
    return sum(not earlier.isdisjoint(each) for each in keys) / min(len(keys), len(known) or 1)


def name_written(notebook: Notebook, known: Known) -> Known:
    """A written answer never takes a name that the notebook's code has."""
    taken = {w for c in notebook.cells if c.is_code for w in re.findall(r"\w+", c.whole)}
    pairs = [(question, each) for question in notebook.questions for each in question.written]
    keys = [_keys(question, each.cells) for question, each in pairs]
    wishes = [_written_name(question, each, taken) for question, each in pairs]
    names = _names(keys, wishes, known, taken)
    for (_question, written), name in zip(pairs, names):
        written.name = name
    return known | dict(zip(names, keys))


def _own_name(question: Question) -> str:
    title = re.sub(r"^[\d\W]+", "", texts.title(question, ()))
    options = [spoken_label(question.label), "" if question.tests else title]
    options += [*_defined(question.answer_cells), title, texts.opening_words(question), "question"]
    return next(filter(None, map(slug, options)))


def _written_name(question: Question, written: Written, taken: Collection[str]) -> str:
    name = slug(spoken_label(written.cells[0].label)) or _own_name(question)
    name = name if name[0].isalpha() else f"answer_{name}"
    return f"{name}_answer" if name in taken or keyword.iskeyword(name) else name


def _defined(cells: Iterable[Cell]) -> list[str]:
    """What the solutions define, functions and classes first."""
    code = [cell for cell in cells if cell.is_code]
    given = {piece.source for cell in code for piece in pieces_of(cell.blank)}
    pieces = [p for cell in code for p in pieces_of(cell.solved) if p.source not in given]
    pieces = [
        piece for piece in reversed(pieces) if not piece.scope.imports or piece.scope.later.reads
    ]
    pieces.sort(key=lambda piece: not hasattr(piece.node, "name"))
    return [name for piece in pieces for name in sorted(defined_names([piece]))]


def _keys(question: Question, cells: Sequence[Cell]) -> list[str]:
    """What a question may be known again by, once it has been edited or moved."""
    ids = (str(cell.stored.get("id") or "") for cell in cells)
    found = {
        "label": [cell.label for cell in cells],
        "cell": [each for each in ids if not re.fullmatch(r"\D*\d{,3}", each)],  # not by position
        "text": [_digest(texts.prompt(question, Written(list(cells), [])))],
        "solution": [_digest(cell.solved) for cell in cells],
        "title": [re.sub(r"[\d\W]+", " ", texts.title(question, ())).strip()],
        "name": _defined(cells),
    }
    return sorted({f"{kind}:{key}" for kind, keys in found.items() for key in keys if key})


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12] if text.strip() else ""


def _names(
    keys: Sequence[list[str]], wishes: Sequence[str], known: Known, taken: Collection[str]
) -> list[str]:
    """The closest matches keep their names. A name that has been retired goes to no newcomer."""
    matches = sorted(
        (-_likeness(own, earlier), index, name)
        for index, own in enumerate(keys)
        for name, earlier in known.items()
    )
    names: dict[int, str] = {}
    for unlikeness, index, name in matches:
        is_same = -unlikeness > _WEIGHTS["title"] or (unlikeness and name == wishes[index])
        if is_same and index not in names and name not in names.values():
            names[index] = name
    for index, wish in enumerate(wishes):
        names.setdefault(index, unused(wish, {*taken, *known, *names.values()}))
    return [names[index] for index in range(len(keys))]


def _likeness(keys: list[str], others: list[str]) -> int:
    return sum(_WEIGHTS.get(kind, 0) for kind in {k.split(":")[0] for k in {*keys} & {*others}})
