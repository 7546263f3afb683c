"""The service in this process, with its background work done step by step, and its visitors."""

import io
import re
import time
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import pytest

from grader.service import platforms
from grader.service.dispatch import Dispatcher
from grader.service.passback import ScoreSender
from tests.support.classroom import words_of

on_one_database = pytest.mark.parametrize("store", ["sqlite"], indirect=True)
GUARDED = {"save", "override", "excuse", "restore", "extend", "allow", "hold", "time"}
RIGHT = "def largest(values):\n    return max(values, default=None)\n"
WRONG = "def largest(values):\n    return max([0, *values]) if values else None\n"
EXPLAINED = RIGHT + 'why = "Each value is looked at once."\n'


def text_of(response):
    return words_of(response.text)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found


class Clock:
    """Stands for the `time` module, so that a test need not wait out a back-off."""

    def __init__(self):
        self.ahead = 0.0
        self.monotonic = time.monotonic

    def time(self):
        return time.time() + self.ahead


class Site:
    def __init__(self, app, lms, workers, clock):
        self.app, self.lms, self.workers, self.clock = app, lms, workers, clock
        self.service = app.extensions["service"]
        self.store, self.url = self.service.store, self.service.settings.url
        lms.tool_url, lms.tool_keys = self.url, self.service.keys.key_set
        platforms.register(self.store, type(lms).__name__, lms.registration)
        self.score_sender = ScoreSender(self.service, platforms.by_issuer(self.store, lms.url)[0])

    def login(self, browser, headers=None, **extra):
        hints = {"iss": self.lms.url, "login_hint": "hint", **extra}
        return browser.post("/lti/login", data=hints, headers=headers)

    def launch_form(self, browser, user="student-1", change=None, sign=None, **place):
        """`change` replaces claims, and removes those for which it has None."""
        asked = dict(parse_qsl(urlsplit(self.login(browser).location).query))
        claims = self.lms.claims(user, asked["nonce"], **place) | (change or {})
        kept = {name: value for name, value in claims.items() if value is not None}
        return {"state": asked["state"], "id_token": (sign or self.lms.sign)(kept)}

    def launch(self, *who, browser=None, **details):
        browser = browser or self.app.test_client()
        return browser.post("/lti/launch", data=self.launch_form(browser, *who, **details))

    def visit(self, *who, **details):
        browser = self.app.test_client()
        response = self.launch(*who, browser=browser, **details)
        assert response.status_code == 303, text_of(response)
        return Visitor(browser, response.location)

    def grade(self, workers=None):
        dispatcher = Dispatcher(self.service, workers or self.workers)
        queue = self.service.queue

        def is_done():
            queue.changed.clear()
            dispatcher.step()
            if not queue.length():
                return True
            queue.changed.wait(1)
            return False

        wait_until(is_done)

    def deliver(self, after=2):
        self.clock.ahead += after
        while self.score_sender.step():
            pass

    def graded(self, source, *who, **details):
        student = self.visit(*who, **details)
        assert student.upload(source).status_code == 303
        self.grade()
        return student


class Visitor:
    def __init__(self, browser, home):
        self.browser, self.home = browser, home
        self._csrf = None

    def get(self, path="", **options):
        return self.browser.get(self.home + path, follow_redirects=True, **options)

    def read(self, path=""):
        return text_of(self.get(path))

    @property
    def csrf(self):
        self._csrf = self._csrf or self.fields("work").get("csrf") or self.fields("")["csrf"]
        return self._csrf

    def fields(self, path):
        """The values that the page's inputs come with. Of two with one name, the first."""
        inputs = re.findall(r'<input[^>]* name="([^"]*)"[^>]* value="([^"]*)"', self.get(path).text)
        return {name: unescape(value) for name, value in reversed(inputs)}

    def post(self, path, **fields):
        data = {"csrf": self.csrf, **fields}
        return self.browser.post(self.home + path, data=data, follow_redirects=True)

    def form(self, page, action):
        """What a browser would send of the first form with this action, at a path or in a reply."""
        html = (self.get(page) if isinstance(page, str) else page).text
        for form in re.findall(r"<form.*?</form>", html, re.DOTALL):
            sent = _sent_by(form)
            if action in (sent.get("action"), sent.get("action", "").partition(":")[0]):
                return sent
        return {}

    def act(self, path, action, **fields):
        """As someone who has just opened the page."""
        if action in GUARDED and "seen" not in fields:
            fields["seen"] = self.form(path, action).get("seen", "")
        response = self.post(path, **fields | {"action": action})
        assert response.status_code == 200, text_of(response)
        return text_of(response)

    def upload(self, content, name="homework.py", **fields):
        file = io.BytesIO(content.encode() if isinstance(content, str) else content)
        data = {"csrf": self.csrf, "file": (file, name), **fields}
        return self.browser.post(self.home + "attempts", data=data)

    def page_of(self, user):
        """For staff: the path of a student's page."""
        return re.search(r"class/students/\d+", self.get(f"class/grades?q={user}").text)[0]

    def configure(self, **changes):
        return self.act("class/settings", "save", **self.settings() | changes)

    def settings(self):
        fields = self.form("class/settings", "save")
        return {name: value for name, value in fields.items() if name != "action"}


def _sent_by(form):
    sent = {}
    for tag in re.findall(r"<input[^>]*>", form):
        is_ticked = re.search(r'type="(checkbox|radio)"', tag)
        if not is_ticked or " checked" in tag:
            value = re.search(r' value="([^"]*)"', tag)
            sent[re.search(r' name="([^"]*)"', tag)[1]] = (
                value[1] if value else "on" * bool(is_ticked)
            )
    sent |= re.findall(r'<textarea[^>]* name="([^"]*)"[^>]*>(.*?)</textarea>', form, re.DOTALL)
    for name, options in re.findall(r'<select[^>]* name="([^"]*)"(.*?)</select>', form, re.DOTALL):
        values = re.findall(r'value="([^"]*)" selected', options) or re.findall(
            r'value="([^"]*)"', options
        )
        sent[name] = values[0] if values else ""
    return {name: unescape(value) for name, value in sent.items()}
