"""Stand-ins for Canvas and Moodle on loopback, with each one's rules for scores."""

import json
import secrets
import threading
import time
from contextlib import contextmanager
from datetime import datetime
from functools import cache

import flask
import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from flask import request
from jwt.algorithms import RSAAlgorithm
from werkzeug.serving import WSGIRequestHandler, make_server

from grader.service.lti.claims import Registration

SPEC = "https://purl.imsglobal.org/spec/"
CLAIM = SPEC + "lti/claim/"
SCOPE = SPEC + "lti-ags/scope/"
ENDPOINT = SPEC + "lti-ags/claim/endpoint"
LINKING = SPEC + "lti-dl/claim/"
VOCABULARY = "http://purl.imsglobal.org/vocab/lis/v2/"
LEARNER, INSTRUCTOR = VOCABULARY + "membership#Learner", VOCABULARY + "membership#Instructor"
SEND_FORM = """<form method="post" action="{{ url }}">
{% for name, value in fields.items() %}<input type="hidden" name="{{ name }}" value="{{ value }}">
{% endfor %}</form><script>document.forms[0].submit()</script>"""
COURSE_PAGE = """<script>
const kept = {};
addEventListener("message", ({data, source, origin}) => {
  if (data.subject === "lti.put_data") kept[origin + data.key] = data.value;
  const answer = {...data, subject: data.subject + ".response", value: kept[origin + data.key]};
  if ({{ refuses|tojson }}) answer.error = {code: "unsupported_subject"};
  source.postMessage(answer, origin);
});
</script><iframe src="{{ login }}" width="1000" height="680"></iframe>"""


@cache
def private_key(name):
    return rsa.generate_private_key(65537, 2048)


class _Quiet(WSGIRequestHandler):
    def log(self, *arguments):
        pass


@contextmanager
def on_loopback(app):
    """Yields the port."""
    server = make_server("127.0.0.1", 0, app, threaded=True, request_handler=_Quiet)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield server.port
    finally:
        server.shutdown()
        server.server_close()


