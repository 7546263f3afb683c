"""The pairs of a class whose work is unusually alike, as `grader similar` shows them."""

from __future__ import annotations

from collections.abc import Callable

from flask import Response, current_app, url_for
from markupsafe import Markup

from grader.classroom.gradebook import ClassBook
from grader.course import Course
from grader.errors import GraderError
from grader.similarity import pages
from grader.similarity.background import Comparisons, Latest
from grader.similarity.comparison import Comparison
from grader.similarity.records import Earlier, Finding, Work
from grader.similarity.sheet import PAIRS, pairs_csv
from grader.web.access import staff_routes
from grader.web.host import host
from grader.web.pages import Problem, download, page

routes = staff_routes("similarity")
routes.record_once(lambda state: state.app.extensions.update(comparisons=Comparisons()))
# A pair's page is made only when it is opened, so more can be listed than a folder gets.
LISTED = 500


@routes.get("/class/similarity")
def overview() -> Response:
    comparison, is_behind = _latest()
    if comparison is None:
        return _page("Similarity", Markup(), is_behind=True)
    shown = pages.shown_pairs(comparison, LISTED)
    content = pages.overview(comparison, shown, _address, url_for(".sheet"))
    closed = [name for name, book in host().other_classes() if book is None]
    return _page("Similarity", content, is_behind=is_behind, closed=closed)


@routes.get("/class/similarity/<first>/<second>")
def pair(first: str, second: str) -> Response:
    comparison = _kept().finished(_books(_earlier())) or _latest().comparison
    if comparison is None:
        return _page("Similarity", Markup(), is_behind=True)
    shown = pages.shown_pairs(comparison, LISTED)
    ranks = {(each.first.id, each.second.id): rank for rank, each in enumerate(shown)}
    if (rank := ranks.get((first, second))) is None:
        raise Problem(404, "This pair is not on the Similarity page. Newer work may have come in.")
    numbers = host().book.students.numbers()

    def work_link(work: Work) -> str:
        number = numbers.get(work.students[0].key) if work.is_in_class else None
        if number is None or work.attempt is None:
            return ""
        return url_for("reading.work", number=number, rank=work.attempt.rank)

    links = pages.neighbours(shown, rank, _address, url_for(".overview"))
    return _page(f"Pair {rank + 1}", pages.pair(comparison, shown[rank], links, work_link))


@routes.get("/class/similarity.csv")
def sheet() -> Response:
    comparison = _latest().comparison
    if comparison is None:
        raise Problem(409, "The work is still being compared. Try again in a minute.")
    return download(pairs_csv(comparison), PAIRS)


@routes.get("/class/similarity.css")
def styles() -> Response:
    headers = {"Cache-Control": "private, max-age=300"}
    return Response(pages.stylesheet(), mimetype="text/css", headers=headers)


def _page(heading: str, content: Markup, **values: object) -> Response:
    outline = host().book.settings.outline
    return page("similarity.html", heading=heading, content=content, outline=outline, **values)


def _address(finding: Finding) -> str:
    return url_for(".pair", first=finding.first.id, second=finding.second.id)


def _kept() -> Comparisons:
    kept: Comparisons = current_app.extensions["comparisons"]
    return kept


def _earlier() -> list[Earlier]:
    return [Earlier(name, book) for name, book in host().other_classes() if book]


def _books(earlier: list[Earlier]) -> list[ClassBook]:
    return [host().book, *(each.book for each in earlier)]


def _latest() -> Latest:
    book, earlier, course = host().book, _earlier(), _course()
    return _kept().latest(_books(earlier), lambda: Comparison(book, course, earlier))


def _course() -> Callable[[], Course]:
    """Read now, since the comparison outlasts the request."""
    try:
        course = host().course
    except GraderError as error:
        problem = error

        def refuse() -> Course:
            raise problem

        return refuse
    return lambda: course
