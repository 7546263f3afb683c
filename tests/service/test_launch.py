import re
import time
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import jwt
import pytest

from grader.service import platforms, visits
from grader.service.lti import launch
from grader.service.lti.claims import course_role, is_safe_url
from grader.service.tables import members
from tests.service.harness import Visitor, text_of
from tests.service.platforms import CLAIM, INSTRUCTOR, LEARNER, LINKING, VOCABULARY, private_key

ASSISTANT = VOCABULARY + "membership/Instructor#TeachingAssistant"
FRAMED = {"Sec-Fetch-Dest": "iframe"}


def linking(**settings):
    usual = {"deep_link_return_url": "https://lms.test/back", "accept_types": ["ltiResourceLink"]}
    return {
        CLAIM + "message_type": "LtiDeepLinkingRequest",
        CLAIM + "resource_link": None,
        LINKING + "deep_linking_settings": usual | settings,
    }


def assert_refused(response, cause, status=400):
    assert (response.status_code, cause in text_of(response)) == (status, True), text_of(response)


def test_login_asks_the_platform_for_a_token(site):
    query = {"iss": site.lms.url, "login_hint": "a b&c", "lti_message_hint": '{"id": 1}'}
    onward = site.app.test_client().get("/lti/login", query_string=query).location
    asked = dict(parse_qsl(urlsplit(onward).query))
    assert onward.startswith(f"{site.lms.url}/auth?")
    assert asked.pop("state") and asked.pop("nonce")
    assert asked == {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": "tool",
        "redirect_uri": "https://grader.test/lti/launch",
        "login_hint": "a b&c",
        "lti_message_hint": '{"id": 1}',
    }


def test_logins_of_unknown_platforms_are_refused(site):
    browser = site.app.test_client()
    assert_refused(site.login(browser, iss="https://other.test"), "No platform is registered")
    assert_refused(site.login(browser, client_id="other\0"), "No platform is registered")
    assert_refused(browser.get("/lti/login"), "needs `iss`")


def test_launches_with_a_wrong_claim_are_refused(site):
    now = int(time.time())
    cases = [
        ({"exp": now - 120}, "expired"),
        ({"exp": None}, '"exp"'),
        ({"iat": now + 600}, "not yet valid"),
        ({"iat": now - 3600}, "before its login"),
        ({"aud": "another-tool"}, "Audience"),
        ({"aud": ["tool", "another-tool"]}, "azp"),
        ({"azp": "another-tool"}, "azp"),
        ({"iss": "https://other.test"}, "issuer"),
        ({"nonce": "another"}, "nonce"),
        ({"sub": None}, "sub"),
        ({CLAIM + "deployment_id": "deployment-2"}, "'deployment-2' is not registered"),
        ({CLAIM + "version": "1.1"}, "version"),
        ({CLAIM + "message_type": "LtiStartProctoring"}, "message_type"),
        ({CLAIM + "context": None}, "context"),
        ({CLAIM + "resource_link": None}, "resource link"),
        ({CLAIM + "target_link_uri": "https://other.test/"}, "target"),
        (linking(deep_link_return_url="javascript:alert(1)"), "return address"),
        (linking(accept_types=["file"]), "does not accept"),
    ]
    for change, cause in cases:
        assert_refused(site.launch(change=change), cause)
    assert site.store.count(members) == 0


def test_launches_that_the_platform_did_not_sign_are_refused(site):
    kid = {"kid": "first"}
    cases = [
        (lambda claims: jwt.encode(claims, None, "none", kid), "RS256"),
        (lambda claims: jwt.encode(claims, "s" * 32, "HS256", kid), "RS256"),
        (lambda claims: jwt.encode(claims, private_key("second"), "RS256", kid), "Signature"),
        (lambda claims: jwt.encode(claims, private_key("first"), "RS256", {"kid": "?"}), "key"),
        (lambda claims: "", "not valid"),
    ]
    for sign, cause in cases:
        assert_refused(site.launch(sign=sign), cause)
    assert site.store.count(members) == 0


def test_a_launch_works_once_and_only_in_the_browser_that_began_it(site):
    browser = site.app.test_client()
    form = site.launch_form(browser)
    assert_refused(site.app.test_client().post("/lti/launch", data=form), "did not begin")
    for state in ("", form["state"][:-4] + "AAAA", "é"):
        assert_refused(browser.post("/lti/launch", data=form | {"state": state}), "not issued")
    assert browser.post("/lti/launch", data=form).status_code == 303
    visits.forget_expired(site.store)
    assert_refused(browser.post("/lti/launch", data=form), "already used")


def test_an_old_login_is_refused(site, monkeypatch):
    monkeypatch.setattr(launch, "LOGIN_SECONDS", -1)
    assert_refused(site.launch(), "more than ten minutes ago")


