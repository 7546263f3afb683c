import time
from types import SimpleNamespace

from grader.service.lti import keys
from tests.service.server import admin


def test_platforms_and_tokens_are_added_listed_and_removed(tmp_path):
    def run(line):
        return admin(*line.split(), "--data", tmp_path / "data")

    assert run("list")[0] == 1 and not (tmp_path / "data").exists()
    assert run("add-platform a --canvas production --client-id 1 --deployment 2")[0] == 0
    assert run("add-platform b --moodle https://lms.test/ --client-id 1 --deployment 2")[0] == 0
    run("add-platform a --canvas production --client-id 1 --deployment 2 --deployment 3")
    token = run("add-token portal --staff")[1].strip()
    listed = run("list")[1]
    assert "a: https://canvas.instructure.com, client id 1, deployments 2, 3" in listed
    assert "b: https://lms.test," in listed and "portal: staff results" in listed
    assert token.encode() not in (tmp_path / "data/gradebook.sqlite").read_bytes()

    for line, cause in {
        "add-platform c --issuer https://lms.test": "--auth-url, --token-url, --jwks-url",
        "add-platform c --moodle http://lms.test": "not an HTTPS address",
        "add-platform c --moodle https://lms.test": "already registered as b",
        "add-platform b --moodle https://other.test": "another name",
    }.items():
        code, output = run(f"{line} --client-id 1 --deployment 2")
        assert code == 1 and cause in output
    assert run("remove-platform c")[0] == run("remove-token other")[0] == 1
    assert run("remove-platform b")[0] == run("remove-token portal")[0] == 0
    assert "lms.test" not in run("list")[1] and "portal" not in run("list")[1]


def test_a_new_key_is_published_before_it_signs_and_the_old_one_after(tmp_path, monkeypatch):
    ring = keys.KeyRing(tmp_path / "keys")
    old = ring.signing()
    assert admin("rotate-key", "--data", tmp_path)[0] == 0
    [_, new] = ring.published()
    for hours, signing, published in [
        (0, old, [old, new]),
        (25, new, [old, new]),
        (49, new, [new]),
    ]:
        later = time.time() + hours * 3600
        monkeypatch.setattr(keys, "time", SimpleNamespace(time=lambda later=later: later))
        assert (ring.signing(), ring.published()) == (signing, published)
    admin("rotate-key", "--now", "--data", tmp_path)
    [key] = ring.key_set()["keys"]
    assert key.keys() == {"kid", "kty", "alg", "use", "n", "e"}
    assert not old.path.exists() and not new.path.exists()
