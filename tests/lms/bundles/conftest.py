import json
import shutil
import sys
from functools import cache

import pytest

from tests.lms.bundles.platforms import POINTS
from tests.support.cli import grader
from tests.support.course import COURSE
from tests.support.needs import need


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """A* alone, and impatient."""
    root = tmp_path_factory.mktemp("course")
    shutil.copytree(COURSE.exercises_dir, root / "exercises")
    for other in set(COURSE.exercise_ids) - {"astar"}:
        shutil.rmtree(root / "exercises" / other)
    shutil.copytree(COURSE.template_dir, root / "student_template")
    shutil.copytree(COURSE.reference_dir / "astar", root / "reference" / "astar")
    spec_file = root / "exercises" / "astar" / "spec.json"
    spec = json.loads(spec_file.read_bytes()) | {"limits": {"seconds": 0.3}, "personal": True}
    spec_file.write_text(json.dumps(spec))
    picks = [{"id": "astar", "weight": POINTS / spec["points"]}]
    assignment = {"format": 1, "title": {"en": "Lab"}, "exercises": picks}
    assignment["shares"] = {"slip": 0.5}
    (root / "exercises" / "assignments" / "lab.json").write_text(json.dumps(assignment))
    return root


@pytest.fixture(scope="session")
def bundle(course, tmp_path_factory):
    need(sys.platform == "linux" and shutil.which("make"), "bundles run on Linux, with make")

    @cache
    def build(platform, *options):
        file = tmp_path_factory.mktemp("bundle") / "bundle.zip"
        chosen = ("--course", course, "--assignment", "lab")
        done = grader("bundle", platform, *chosen, "--out", file, *options)
        assert done.returncode == 0, done.stderr
        return file

    return build
