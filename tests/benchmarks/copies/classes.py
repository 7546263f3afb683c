"""Classes of honest look-alikes, and the copies that are planted in them."""

import ast
import re
import zipfile
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import combinations
from random import Random

from tests.benchmarks.copies import searches
from tests.benchmarks.copies.disguises import KINDS, disguised
from tests.support.course import COURSE

REFERENCE = "reference"
QUESTIONS = range(1, 6)


@dataclass
class Class:
    """A student has a cell for each of five exercises; it is empty if they skipped that one."""

    students: dict
    starter: list
    reference: list
    asked: set
    # From a pair of ids, to its kind of disguise and how many exercises were copied.
    planted: dict = field(default_factory=dict)


def _class(rows, starter, reference, asked):
    return Class({f"s{n:05}": list(row) for n, row in enumerate(rows)}, starter, reference, asked)


def of_searches(size, random):
    """The course's other right solutions are answers too: those with one name, one student's."""
    rows = [searches.answers(random) for _ in range(size)]
    folders = [COURSE.reference_dir / each for each in searches.EXERCISES]
    names = sorted({path.name for each in folders for path in each.glob("right/*.py")})
    for name, row in zip(random.sample(names, len(names)), random.sample(rows, size // 15)):
        for place, path in enumerate(each / "right" / name for each in folders):
            row[place] = path.read_text("utf-8") if path.exists() else row[place]
    starters = COURSE.reference_dir.parent / "student_template/starters"
    starter = [(starters / f"{each}.py").read_text("utf-8") for each in searches.EXERCISES]
    reference = [(each / "solution.py").read_text("utf-8") for each in folders]
    return _class(rows, starter, reference, {*searches.EXERCISES, "problem", "h"})


class Refactory:
    """The set names no students. It holds most programs twice, and many again with a small edit.

    Two students who are dealt such a pair would share one author's work, so `drop` says which go:
    "edits" (those whose words and signs are 90% the same as an earlier one's, names included),
    "repeats" (only those that are the same but for spacing) or "nothing". There are then fewer
    programs than students, so some students skip a question.
    """

    def __init__(self, path, drop="edits"):
        with zipfile.ZipFile(path) as archive:

            def texts(number, folder):
                start = f"data/question_{number}/code/{folder}/"
                names = [n for n in archive.namelist() if n.startswith(start) and n.endswith(".py")]
                return [archive.read(n).decode().replace("\r\n", "\n") for n in sorted(names)]

            self.programs = [texts(each, "correct") for each in QUESTIONS]
            self.reference = [texts(each, "reference")[0] for each in QUESTIONS]
        if drop != "nothing":
            likeness = 0.9 if drop == "edits" else 1
            self.programs = [_distinct(each, likeness) for each in self.programs]

    def __call__(self, size, random):
        columns = []
        for programs in self.programs:
            # A small class skips as often as one of 300 does.
            padded = programs + [""] * (max(size, 300) - len(programs))
            columns.append(random.sample(padded, size))
        heads = [re.findall(r"(?m)^def (\w+)(.*)", each) for each in self.reference]
        starter = ["".join(f"def {n}{rest}\n    pass\n\n" for n, rest in each) for each in heads]
        return _class(zip(*columns), starter, self.reference, {n for e in heads for n, _ in e})


def only(make, place):
    """Classes with one exercise. Those who skipped it are left out."""

    def made(size, random):
        group = make(size, random)
        rows = [[cells[place]] for cells in group.students.values() if cells[place]]
        return _class(rows, [group.starter[place]], [group.reference[place]], group.asked)

    return made


def _distinct(programs, likeness):
    kept, compare = {}, SequenceMatcher(autojunk=False)
    for text in programs:
        tokens = tuple(re.findall(r"\w+|\S", re.sub(r"(?m)^def .*", "", text)))
        compare.set_seq2(tokens)
        for other in () if tokens in kept or likeness == 1 else kept:
            compare.set_seq1(other)
            tests = compare.real_quick_ratio, compare.quick_ratio, compare.ratio
            if all(test() >= likeness for test in tests):
                break
        else:
            kept.setdefault(tokens, text)
    return list(kept.values())


def _copy(group, source, own, kind, count, random):
    """`own`, with `count` of the source's answers in place of its own."""
    answered = [place for place, cell in enumerate(source) if cell and _parses(cell)]
    places = sorted(random.sample(answered, min(count, len(answered))))
    cells = dict(zip(places, disguised([source[p] for p in places], kind, random, group.asked)))
    return [cells.get(place, cell) for place, cell in enumerate(own)]


def _length(cells):
    return sum(len(list(ast.walk(ast.parse(each)))) for each in cells if _parses(each))


def _parses(cell):
    try:
        return bool(ast.parse(cell))
    except SyntaxError:
        return False


def planted(make, size, seed, plan, longest=False):
    """A class in which each (kind, exercises copied) of the plan is one student's work.

    With `longest`, the sources are among the longest third.
    """
    random = Random(seed)
    group = make(size, random)
    enough = min(3, len(group.starter))
    able = [name for name, cells in group.students.items() if sum(map(bool, cells)) >= enough]
    chosen = random.sample(able, 2 * len(plan))
    if longest:
        rest = [name for name in able if name not in chosen[1::2]]
        rest.sort(key=lambda name: -_length(group.students[name]))
        chosen[::2] = random.sample(rest[: len(able) // 3], len(plan))
    for (kind, count), source, copier in zip(plan, chosen[::2], chosen[1::2]):
        own = group.students[copier]
        group.students[copier] = _copy(group, group.students[source], own, kind, count, random)
        group.planted[frozenset((source, copier))] = kind, count
    return group


def with_ring(make, size, seed, members):
    """`members` of the class hand in one student's work, each in a disguise of their own."""
    random = Random(seed)
    group = make(size, random)
    source = max(random.sample(sorted(group.students), 3), key=lambda n: all(group.students[n]))
    ring = random.sample(sorted(group.students.keys() - {source}), members - 1)
    for name in ring:
        cells = group.students[source], group.students[name]
        group.students[name] = _copy(group, *cells, random.choice(KINDS), 5, random)
    group.planted = {frozenset(each): ("ring", 5) for each in combinations([source, *ring], 2)}
    return group


def with_reference(make, size, seed, count):
    random = Random(seed)
    group = make(size, random)
    name, kind = random.choice(sorted(group.students)), KINDS[seed % len(KINDS)]
    group.students[name] = _copy(group, group.reference, group.students[name], kind, count, random)
    group.planted[frozenset((name, REFERENCE))] = kind, count
    return group


def with_retyped(size, seed, path):
    """The file's name says what it was copied from: the reference, or the student of that seed."""
    group = of_searches(size, Random(seed))
    copier, source = sorted(group.students)[:2]
    group.students[copier] = path.read_text("utf-8").split("# %%\n")
    if path.stem.startswith(REFERENCE):
        source = REFERENCE
    else:
        group.students[source] = searches.answers(Random(int(path.stem)))
    group.planted[frozenset((copier, source))] = path.stem, 5
    return group
