"""Read what an anytime search yielded, and match it with the weights."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from grader.checking import Figure, show, translator
from searchkit.drawing import Series, draw_chart
from searchkit.search import Flaw, Path, Run, mistakes
from searchkit.search.flaws import FORM_CREDIT
from searchkit.search.paths import read_path
from searchkit.search.presentation import arrows
from searchkit.values import as_number, at_most

_ = translator(__file__)


class Pair(NamedTuple):
    """`claim` is the weight or bound that came with the path, after so many expansions.

    `shown` is the path as it was given, which a flaw of form makes another thing.
    """

    claim: float
    path: Path
    cost: float
    after: int
    shown: str = ""


class Round(NamedTuple):
    """A round that yields nothing stands on the pair before, and does not show where it ends."""

    w: float
    pair: Pair
    yielded: bool


def read_pairs(run: Run, weights: Sequence[float]) -> tuple[list[Pair], Flaw | None]:
    """With a flaw of form, the pairs that were meant. With a worse flaw, none."""
    pairs, misformed = [], None
    for index, (item, after) in enumerate(zip(run.value, run.yielded_after)):
        parts = item if isinstance(item, tuple) and len(item) == 2 else (None, None)
        claim, value, flaw = as_number(parts[0]), parts[1], None
        got = _("One of its results was {value}.", value=show(item))
        if claim is None:
            message = _("Each item that you yield must be a pair: the weight, then the path.")
            claim, value = as_number(parts[1]), parts[0]
            if claim is None:
                claim, value = weights[min(index, len(weights) - 1)], item
            if read_path(run, value)[0] is None:
                return [], Flaw(message, got)
            flaw = Flaw(message, got, mistakes.MALFORMED_PAIR, FORM_CREDIT)
        path, path_flaw = read_path(run, value, got)
        if path is None:
            return [], path_flaw
        misformed = misformed or flaw or path_flaw
        if misformed and path_flaw and path_flaw.if_wrong and not misformed.if_wrong:
            misformed = replace(misformed, if_wrong=path_flaw.if_wrong)
        shown = show(value) if path_flaw else arrows(path)
        pairs.append(Pair(claim, path, run.problem.cost(path), after, shown))
    return pairs, misformed


def readings(weights: Sequence[float], pairs: list[Pair]) -> list[list[Round]]:
    """A pair names its round by its weight or, if it gives a tighter bound, by its place."""
    found = []
    claims = [pair.claim for pair in pairs]
    by_weight = {pair.claim: pair for pair in reversed(pairs)}
    if (
        claims[0] == weights[0]
        and claims == sorted(claims, reverse=True)
        and all(p.claim in weights and p.cost == by_weight[p.claim].cost for p in pairs)
    ):
        found.append(_rounds(weights, by_weight))
    if len(pairs) <= len(weights) and all(map(at_most, claims, weights)):
        by_place = _rounds(weights, dict(zip(weights, pairs)))
        found += [] if by_place in found else [by_place]
    return found


def _rounds(weights: Sequence[float], pairs: dict[float, Pair]) -> list[Round]:
    rounds: list[Round] = []
    for w in weights:
        rounds.append(Round(w, pairs[w] if w in pairs else rounds[-1].pair, w in pairs))
    return rounds


def broken_bound(rounds: Sequence[Round], optimum: float) -> tuple[float, Pair] | None:
    """The first bound that a path is presented under, and does not meet."""
    for w, pair, _yielded in rounds:
        bound = max(1, min(w, pair.claim))
        if not at_most(pair.cost, bound * optimum):
            return bound, pair
    return None


def draw_progress(results: Sequence[tuple[int, float, float]], optimum: float) -> Figure:
    """Each result is (expansions so far, w, cost)."""
    series = [
        Series(_("cost of the path"), [(after, cost) for after, _w, cost in results], "step"),
        Series(_("bound, w × optimum"), [(n, w * optimum) for n, w, _cost in results], "points"),
        Series(_("optimum"), [(0, optimum), (results[-1][0], optimum)], "dashed"),
    ]
    caption = _("The cost of each path, against the expansions made before it was yielded.")
    return draw_chart(series, caption, x_label=_("expansions"), y_label=_("cost"))
