"""Whether each population descends from the one before, by the log of selections and births."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from grader.checking import Mistake, Table, show, translator
from searchkit.local import Flaw, Task
from searchkit.local.sampling import FORM_CREDIT, START_MISSING
from searchlab.local.stand_ins import Individual

_ = translator(__file__)

Population = Sequence[Individual]
_MOST_ROWS = 14

STALE_FITNESSES = Mistake(
    "stale_fitnesses",
    _.lazy("The fitnesses do not match the individuals"),
    _.lazy("Parents are then chosen on the merits of others, and selection favours nothing."),
    _.lazy("Has the population been replaced or reordered since you computed its fitnesses?"),
)
WRONG_PARENT_POOL = Mistake(
    "wrong_parent_pool",
    _.lazy("The parents are not drawn from the previous population"),
    _.lazy("Each generation must build on the whole of the last one, and on nothing else."),
    _.lazy("What exactly do you hand to select in the second generation?"),
)
POPULATION_SIZE_CHANGES = Mistake(
    "population_size_changes",
    _.lazy("The population changes size"),
    _.lazy("Over many generations it then dies out, or grows without bound."),
    _.lazy("Once the elite has its places, how many are left for children?"),
)
WRONG_SURVIVORS = Mistake(
    "wrong_survivors",
    _.lazy("The survivors are not the elite"),
    _.lazy("Keeping the fittest unchanged is what stops the best fitness from ever falling."),
    _.lazy("By what do you rank the individuals, from which end do you take, and how many?"),
)
REUSES_PARENTS = Mistake(
    "reuses_parents",
    _.lazy("Parents are not selected anew for each child"),
    _.lazy("The children then come from too few parents, and the population loses its variety."),
    _.lazy("How many times do you call select for each child?"),
)
PARENTS_KEPT_APART = Mistake(
    "parents_kept_apart",
    _.lazy("A parent is drawn again when both are the same"),
    _.lazy(
        "A very fit individual then has fewer children than its share, and once the population "
        "is all alike, there is no other parent to find."
    ),
    _.lazy("What does the statement say of two parents that are the same individual?"),
)
FILTERS_CHILDREN = Mistake(
    "filters_children",
    _.lazy("Some children are thrown away"),
    _.lazy("Selection is then applied twice, and a weak child's new genes never get a chance."),
    _.lazy("How many children do you breed, and how many do you keep?"),
)


@dataclass(frozen=True)
class _Log:
    """The calls that evolve made of select and of breed, as `Pedigree` noted them."""

    selections: Sequence[tuple[Population, Any, Individual]]
    births: Sequence[tuple[Individual, Individual, Individual]]


def _generations(
    result: Any, population: Population, generations: int, elite: int, streak: int = 1
) -> Flaw | None:
    if not _is_readable(result):
        message = _("evolve must return a list of populations, made with select and breed.")
        claim = "groups = [*history, *log.births, *(given for given, _, _ in log.selections)]\n"
        claim += "met = [each for group in groups for each in group]\n"
        claim += "all(type(each) in (tuple, list) and {*map(type, each)} == {int} for each in met)"
        return Flaw(message, claim=claim)
    history, log = result[0], _Log(*result[1:])
    flaw = next(_flaws(history, log, population, generations, elite), None)
    if flaw and not any(_flaws([population, *history], log, population, generations, elite)):
        return replace(flaw, mistake=START_MISSING, credit=FORM_CREDIT)
    return flaw or (_kept_apart(log) if streak > 2 else None)


def _kept_apart(log: _Log) -> Flaw | None:
    """In a streak, parents all differ only by pairing distant draws, or by drawing again."""
    spare = len(log.selections) - 2 * len(log.births)
    if spare < len(log.births) or any(first == second for first, second, _child in log.births):
        return None
    message = _("select is called again when it gives the same parent twice.")
    claim = "len(log.selections) == 2 * len(log.births)"
    return Flaw(message, mistake=PARENTS_KEPT_APART, claim=claim)


def _flaws(
    history: Sequence[Population], log: _Log, population: Population, generations: int, elite: int
) -> Iterator[Flaw]:
    """Each test relies on those before it, so only the first flaw has a meaning."""
    if not history or sorted(history[0]) != sorted(population):
        message = _("The list from evolve must open with the given population.")
        yield Flaw(message, claim=f"history and sorted(history[0]) == {sorted(population)}")
    if len(history) != generations + 1:
        message = _("The list must hold the given population, and one more for each generation.")
        yield Flaw(message, claim=f"len(history) == {generations + 1}")
    if any(len(each) != len(population) for each in history):
        message = _("A population is larger or smaller than the first.")
        claim = f"set(map(len, history)) == {{{len(population)}}}"
        yield Flaw(message, mistake=POPULATION_SIZE_CHANGES, claim=claim)
    known = list(map(sorted, history))
    for members, fitnesses, _chosen in log.selections:
        if sorted(members) not in known:
            message = _("select is handed something other than a whole population.")
            claim = "all(sorted(given) in map(sorted, history) for given, _, _ in log.selections)"
            yield Flaw(message, mistake=WRONG_PARENT_POOL, claim=claim)
        if fitnesses != tuple(map(sum, members)):
            message = _("select is handed fitnesses that are not those of its individuals.")
            claim = "all(scores == [*map(sum, given)] for given, scores, _ in log.selections)"
            yield Flaw(message, mistake=STALE_FITNESSES, claim=claim)
    for step, (old, new) in enumerate(pairwise(history), 1):
        yield from _step_flaws(step, old, new, log, elite)


def _step_flaws(
    step: int, old: Population, new: Population, log: _Log, elite: int
) -> Iterator[Flaw]:
    before, after = f"history[{step - 1}]", f"history[{step}]"
    survivors = [each for each in new if each in old]
    fittest = sorted(map(sum, old))[len(old) - elite :]
    if sorted(map(sum, survivors)) != fittest:
        message = _("The individuals that are carried over unchanged are not the elite.")
        claim = f"sorted(sum(each) for each in {after} if each in {before}) == "
        claim += f"sorted(map(sum, {before}))[{len(old) - elite}:]"
        yield Flaw(message, mistake=WRONG_SURVIVORS, claim=claim)
    if not Counter(survivors) <= Counter(old):
        message = _("An individual of the elite is carried over more often than it was listed.")
        claim = f"all({after}.count(each) <= {before}.count(each) for each in {before})"
        yield Flaw(message, mistake=WRONG_SURVIVORS, claim=claim)
    kept = [index for index, birth in enumerate(log.births) if birth[2] in set(new) - set(old)]
    if len(kept) != len(new) - elite:
        message = _("Each place outside the elite must go to a child of its own, made by breed.")
        claim = f"sum(child in {after} and child not in {before} for _, _, child in log.births)"
        yield Flaw(message, claim=f"{claim} == {len(new) - elite}")
    drawn = Counter(chosen for given, _scores, chosen in log.selections if set(given) == set(old))
    parents = Counter(parent for index in kept for parent in log.births[index][:2])
    if log.selections and not drawn:
        message = _("select is never handed the population that the parents should come from.")
        claim = f"any(sorted(given) == sorted({before}) for given, _, _ in log.selections)"
        yield Flaw(message, mistake=WRONG_PARENT_POOL, claim=claim)
    if not parents <= drawn:
        message = _("A parent does not come from a call of select of its own.")
        claim = "sorted(parent for birth in log.births for parent in birth[:2]) == "
        claim += "sorted(chosen for _, _, chosen in log.selections)"
        yield Flaw(message, mistake=REUSES_PARENTS if drawn else None, claim=claim)
    # Spare children that are cut off at either end change nothing. Picking among them does.
    if kept[-1] - kept[0] >= len(kept):
        message = _("More children are bred than are kept, and some are picked over others.")
        claim = f"new = [child for child in {after} if child not in {before}]\n"
        claim += "kept = [number for number, birth in enumerate(log.births) if birth[2] in new]\n"
        claim += "kept == list(range(kept[0], kept[-1] + 1)), kept"
        yield Flaw(message, mistake=FILTERS_CHILDREN, claim=claim)


def _is_readable(result: Any) -> bool:
    if not _is_triple(result) or not all(isinstance(part, tuple) for part in result):
        return False
    history, selections, births = result
    if not all(map(_is_triple, [*selections, *births])):
        return False
    return all(map(_is_population, [*history, *births, *(each[0] for each in selections)]))


def _is_triple(value: Any) -> bool:
    return isinstance(value, tuple) and len(value) == 3


def _is_population(value: Any) -> bool:
    return isinstance(value, tuple) and all(
        isinstance(each, tuple) and all(type(gene) is int for gene in each) for each in value
    )


def _tables(result: Any, *_arguments: Any) -> list[Table]:
    if not _is_readable(result):
        return []
    history, selections, births = result
    parts = (
        (
            _("Your populations. Here an individual's fitness is the sum of its two numbers."),
            [_("generation"), _("individuals")],
            [(index, list(population)) for index, population in enumerate(history)],
        ),
        (_("Your calls of select."), [_("individuals"), _("fitnesses"), _("chosen")], selections),
        (_("Your calls of breed."), [_("first parent"), _("second parent"), _("child")], births),
    )
    return [
        Table(caption, columns, [list(map(show, row)) for row in rows[:_MOST_ROWS]])
        for caption, columns, rows in parts
        if rows
    ]


def _snippet(population: Population, generations: int, elite: int, streak: int = 1) -> str:
    option = f"streak={streak}" if streak > 1 else ""
    return (
        "from searchlab.local import Pedigree\n\n"
        f"log = Pedigree({option})\n"
        f"population = {population}\n"
        f"history = list(evolve(population, sum, log.select, log.breed, {generations}, {elite}))"
    )


EVOLVE = Task(
    "evolve",
    _generations,
    tabulate=_tables,
    describe=lambda result: show(result[0] if _is_triple(result) else result),
    driver="searchlab.drivers.local:breed",
    snippet=_snippet,
    runaway=_.lazy("more than {count} selections"),
)