class Platform:
    """`troubles` are answered, one a score, before the rules apply. `posts` has every score."""

    client_id, deployment, query = "tool", "deployment-1", ""

    def __init__(self):
        self.url, self.tool_url, self.tool_keys = "", "", None
        self.key_id = "first"
        self.faults, self.token_troubles, self.posts = [], [], []
        self.grades, self.stamps, self.tokens = {}, {}, {}
        self.outsiders, self.roster, self.columns = set(), [], []
        self.broken_page = None
        self._path = secrets.token_hex(4)  # The tool caches key sets by address.
        self.app = flask.Flask(__name__)
        self.app.get(f"/{self._path}/jwks")(self.key_set)
        self.app.get("/course")(self.course_page)
        self.app.get("/auth")(self.authorize)
        self.app.post("/token")(self.grant)
        self.app.get("/members")(self.members)
        self.app.route("/items", methods=["GET", "POST"])(self.items)
        self.app.post("/items/<link>/scores")(self.score)

    @property
    def registration(self):
        paths = ("auth", "token", f"{self._path}/jwks")
        urls = [f"{self.url}/{path}" for path in paths]
        return Registration(self.url, self.client_id, (self.deployment,), *urls)

    def claims(self, user, nonce, course="course-1", link="link-1", assignment="homework"):
        """A user whose id begins with `staff` is an instructor."""
        now = int(time.time())
        return {
            "iss": self.url,
            "aud": self.client_id,
            "iat": now,
            "exp": now + 60,
            "nonce": nonce,
            "sub": user,
            "name": user.replace("-", " ").capitalize(),
            CLAIM + "version": "1.3.0",
            CLAIM + "message_type": "LtiResourceLinkRequest",
            CLAIM + "deployment_id": self.deployment,
            CLAIM + "target_link_uri": f"{self.tool_url}/lti/launch",
            CLAIM + "roles": [INSTRUCTOR if user.startswith("staff") else LEARNER],
            CLAIM + "context": {"id": course, "title": "Sample course"},
            CLAIM + "resource_link": {"id": link},
            CLAIM + "custom": {"assignment": assignment} if assignment else [],
            ENDPOINT: {
                "scope": [SCOPE + "score", SCOPE + "lineitem"],
                "lineitems": f"{self.url}/items{self.query}",
                "lineitem": f"{self.url}/items/{link}{self.query}",
            },
            SPEC + "lti-nrps/claim/namesroleservice": {
                "context_memberships_url": f"{self.url}/members"
            },
        }

    def sign(self, claims):
        return jwt.encode(claims, private_key(self.key_id), "RS256", {"kid": self.key_id})

    def key_set(self):
        public = RSAAlgorithm.to_jwk(private_key(self.key_id).public_key(), as_dict=True)
        return {"keys": [{**public, "kid": self.key_id}]}

    def course_page(self):
        values = {"login": request.args["login"], "refuses": "refuses" in request.args}
        return flask.render_template_string(COURSE_PAGE, **values)

    def authorize(self):
        token = self.sign(self.claims(request.args["login_hint"], request.args["nonce"]))
        fields = {"state": request.args["state"], "id_token": token}
        url = request.args["redirect_uri"]
        return flask.render_template_string(SEND_FORM, url=url, fields=fields)

    def grant(self):
        if self.token_troubles:
            return self.token_troubles.pop(0)
        assertion = request.form["client_assertion"]
        key = jwt.PyJWKSet.from_dict(self.tool_keys())[jwt.get_unverified_header(assertion)["kid"]]
        who = {"issuer": self.client_id, "subject": self.client_id}
        required = {"require": ["iat", "exp", "jti"]}
        jwt.decode(assertion, key, ["RS256"], required, audience=f"{self.url}/token", **who)
        token = secrets.token_hex(8)
        self.tokens[token] = request.form["scope"]
        return {"access_token": token, "expires_in": 3600}

    def require(self, scope):
        if scope not in self.tokens.get(request.authorization.token, "").split():
            flask.abort(401)

    def members(self):
        self.require(SPEC + "lti-nrps/scope/contextmembership.readonly")
        page = request.args.get("page", 0, int)
        if page == self.broken_page:
            return "Down", 503
        following = {"Link": f'<{self.url}/members?page={page + 1}>; rel="next"'}
        is_last = 50 * (page + 1) >= len(self.roster)
        return {"members": self.roster[50 * page :][:50]}, {} if is_last else following

    def items(self):
        self.require(SCOPE + "lineitem")
        if request.method == "GET":
            return self.columns
        column = json.loads(request.data)
        self.columns.append({**column, "id": f"{self.url}/items/created{self.query}"})
        return self.columns[-1], 201

    def score(self, link):
        self.require(SCOPE + "score")
        assert request.content_type == "application/vnd.ims.lis.v1.score+json"
        assert request.full_path.removesuffix("?").endswith(f"/scores{self.query}")
        body = json.loads(request.data)
        self.posts.append(body)
        if self.faults:
            trouble = self.faults.pop(0)
            return trouble(lambda: self._take(body)) if callable(trouble) else trouble
        return self._take(body)

    def _take(self, body):
        user, stamp = body["userId"], datetime.fromisoformat(body["timestamp"]).timestamp()
        if refusal := self.refusal(user, stamp, body):
            return refusal
        counts = body["gradingProgress"] in self.counted and "scoreGiven" in body
        self.grades[user] = (body["scoreGiven"], body["scoreMaximum"]) if counts else None
        self.stamps[user] = stamp
        return {}


class Canvas(Platform):
    counted = ("FullyGraded", "PendingManual")

    def __init__(self):
        super().__init__()
        self.attempts, self.allowed_attempts, self.comments = 0, 100, []

    def refusal(self, user, stamp, body):
        extension = body.get("https://canvas.instructure.com/lti/submission", {})
        is_new = extension.get("new_submission", True)
        if user in self.outsiders:
            return "User not found in course or is not a student", 422
        if stamp < self.stamps.get(user, 0):
            return "Provided timestamp is before last updated timestamp", 400
        if is_new and self.attempts >= self.allowed_attempts:
            return "The maximum number of allowed attempts has been reached", 422
        self.attempts += is_new
        self.comments += filter(None, [body.get("comment")])
        return None


class Moodle(Platform):
    counted, query = ("FullyGraded",), "?type_id=1"

    def refusal(self, user, stamp, body):
        if user in self.outsiders:
            return "Incorrect score received", 400
        if int(stamp) <= int(self.stamps.get(user, 0)):
            return "Refusing score with an earlier timestamp", 409
        return None
