"""Staff pages about the whole class: the dashboard, and each grade's way to the LMS."""

from __future__ import annotations

from collections import Counter

from flask import Response as Page
from flask import render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response

from grader.classroom.dashboard import content_security_policy, render_dashboard
from grader.classroom.gradebook import ClassBook, Grade, decisions
from grader.classroom.grades_csv import adjustments_in_brief
from grader.classroom.moves import last_moves
from grader.errors import GraderError
from grader.service import lms_courses
from grader.service.lti.client import PlatformClient
from grader.service.lti.grades import ensure_column
from grader.service.lti.roster import fetch_roster
from grader.service.web.access import class_book, deciding, visit, visit_routes
from grader.service.web.forms import form_page
from grader.service.web.pages import service

routes = visit_routes("classroom", staff_only=True)
ROWS_A_PAGE = 200


@routes.get("/class")
def dashboard() -> Response:
    book = class_book()
    numbers = lms_courses.member_numbers(service().store, visit().site.id)

    def report_link(grade: Grade) -> str:
        rank = grade.attempt.rank if grade.attempt else 0
        return url_for("students.report", number=numbers[grade.student.key], rank=rank)

    def student_link(grade: Grade) -> str:
        return url_for("students.student", number=numbers[grade.student.key])

    html = render_dashboard(
        book,
        report_link=report_link,
        student_link=student_link,
        extra_html=render_template("navigation.html"),
        how_to_release=Markup('<a class="button" href="{}">Decide</a>').format(
            url_for("holds.held")
        ),
    )
    return Page(html, headers={"Content-Security-Policy": content_security_policy()})


@routes.route("/class/grades", methods=["GET", "POST"])
def grades() -> Response:
    book, by = class_book(), visit().member.mention
    actions = {
        "regrade": lambda: f"Attempts queued for regrading: {service().regrade(book, None, by)}.",
        "resend": lambda: f"Scores queued for sending: {service().outbox.resend(book)}.",
        "publish": lambda: _publish(book, True),
        "unpublish": lambda: _publish(book, False),
        "roster": lambda: _fetch_roster(book),
        "column": lambda: _create_column(book),
    }
    return form_page("grades.html", actions, lambda: _grade_table(book))


def _grade_table(book: ClassBook) -> dict[str, object]:
    deliveries = service().outbox.states(book)
    wanted, state = request.args.get("q", "").strip().casefold(), request.args.get("state")
    students = [
        each
        for each in sorted(book.students.all(), key=lambda each: (each.name.casefold(), each.label))
        if wanted in f"{each.name} {each.student_id} {each.email}".casefold()
        and (not state or (each.key in deliveries and deliveries[each.key].state == state))
    ]
    listed = {each.key: each for each in students}
    start = max(request.args.get("start", 0, int), 0)
    return {
        "outline": book.settings.outline,
        "grades": list(book.grades(students[start : start + ROWS_A_PAGE])),
        "following": start + ROWS_A_PAGE if start + ROWS_A_PAGE < len(students) else 0,
        "numbers": lms_courses.member_numbers(service().store, visit().site.id),
        "deliveries": deliveries,
        "publication": book.settings.describe_publication(),
        "is_published": book.settings.publication is not None,
        "tally": Counter(each.state for each in deliveries.values()),
        "adjustments": adjustments_in_brief,
        "moves": [(listed[m.student], m) for m in last_moves(book) if m.student in listed],
        "queued": service().queue.length(book),
    }


def _publish(book: ClassBook, shown: bool) -> str:
    with deciding(book):
        decisions.publish(book, shown, by=visit().member.mention)
    return book.settings.describe_publication()


def _fetch_roster(book: ClassBook) -> str:
    if not visit().site.roster_url:
        raise GraderError("The LMS does not share its roster. Turn on that service for the tool.")
    roster = fetch_roster(_client(), visit().site.roster_url)
    if not roster:
        raise GraderError("The LMS sent an empty roster, so nothing was changed.")
    count = lms_courses.apply_roster(service().store, book, roster, visit().member)
    return f"Students in the roster: {count}."


def _create_column(book: ClassBook) -> str:
    link, outline = visit().link, book.settings.outline
    if link is None or not link.columns_url:
        raise GraderError("The LMS does not let the tool create a column.")
    if not link.column_url:
        label, points = link.title or outline.title, book.settings.rules.maximum
        url = ensure_column(_client(), link.columns_url, link.resource, label, points)
        lms_courses.set_column(service().store, link, url)
    return "The LMS has a column for this assignment. Scores are on their way."


def _client() -> PlatformClient:
    return PlatformClient(visit().platform.registration, service().keys)
