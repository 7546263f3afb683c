"""Staff choose an assignment: by deep linking, or on first opening a link that names none."""

from __future__ import annotations

from flask import redirect, request, url_for
from werkzeug import Response

from grader.service import lms_courses
from grader.service.lti.claims import origin_of
from grader.service.lti.linking import linking_response, resource_link
from grader.service.web.current import service, visit
from grader.web.access import staff_routes
from grader.web.pages import page, policy

routes = staff_routes("choosing")


@routes.route("/choose", methods=["GET", "POST"])
def choose() -> Response:
    link, linking, assignments = visit().link, visit().linking, service().assignments
    if link and link.class_id is not None:
        return redirect(url_for("work.home"), 303)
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
            lms_courses.assign(service().store, link, service().outline_of(chosen))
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
