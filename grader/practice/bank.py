"""Practice questions as data, which a handout can hold without the code that solves them."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from itertools import cycle, islice
from pathlib import Path
from random import Random

import msgspec

from grader.course import Course
from grader.course.modules import make_importable
from grader.errors import GraderError
from grader.i18n import current_language, translator
from grader.practice.drills import Drill, Topic, Verdict, topics_in
from grader.result import Evidence

_ = translator(__file__)

QUESTIONS_PER_TOPIC = 10
_MOST_DRAWS = 3 * QUESTIONS_PER_TOPIC


class StoredMarker(msgspec.Struct):
    """A function that ships, and the arguments that come before the typed answer, as a literal.

    A relative `module` is in the course that `layer` numbers among `Course.layers`.
    """

    module: str
    function: str
    arguments: str
    layer: int


class StoredDrill(msgspec.Struct):
    """A `Drill` as data. With no `marker`, a typed answer is only compared with `answer`."""

    question: Evidence
    answer: str
    working: str
    pitfalls: list[str]
    marker: StoredMarker | None

    def restored(self, exercises_dir: Path) -> Drill:
        mark: Callable[[str], Verdict] = partial(_compare, self.answer)
        if self.marker:
            parent = _parents(exercises_dir)[self.marker.layer]
            module = import_module(self.marker.module, parent)
            positional, named = ast.literal_eval(self.marker.arguments)
            mark = partial(getattr(module, self.marker.function), *positional, **named)
        return Drill(self.question, self.answer, self.working, self.pitfalls, mark)


class StoredTopic(msgspec.Struct):
    """A topic with a fixed list of questions."""

    id: str
    title: str
    drills: list[StoredDrill]

    def restored(self, exercises_dir: Path) -> Topic:
        def drills(rng: Random) -> Iterator[Drill]:
            shuffled = rng.sample(self.drills, len(self.drills))
            return (each.restored(exercises_dir) for each in cycle(shuffled))

        return Topic(self.id, self.title, drills)


# The topics of each exercise that has any, by its id.
Bank = dict[str, list[StoredTopic]]


def bank_of(folders: Collection[Path], shipped: Collection[Path]) -> Bank:
    """Draws the same questions each time. `shipped` are the files that marking may rely on."""
    bank: Bank = {folder.name: [] for folder in folders}
    for folder in folders:
        bank[folder.name] += [
            StoredTopic(topic.id, str(topic.title), [_stored(d, folder, shipped) for d in drills])
            for topic, drills in _drawn(folder, current_language())
            if drills
        ]
    return {name: topics for name, topics in bank.items() if topics}


@cache
def _drawn(folder: Path, _language: str) -> list[tuple[Topic, list[Drill]]]:
    """Cached, since the service builds a handout for each student."""
    try:
        return [(topic, _distinct(topic)) for topic in topics_in(folder)]
    except Exception as error:
        raise GraderError(
            f"{folder / 'practice.py'} could not draw the handout's practice questions: "
            f"{type(error).__name__}: {error}. `grader practice` shows where."
        ) from error


def _distinct(topic: Topic) -> list[Drill]:
    found: dict[bytes, Drill] = {}
    for drill in islice(topic.drills(Random(f"handout {topic.id}")), _MOST_DRAWS):
        found.setdefault(msgspec.json.encode(drill.question), drill)
        if len(found) == QUESTIONS_PER_TOPIC:
            break
    return list(found.values())


def _stored(drill: Drill, folder: Path, shipped: Collection[Path]) -> StoredDrill:
    marker = _marker(partial(drill.mark), _parents(folder.parent), shipped)
    pitfalls = list(map(str, drill.pitfalls))
    return StoredDrill(drill.question, str(drill.answer), str(drill.working), pitfalls, marker)


@cache
def _parents(exercises_dir: Path) -> list[str]:
    return [make_importable(each.exercises_dir) for each in Course(exercises_dir.parent).layers]


def _marker(
    mark: partial[Verdict], parents: list[str], shipped: Collection[Path]
) -> StoredMarker | None:
    function, arguments = mark.func, (mark.args, mark.keywords)
    if not inspect.isfunction(function) or Path(inspect.getfile(function)) not in shipped:
        return None
    if function.__globals__.get(function.__name__) is function:
        with suppress(ValueError, SyntaxError):
            if ast.literal_eval(repr(arguments)) == arguments:
                layer = 0 if function.__module__.startswith(parents[0]) else len(parents) - 1
                module = function.__module__.removeprefix(parents[layer])
                return StoredMarker(module, function.__name__, repr(arguments), layer)
    return None


def _compare(answer: str, typed: str) -> Verdict:
    if _plain(typed) == _plain(answer):
        return Verdict("right")
    return Verdict(
        "wrong",
        _("That is not our answer. Read the solution, in case yours says the same another way."),
    )


def _plain(text: str) -> str | float:
    try:
        return float(text)
    except ValueError:
        return " ".join(text.casefold().replace(",", ", ").split())
