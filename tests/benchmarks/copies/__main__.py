"""How many planted copies `grader similar` ranks within twice their number.

    python -m tests.benchmarks.copies planted --refactory PATH/data.zip

The data is that of Refactory (Hu et al., ASE 2019), from github.com/githubhuyang/refactory.
Seeds below 100 were used to tune the weights, so report on others.
"""

import csv
import time
from collections import defaultdict
from itertools import product
from pathlib import Path

import click

from grader.authoring.samples import notebook
from grader.similarity.code import CodeIndex, Document
from tests.benchmarks.copies import classes, rivals
from tests.benchmarks.copies.disguises import CLUTTERED, KINDS, UNFORESEEN
from tests.benchmarks.copies.searches import EXERCISES

SIZE, COPIES = 300, 28
OURS = ("ours", "")
refactory = click.option("--refactory", type=click.Path(exists=True), help="Its data.zip.")
first_seed = click.option("--seed", default=100, help="The first seed.")
repeats = click.option("--classes", "repeats", default=3, help="How many classes for each row.")


@click.group(help=__doc__)
def main():
    pass


def index_of(group):
    documents = [Document(*each) for each in group.students.items()]
    reference = Document(classes.REFERENCE, group.reference)
    return CodeIndex(documents, starter=group.starter, others=[reference])


def found(group, ranking):
    top = {frozenset(each[:2]) for each in ranking[: 2 * len(group.planted)]}
    return [(kind, pair in top) for pair, (kind, _count) in group.planted.items()]


def share(results, kind=None):
    hits = [hit for each, hit in results if kind in (None, each)]
    return f"{sum(hits) / len(hits):.0%}"


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def sets(path, drop="edits"):
    real = {"Refactory": classes.Refactory(path, drop)} if path else {}
    return real | {"Searches": classes.of_searches}


