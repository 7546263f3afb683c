"""Login and launch. The browser proves that it began the login with a cookie or, where a frame
may keep none, through the platform's storage. With neither, the login moves to a new window.
"""

from __future__ import annotations

import re
import secrets
from urllib.parse import urlencode

from flask import Blueprint, g, redirect, request, url_for
from werkzeug import Response

from grader.i18n import current_language, language, translator
from grader.service import assigning, lms_courses, platforms, visits
from grader.service.logs import log
from grader.service.lti.claims import Launch, LinkingSettings, course_role, origin_of
from grader.service.lti.launch import LOGIN_SECONDS, Login, Refused, authorization_url, validate
from grader.service.lti.roster import Enrolment
from grader.service.web import cookies
from grader.service.web.access import VISIT_COOKIE
from grader.service.web.current import service
from grader.web.pages import Problem, page

_ = translator(__file__)
routes = Blueprint("launching", __name__, url_prefix="/lti")
PROBE = "cookie_probe"
_LOGIN_FIELDS = ("iss", "client_id", "login_hint", "lti_message_hint", "lti_storage_target")


@routes.route("/login", methods=["GET", "POST"])
def login() -> Response:
    hints = {name: request.values[name] for name in _LOGIN_FIELDS if name in request.values}
    platform = _platform_asking(hints)
    again = f"{url_for('.login')}?{urlencode(hints)}"
    # Platforms let their hints be used once, so we must know about cookies before we go there.
    is_framed = request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame", "embed", "object")
    has_cookies = not is_framed or bool(cookies.kept(PROBE))
    if not has_cookies and PROBE not in request.args:
        response = redirect(f"{again}&{PROBE}", 303)
        cookies.keep(response, PROBE, "1", url_for(".login"), 60)
        return response
    storage = "" if has_cookies else hints.get("lti_storage_target", "")[:100]
    begun, secret = Login.begin(platform.id, storage)
    registration, ours = platform.registration, f"{service().settings.url}/lti/launch"
    onward = authorization_url(
        registration, hints, ours, begun.nonce, begun.state(service().secret)
    )
    if has_cookies:
        response = redirect(onward)
        cookies.keep(response, _key(begun), secret, url_for(".launch"), LOGIN_SECONDS)
        return response
    place = _storage_place(begun, platform)
    return page("no_cookies.html", place=place, secret=secret, onward=onward, again=again)


@routes.post("/launch")
def launch() -> Response:
    form = request.form
    if "error" in form:
        said = f"{form['error']} {form.get('error_description', '')}"[:300]
        raise Refused(f"The platform refused the login: {said}")
    begun = Login.from_state(form.get("state", ""), service().secret)
    platform = platforms.by_id(service().store, begun.platform)
    if platform is None:
        raise Refused("The platform is no longer registered.")
    if not begun.storage:
        proof = cookies.kept(_key(begun))
    elif "proof" not in form:
        return page("from_storage.html", place=_storage_place(begun, platform))
    else:
        # Anyone knows the secret of a login that they began, so only our own page may bring it.
        is_ours = request.headers.get("Origin") == origin_of(service().settings.url)
        proof = form["proof"] if is_ours else ""
    if not begun.is_proved_by(proof):
        raise Refused(
            "This browser did not begin the login, or did not keep its cookie. "
            f"The login address must be {service().settings.url}/lti/login."
        )
    message = validate(
        form.get("id_token", ""), platform.registration, begun, service().settings.url
    )
    visits.spend_nonce(service().store, begun.nonce)
    cookie = "" if begun.storage else secrets.token_urlsafe(24)
    home = url_for("work.home", token=_begin_visit(platform, message, cookie))
    response = redirect(home, 303)
    if cookie:
        cookies.keep(response, VISIT_COOKIE, cookie, home, visits.VISIT_SECONDS)
    return response


def _platform_asking(hints: dict[str, str]) -> platforms.Platform:
    if not hints.get("iss") or not hints.get("login_hint"):
        raise Refused("The login needs `iss` and `login_hint`. It is the LMS that sends them.")
    issuer, client_id = hints["iss"], hints.get("client_id", "")
    match platforms.by_issuer(service().store, issuer, client_id):
        case [platform]:
            return platform
        case []:
            who = f"issuer {issuer[:200]!r} and client id {client_id[:200]!r}"
            raise Refused(f"No platform is registered with {who}.")
    raise Refused("Several platforms have this issuer, and the login gives no client id.")


def _key(begun: Login) -> str:
    return f"login-{begun.nonce[:12]}"


def _storage_place(begun: Login, platform: platforms.Platform) -> dict[str, str]:
    origin = origin_of(platform.registration.auth_url)
    return {"frame": begun.storage, "origin": origin, "key": _key(begun)}


def _begin_visit(platform: platforms.Platform, message: Launch, cookie: str) -> str:
    store, role = service().store, course_role(message.roles)
    lang = re.split("[-_]", message.language_tag.lower())[0]
    lang = lang if lang in service().languages else current_language()
    sourcedid = message.person.person_sourcedid if message.person else None
    person = Enrolment(message.sub, message.roles, None, message.name, message.email, sourcedid)
    is_linking = message.message_type == "LtiDeepLinkingRequest"
    with store.transaction():
        site = lms_courses.record_site(store, platform.id, message)
        member = lms_courses.record_member(store, site.id, person)
    g.scope.enter_context(language(lang))
    if role is None:
        raise Problem(403, _("Only the course's students and staff can open this."))
    if is_linking and role != "staff":
        raise Problem(403, _("This page is for the course's staff."))
    place: lms_courses.Link | LinkingSettings
    with store.transaction():
        if is_linking:
            assert message.linking
            place = message.linking
        else:
            place = lms_courses.record_link(store, site.id, message)
            assigning.follow_launch(service(), place, message.assignment)
            lms_courses.record_section(store, place, member, message)
        token = visits.begin(store, member, place, lang, cookie)
    log("launch", platform=platform.name, course=site.id, member=member.id, role=role)
    return token
