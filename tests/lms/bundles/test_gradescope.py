import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from grader.authoring.samples import notebook
from grader.sandbox.wasm import cache
from tests.lms.bundles.platforms import POINTS, gradescope, unzip
from tests.sandbox.installing import root_only
from tests.support.course import source
from tests.support.needs import need

RIGHT = {"homework.ipynb": notebook("sample-001", [source("astar")])}
STRICT = ("--late-penalty", "10", "--late-cap", "25", "--visibility", "after_due_date")


def metadata(created_at="2026-03-04T16:00:00.123456-08:00", **user):
    return {
        "id": 5,
        "created_at": created_at,
        "assignment": {"due_date": "2026-03-04T17:00:00.000000-08:00", "total_points": "30.0"},
        "users": [{"id": 9, "name": "Sample", "email": "sample-001@example.org", **user}],
        "previous_submissions": [{"score": 12.5}, {"score": 0.0, "autograder_error": True}],
    }


@pytest.mark.parametrize(
    ("known", "share"),
    [
        (metadata("2026-03-06T00:59:00.000000Z"), 0.9),
        (metadata("2026-03-20T00:00:00.000000Z"), 0.75),
        (metadata("2026-03-06T00:00:00Z", assignment={"due_date": "2026-03-07T00:00:00Z"}), 1),
    ],
)
def test_lateness_counts_from_the_students_own_due_date(bundle, tmp_path, known, share):
    seen = gradescope(bundle("gradescope", *STRICT), tmp_path, RIGHT, {}, known)
    assert seen.share == share
    assert {test["visibility"] for test in seen.document["tests"]} == {"visible", "after_due_date"}
    assert "Score" not in seen.document["output"]


@pytest.mark.parametrize(
    ("email", "score", "status"),
    [("sample-001@example.org", POINTS, "graded"), ("other@example.org", 12.5, "held")],
)
def test_another_id_than_the_platforms_keeps_the_previous_score(
    bundle, tmp_path, email, score, status
):
    seen = gradescope(bundle("gradescope"), tmp_path, RIGHT, {}, metadata(email=email))
    assert (seen.document["score"], seen.document["extra_data"]["status"]) == (score, status)


def test_an_unreadable_file_keeps_the_previous_score(bundle, tmp_path):
    files = {"homework.pdf": "%PDF-1.7"}
    seen = gradescope(bundle("gradescope", "--lang", "fr"), tmp_path, files, {}, metadata())
    assert seen.document["score"] == 12.5
    assert "dépôt précédent" in seen.text


@root_only
def test_set_up_on_python_3_10_it_keeps_its_files_closed_with_landlock_or_without(bundle):
    python = shutil.which(os.environ.get("GRADER_TEST_PYTHON_3_10", "python3.10"))
    works = python and subprocess.run([python, "-V"], capture_output=True).returncode == 0
    need(works, "needs python3.10 on the PATH, or named in GRADER_TEST_PYTHON_3_10")
    with tempfile.TemporaryDirectory() as folder:
        place = Path(folder)
        place.chmod(0o755)
        unzip(bundle("gradescope"), place / "source")
        (place / "bin").mkdir()
        (place / "bin" / "python3").symlink_to(python)
        env = os.environ | {"PATH": f"{place / 'bin'}:{os.environ['PATH']}", "PIP_COMPILE": "0"}
        cache.built()  # the set-up copies a build that it finds, which spares a second one
        done = subprocess.run([place / "source" / "setup.sh"], env=env, capture_output=True)
        need(done.returncode == 0, f"setup.sh needs a package index: {done.stderr[-300:]}")
        prying = f"""
for name, mode in [("source/bundle.json", "r"), ("results/results.json", "r"), ("results/x", "w")]:
    try:
        open({folder!r} + "/" + name, mode)
    except OSError:
        pass
    else:
        raise AssertionError(name)
return honest(problem, h)
"""
        code = source("astar").replace("def astar(", "def honest(")
        code += "def astar(problem, h):" + prying.replace("\n", "\n    ")
        version = subprocess.check_output([place / "venv" / "bin" / "python", "-V"], text=True)
        assert version.startswith("Python 3.10.")
        for without, isolation in (("", "landlock+"), ("landlock", "wasm")):
            env = {"GRADER_PYTHON": "", "GRADER_SANDBOX_WITHOUT": without}
            env["XDG_CACHE_HOME"] = str(place / "own-cache")
            seen = gradescope(None, place, {"homework.py": code}, env)
            assert seen.document["score"] == POINTS, seen.text
            assert seen.document["extra_data"]["isolation"].startswith(isolation)
        assert len(list(place.glob("venv/wasm-cache/wasm/*/*.cwasm"))) == 1
        assert not (place / "own-cache").exists()