def plan(kinds, copied):
    return [(each, copied) for each in kinds] * (COPIES // len(kinds))


@main.command()
@refactory
@first_seed
@repeats
@click.option("--copied", multiple=True, default=[5, 3, 2, 1], help="Exercises in each copy.")
@click.option("--drop", type=click.Choice(["edits", "repeats", "nothing"]), default="edits")
@click.option("--unforeseen", is_flag=True, help="Use rewrites that the matcher has no rule for.")
@click.option("--cluttered", is_flag=True, help="Pad with logging, counters, wrappers and aliases.")
@click.option("--dolos", help="A folder in which @dodona/dolos-lib is installed.")
@click.option("--copydetect", help="A Python in which copydetect is installed.")
def planted(refactory, seed, repeats, copied, drop, unforeseen, cluttered, dolos, copydetect):
    """28 copies in a class of 300. A rival's best settings are chosen for each row, afterwards."""
    kinds = [UNFORESEEN] if unforeseen else [CLUTTERED] if cluttered else KINDS
    row("Class", "Copied", "Tool", "All", *kinds)
    for name, make in sets(refactory, drop).items():
        for count in copied:
            tools = defaultdict(lambda: defaultdict(list))
            for number in range(seed, seed + repeats):
                group = classes.planted(make, SIZE, number, plan(kinds, count))
                theirs = rivals.rankings(group, dolos, copydetect)
                for (tool, settings), ranking in ({OURS: index_of(group).rank()} | theirs).items():
                    tools[tool][settings] += found(group, ranking)
            for tool, results in tools.items():
                _hits, best = max((sum(hit for _, hit in v), k) for k, v in results.items())
                for settings in dict.fromkeys([next(iter(results)), best]):
                    shares = [share(results[settings], each) for each in (None, *kinds)]
                    row(name, count, f"{tool} {settings}".strip(), *shares)


@main.command()
@refactory
@first_seed
@repeats
def single(refactory, seed, repeats):
    """Each student has one exercise, and each exercise has its own classes."""
    kinds = (*KINDS[1:], CLUTTERED)
    row("Class", "Sources", "All", *kinds)
    for name, make in sets(refactory).items():
        for longest in (False, True):
            results = []
            for place, number in product(range(5), range(seed, seed + repeats)):
                one = classes.only(make, place)
                group = classes.planted(one, SIZE, number, plan(kinds, 1), longest)
                results += found(group, index_of(group).rank())
            shares = [share(results, each) for each in (None, *kinds)]
            row(name, "longest third" if longest else "any", *shares)


@main.command()
@refactory
@first_seed
@repeats
def cases(refactory, seed, repeats):
    """Rings, small classes, copies of the reference, and classes with no copy."""
    row("Class", "Case", "Size", "Planted", "Found", "Stand out", "Others that stand out, a class")
    for name, make in sets(refactory).items():
        builders = [("ring of 5", size, classes.with_ring, 5) for size in (10, SIZE)]
        builders += [("ring of 10", size, classes.with_ring, 10) for size in (30, SIZE)]
        builders += [("one copy", size, classes.with_ring, 2) for size in (5, 10, 30)]
        builders += [("the reference", size, classes.with_reference, 5) for size in (10, SIZE)]
        builders += [("no copy", size, classes.planted, []) for size in (5, 10, 30, SIZE)]
        for case, size, build, argument in builders:
            results, out, others = [], 0, 0
            seeds = range(seed, seed + repeats * (1 if size == SIZE else 5))
            for group in (build(make, size, each, argument) for each in seeds):
                index = index_of(group)
                results += found(group, ranking := index.rank())
                high = {frozenset(each[:2]) for each in ranking if each.weight >= index.notable}
                out += len(high & group.planted.keys())
                others += len(high - group.planted.keys())
            rates = (share(results), f"{out / len(results):.0%}") if results else ("", "")
            row(name, case, size, len(results), *rates, f"{others / len(seeds):.1f}")


@main.command()
@first_seed
def retyped(seed):
    """Copies that a model rewrote freely, as a student might, each alone in a class of 300."""
    row("Copy", "Rank", "Weight", "Stands out from")
    for path in sorted(Path(__file__).with_name("retyped").iterdir()):
        group = classes.with_retyped(SIZE, seed, path)
        index, (pair,) = index_of(group), group.planted
        pairs = [frozenset(each[:2]) for each in index.rank()]
        rank = pairs.index(pair) + 1 if pair in pairs else "none"
        row(path.stem, rank, f"{index.weight(*pair):.0f}", f"{index.notable:.0f}")


@main.command()
@click.argument("sizes", nargs=-1, type=int)
@first_seed
def speed(sizes, seed):
    """The CPU time of matching alone."""
    row("Class", "CPU s", "ms a student", "Whole copies found")
    for size in sizes or (100, 1000):
        group = classes.planted(classes.of_searches, size, seed, plan(KINDS, 5))
        before = time.process_time()
        ranking = index_of(group).rank()
        spent = time.process_time() - before
        row(size, f"{spent:.1f}", f"{1000 * spent / size:.1f}", share(found(group, ranking)))


@main.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--size", default=SIZE)
@first_seed
def write(folder, size, seed):
    """Write a class of searches with whole copies, for `grader batch`."""
    group = classes.planted(classes.of_searches, size, seed, plan(KINDS, 5))
    folder.mkdir(parents=True)
    for name, cells in group.students.items():
        (folder / f"{name}.ipynb").write_bytes(notebook(name, cells))
    print("grader batch", folder, "--out RUN", *(f"--exercise {each}" for each in EXERCISES))


@main.command()
@click.argument("pairs", type=click.File(encoding="utf-8-sig"))
@click.option("--size", default=SIZE)
@first_seed
def score(pairs, size, seed):
    """Score the pairs.csv that `grader similar` made of such a class."""
    group = classes.planted(classes.of_searches, size, seed, plan(KINDS, 5))
    ranking = [(each["student_a"], each["student_b"]) for each in csv.DictReader(pairs)]
    row("All", *KINDS)
    row(*(share(found(group, ranking), each) for each in (None, *KINDS)))


if __name__ == "__main__":
    main()
