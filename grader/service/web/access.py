"""Let in the browser that was launched, in the role that it was launched with."""

from __future__ import annotations

from flask import g, request

from grader.i18n import language, translator
from grader.service import visits
from grader.service.lti.launch import digest
from grader.service.web import cookies
from grader.service.web.current import service, visit
from grader.service.web.lms_host import LmsHost
from grader.web.access import same
from grader.web.pages import Problem

_ = translator(__file__)
VISIT_COOKIE = "visit"


def admit(token: str, staff_only: bool) -> LmsHost:
    g.visit = _find_visit(token)
    g.scope.enter_context(language(visit().lang))
    if staff_only:
        if not visit().is_staff:
            raise Problem(403, _("This page is for the course's staff."))
        g.scope.enter_context(language("en"))
    return LmsHost()


def _find_visit(token: str) -> visits.Visit:
    found = visits.find(service().store, token)
    if found is None:
        raise Problem(401, _("This page has expired. Open the assignment again from your course."))
    if found.proof:
        is_theirs = same(digest(cookies.kept(VISIT_COOKIE)), found.proof)
    else:
        # With no cookie the address is the key. At least a pasted or shared one opens nothing.
        is_theirs = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    if not is_theirs:
        text = _("This page belongs to another window. Open the assignment from your course.")
        raise Problem(401, text)
    return found
