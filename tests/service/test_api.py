import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import jsonschema
import pytest

from grader.service import tokens
from tests.service.harness import RIGHT, WRONG

DOCUMENT = json.loads((files("grader.service.web") / "static/openapi.json").read_bytes())


class Client:
    """Checks every answer against the OpenAPI document."""

    def __init__(self, site, name="portal", is_staff=False):
        self.app = site.app
        self.token = tokens.issue(site.store, tokens.Client(name, is_staff))

    def call(self, method, route, id="", headers=None, **options):
        headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        path = "/api/v1" + route.format(id=id)
        response = self.app.test_client().open(path, method=method, headers=headers, **options)
        described = DOCUMENT["paths"][route][method]["responses"][str(response.status_code)]
        if "$ref" in described:
            described = DOCUMENT["components"]["responses"][described["$ref"].rpartition("/")[2]]
        schema = described["content"][response.mimetype]["schema"]
        body = response.json if response.is_json else response.text
        jsonschema.Draft202012Validator(schema | {"components": DOCUMENT["components"]}).validate(
            body
        )
        return response

    def submit(self, source, key=None, **fields):
        form = {"assignment": "homework", "file": (io.BytesIO(source.encode()), "a.py"), **fields}
        headers = {"Idempotency-Key": key} if key else {}
        return self.call("post", "/submissions", headers=headers, data=form)

    def get(self, id, part=""):
        return self.call("get", "/submissions/{id}" + part, id)


@pytest.fixture
def client(site):
    return Client(site)


def test_the_document_describes_every_route(site):
    served = {
        (re.sub("<(.*?)>", r"{\1}", rule.rule.removeprefix("/api/v1")), method.lower())
        for rule in site.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/api/")
    }
    assert served == {(path, method) for path, each in DOCUMENT["paths"].items() for method in each}


def test_submit_poll_and_fetch(site, client):
    listed = client.call("get", "/assignments").json["assignments"]
    assert {"name": "homework", "title": "Homework", "max_score": 5} in listed
    sent = client.submit(WRONG, student="sample-001", lang="FR")
    id = sent.json["id"]
    assert (sent.status_code, sent.json["status"], sent.json["score"]) == (202, "queued", None)
    assert sent.location == f"/api/v1/submissions/{id}"
    assert client.get(id, "/result").status_code == 409
    site.grade()
    assert (client.get(id).json["status"], client.get(id).json["score"]) == ("graded", 2)
    result = client.get(id, "/result").json
    assert result["student"] == "sample-001"
    assert result["exercises"][0]["mistakes"] == ["starts_from_zero"]
    assert '<html lang="fr">' in client.get(id, "/report").text


def test_an_idempotency_key_gives_one_submission(site, client):
    with ThreadPoolExecutor(4) as threads:
        sent = list(threads.map(lambda _: client.submit(RIGHT, "key"), range(4)))
    assert sorted(each.status_code for each in sent) == [200, 200, 200, 202]
    assert len({each.json["id"] for each in sent}) == 1
    assert client.submit(WRONG, "key").status_code == 409
    assert client.submit(RIGHT, "key", assignment="exam").status_code == 409
    assert site.service.queue.length() == 1
    assert Client(site, "another").submit(WRONG, "key").status_code == 202


def test_a_client_sees_only_its_own_submissions_at_its_own_level(site, client):
    id = client.submit(WRONG, assignment="exam").json["id"]
    site.grade()
    stranger = Client(site, "another", is_staff=True)
    for part in ("", "/result", "/report"):
        assert stranger.get(id, part).status_code == client.get("%00", part).status_code == 404
    assert "0 wins" not in client.get(id, "/result").text + client.get(id, "/report").text
    assert "0 wins" in Client(site, is_staff=True).get(id, "/result").text


def test_bad_requests_are_explained(open_site):
    client = Client(open_site(upload_mb=1, queue_limit=1))
    assert client.submit(RIGHT).status_code == 202
    for response, status, cause in [
        (client.submit(RIGHT, assignment="homewrk"), 400, "Did you mean homework?"),
        (client.submit(RIGHT, lang="de"), 400, "en, fr"),
        (client.submit(RIGHT, student="a\0"), 400, "printable"),
        (client.submit(RIGHT, file="text"), 400, "one file"),
        (client.submit("#" * 2**21), 413, "1 MB"),
        (client.submit(RIGHT), 503, "not stored"),
    ]:
        assert response.status_code == status and cause in response.json["error"]
