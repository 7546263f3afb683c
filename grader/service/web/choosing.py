"""Staff choose an assignment, by deep linking or in a link that names none, or change it."""

from __future__ import annotations

from functools import partial

from flask import after_this_request, g, redirect, request, url_for
from werkzeug import Response

from grader.errors import GraderError
from grader.service import assigning, visits
from grader.service.lms_courses import Link
from grader.service.lti.claims import origin_of
from grader.service.lti.linking import linking_response, resource_link
from grader.service.web import cookies
from grader.service.web.access import VISIT_COOKIE
from grader.service.web.current import service, visit
from grader.web import forms
from grader.web.access import staff_routes
from grader.web.host import host
from grader.web.pages import page, policy

routes = staff_routes("choosing")


@routes.route("/choose", methods=["GET", "POST"])
def choose() -> Response:
    link, linking, assignments = visit().link, visit().linking, service().assignments
    if link and link.class_id is not None:
        return forms.form_page(
            "change.html",
            dict.fromkeys(("change", "choose"), partial(_change, link)),
            partial(_stakes, link),
        )
    chosen = assignments.get(request.form.get("assignment", ""))
    if chosen is None:
        error = "Choose one of these assignments." if request.method == "POST" else ""
        return page(
            "choose.html",
            400 if error else 200,
            assignments=assignments,
            error=error,
        )
    if link:
        with service().store.transaction():
            if assigning.present_class(service().store, link) is None:
                assigning.choose(service(), link, chosen, by=host().by, visit=g.token)
        return redirect(url_for("settings.edit"), 303)
    assert linking
    launch_url = f"{service().settings.url}/lti/launch"
    item = resource_link(launch_url, chosen.name, chosen.title, chosen.maximum)
    signed = linking_response(
        service().keys, visit().platform.registration, visit().site.deployment, linking, [item]
    )
    back = linking.deep_link_return_url
    response = page("chosen.html", title=chosen.title, back=back, signed=signed)
    # The platform may redirect the form to another of its hosts.
    allowed = "https:" if origin_of(back).startswith("https:") else "http:"
    response.headers["Content-Security-Policy"] = policy(allowed)
    return response


def _facts(link: Link) -> dict[str, str]:
    book = assigning.present_class(service().store, link)
    assert book
    return {"present": book.settings.outline.title}


def _stakes(link: Link) -> dict[str, object]:
    book = host().book
    return {
        "assignments": service().assignments,
        "facts": {"present": book.settings.outline.title},
        "handed_in": len({each.student for each in book.attempts.all()}),
        "scored": len(service().outbox.states(book)),
    }


def _change(link: Link) -> str:
    chosen, old = service().assignments.get(forms.text("assignment")), host().book
    if chosen is None:
        raise GraderError("Choose one of these assignments.")
    if chosen.name == old.settings.outline.assignment:
        return forms.Caution(f"This link already has {old.settings.outline.title}.")
    with forms.guarded(partial(_facts, link), {"present": "The assignment"}, "assignment"):
        assigning.choose(service(), link, chosen, by=host().by, visit=g.token)
        token = visits.move(service().store, g.token)
    g.token = token
    after_this_request(_move_cookie)
    said = f"The assignment is changed. The work on {old.settings.outline.title} is kept."
    left = "The LMS keeps its scores until new ones replace them, so clear them there."
    return forms.told(said, left if service().outbox.states(old) else "")


def _move_cookie(response: Response) -> Response:
    if visit().proof:
        home = url_for("work.home")
        cookies.keep(response, VISIT_COOKIE, cookies.kept(VISIT_COOKIE), home, visits.VISIT_SECONDS)
    return response
