"""Renders a comparison, alike for a folder of pages and for the served ones."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from itertools import chain, islice
from pathlib import Path

import jinja2
from markupsafe import Markup

from grader.classroom import reading
from grader.report import resources
from grader.report.templating import environment
from grader.similarity.comparison import Comparison
from grader.similarity.records import KINDS, STANDS_OUT, Finding, Work
from grader.similarity.sides import Side

_HERE = Path(__file__).parent
MOST_PAIRS = 100
# Of the pairs that do not stand out, so that a reader can see what ordinary likeness is.
_CLOSEST = 10
_REASONS = 15


def shown_pairs(comparison: Comparison, most: int = MOST_PAIRS) -> list[Finding]:
    """Each cluster's closest pair is among the first, and its other pairs crowd out no others."""
    pairs, within = comparison.listing
    first = sorted([*pairs, *(own[0] for own in within if own)], key=lambda each: -each.score)
    ordinary = _ordinary(comparison)
    return list({each[:2]: each for each in chain(first, *within, ordinary)}.values())[:most]


def _ordinary(comparison: Comparison) -> list[Finding]:
    numbers = {work: number for number, group in enumerate(comparison.clusters) for work in group}
    rest = comparison.findings[len(comparison.standing_out) :]
    apart = (each for each in rest if numbers.get(each.first, -1) != numbers.get(each.second))
    return list(islice(apart, _CLOSEST))


def neighbours(
    shown: list[Finding], rank: int, link: Callable[[Finding], str], home: str
) -> list[reading.Link]:
    """The ways out of the page of `shown[rank]`."""
    steps = (("← Previous pair", rank - 1), ("Next pair →", rank + 1))
    near = [reading.Link(label, link(shown[n])) for label, n in steps if 0 <= n < len(shown)]
    return [reading.Link("All pairs", home), *near]


def overview(
    comparison: Comparison, shown: list[Finding], link: Callable[[Finding], str], sheet: str
) -> Markup:
    """`sheet` is the address of pairs.csv."""
    places = {each[:2] for each in shown}

    def with_pages(findings: list[Finding]) -> list[Finding]:
        return [each for each in findings if each[:2] in places]

    return _render(
        "overview.html",
        comparison=comparison,
        strong=with_pages(comparison.listing.pairs),
        within=list(map(with_pages, comparison.listing.within)),
        ordinary=with_pages(_ordinary(comparison)),
        link=link,
        sheet=sheet,
    )


def pair(
    comparison: Comparison,
    finding: Finding,
    links: list[reading.Link],
    work_link: Callable[[Work], str] = lambda _work: "",
) -> Markup:
    """`links` lead to the overview and to other pairs, and `work_link` to a student's page."""
    every = comparison.reasons(finding)
    reasons = [each for each in every if each.points >= 0.05][:_REASONS]
    sides = [
        Side(finding.first, "a", reasons, [each.first for each in reasons]),
        Side(finding.second, "b", reasons, [each.second for each in reasons]),
    ]
    rest = sum(each.points for each in every[len(reasons) :])
    return _render(
        "pair.html",
        finding=finding,
        reasons=reasons,
        rest=rest,
        sides=sides,
        links=links,
        work_link=work_link,
    )


@cache
def stylesheet() -> str:
    """What the pages need besides the reports' style sheet."""
    return resources.page_styles(_HERE / "templates/similarity.css", " .similarity")


def _render(template: str, **values: object) -> Markup:
    page = _environment().get_template(template)
    return Markup(page.render(kinds=KINDS, threshold=STANDS_OUT, **values))


@cache
def _environment() -> jinja2.Environment:
    return environment.overlay(loader=jinja2.FileSystemLoader(_HERE / "templates"))
