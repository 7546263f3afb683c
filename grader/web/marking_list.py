"""All the answers to one question, with their marks and who gave them."""

from __future__ import annotations

from collections import defaultdict
from statistics import fmean

from flask import request
from werkzeug import Response

from grader.classroom import piles
from grader.classroom.answers import AnswerToMark
from grader.classroom.reading import Mask
from grader.web import forms
from grader.web.access import staff_routes
from grader.web.host import host
from grader.web.marking_view import Selection

routes = staff_routes("marking_list")
ROWS_A_PAGE = 50
LONGEST_EXCERPT = 140


@routes.route("/class/marking/answers", methods=["GET", "POST"])
def answers() -> Response:
    return forms.form_page("marking_list.html", {"split": _split}, _values)


def _facts() -> dict[str, str]:
    return {"parts": f"{piles.parts_of(host().book)}"}


def _split() -> str:
    parts = forms.whole("parts", "Parts", 1, piles.MOST_PARTS)
    with forms.guarded(_facts, {"parts": "Parts"}, "marking"):
        piles.split(host().book, parts, by=host().by)
    if parts == 1:
        return "The class is not split into parts."
    return f"The class is split into {parts} parts. Each marker chooses one under “Students”."


def _values() -> dict[str, object]:
    chosen = Selection()
    totals = defaultdict(list)
    for each in chosen.pile.answers:
        if each.mark:
            totals[chosen.authors.name(each.student.key, each.mark)].append(sum(each.mark.points))
    positions = {each.student.key: at for at, each in enumerate(chosen.pile.answers, 1)}
    everyone = [each for each in chosen.pile.answers if each.digest or each.mark]
    listed = chosen.marked() if chosen.view.by else everyone
    pages = max(1, -(-len(listed) // ROWS_A_PAGE))
    page = min(max(request.args.get("page", 1, int), 1), pages)
    return chosen.for_page() | {
        "markers": [(name, len(given), fmean(given)) for name, given in sorted(totals.items())],
        "rows": [
            _row(chosen, each) | {"position": positions[each.student.key]}
            for each in listed[(page - 1) * ROWS_A_PAGE : page * ROWS_A_PAGE]
        ],
        "page": page,
        "pages": pages,
        "split": _facts(),
    }


def _row(chosen: Selection, answer: AnswerToMark) -> dict[str, object]:
    mask = str if chosen.view.names else Mask(answer.student, answer.attempt)
    # Names are hidden before the cut, which could leave half of one.
    text = " ".join(mask(answer.read(chosen.book).text[: 10 * LONGEST_EXCERPT]).split())
    return {
        "answer": answer,
        "member": chosen.number_of(answer),
        "excerpt": text[:LONGEST_EXCERPT] + "…" * (len(text) > LONGEST_EXCERPT),
        "comment": mask(answer.mark.comment) if answer.mark else "",
        "given": chosen.authors.find(answer.student.key, answer.mark),
    }