def test_a_small_clock_difference_and_several_audiences_are_accepted(site):
    change = {"iat": int(time.time()) + 20, "aud": ["tool", "another"], "azp": "tool"}
    assert "Hand in your work" in site.visit(change=change).read()


def test_a_platform_may_change_its_key(site, monkeypatch):
    monkeypatch.setattr(launch, "KEY_REFETCH_SECONDS", 0)
    site.visit()
    site.lms.key_id = "second"
    assert site.launch().status_code == 303


def test_an_unreachable_key_set_is_not_the_students_fault(site):
    site.lms.app.view_functions["key_set"] = lambda: ("Down", 503)
    assert_refused(site.launch(), "could not be fetched", 502)


def test_a_proof_from_platform_storage_counts_only_from_our_own_page(site):
    browser = site.app.test_client(use_cookies=False)
    probe = site.login(browser, FRAMED, lti_storage_target="_parent").location
    page = unescape(browser.get(probe, headers=FRAMED).text).replace("\\u0026", "&")
    secret, onward = (re.search(f'"{name}": "(.*?)"', page)[1] for name in ("value", "onward"))
    asked = dict(parse_qsl(urlsplit(onward).query))
    token = site.lms.sign(site.lms.claims("student-1", asked["nonce"]))

    def send(proof, origin):
        form = {"state": asked["state"], "id_token": token, "proof": proof}
        return browser.post("/lti/launch", data=form, headers={"Origin": origin})

    assert_refused(send("another", site.url), "did not begin")
    assert_refused(send(secret, "https://other.test"), "did not begin")
    student = Visitor(browser, send(secret, site.url).location)
    assert student.get(headers={"Sec-Fetch-Site": "same-origin"}).status_code == 200
    assert student.get(headers={"Sec-Fetch-Site": "none"}).status_code == 401


@pytest.mark.parametrize(
    ("roles", "role"),
    [
        ([LEARNER, VOCABULARY + "institution/person#Instructor"], "student"),
        ([VOCABULARY + "system/person#Administrator"], None),
        ([VOCABULARY + "membership#Mentor"], None),
        ([LEARNER, ASSISTANT], "student"),
        ([LEARNER, INSTRUCTOR, ASSISTANT], "staff"),
        ([ASSISTANT], "staff"),
        (["Instructor"], "staff"),
        ([], None),
    ],
)
def test_only_course_roles_count(roles, role):
    assert course_role(roles) == role


def test_plain_http_is_for_loopback_only():
    assert all(map(is_safe_url, ["https://lms.test/a", "http://localhost:1", "http://[::1]/"]))
    assert not any(map(is_safe_url, ["http://lms.test", "https://", "https://a:b", "file:///a"]))


def test_observers_are_turned_away_and_students_cannot_deep_link(site):
    observer = {CLAIM + "roles": [VOCABULARY + "membership#Mentor"]}
    assert_refused(site.launch(change=observer), "students and staff", 403)
    assert_refused(site.launch(change=linking()), "course's staff", 403)


def test_deep_linking_returns_the_choice_signed(site):
    staff = site.visit("staff-1", change=linking(data="opaque"), assignment="")
    assert staff.post("choose", assignment="nothing").status_code == 400
    page = staff.post("choose", assignment="exam").text
    key = jwt.PyJWK(site.app.test_client().get("/lti/jwks.json").json["keys"][0])
    signed = re.search('name="JWT" value="(.*?)"', page)[1]
    claims = jwt.decode(signed, key, ["RS256"], audience=site.lms.url, issuer="tool")
    [item] = claims[LINKING + "content_items"]
    assert (item["custom"], item["lineItem"]["scoreMaximum"]) == ({"assignment": "exam"}, 5)
    assert (claims[LINKING + "data"], claims[CLAIM + "deployment_id"]) == ("opaque", "deployment-1")


def test_a_link_without_an_assignment_waits_for_staff_to_choose(site):
    student = site.visit(assignment="")
    assert "has not chosen" in student.read()
    assert "Settings" in site.visit("staff-1", assignment="").act("choose", "", assignment="exam")
    assert "Exam" in student.read()
    assert_refused(site.launch(assignment="homewrk"), "The course has: exam, homework")


def test_a_visit_ends_with_its_role_its_platform_or_its_time(site, monkeypatch):
    staff, student = site.visit("staff-1"), site.visit()
    site.visit("staff-1", change={CLAIM + "roles": [LEARNER]})
    assert (staff.get().status_code, student.get().status_code) == (401, 200)
    monkeypatch.setattr(visits, "VISIT_SECONDS", -1)
    assert "has expired" in site.visit().read()
    platforms.disable(site.store, "Canvas")
    assert student.get().status_code == 401
