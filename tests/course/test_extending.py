"""A course that extends the search course, from its files to a grade, a handout and a bundle."""

import io
import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from click.testing import CliRunner

from grader.authoring.scaffolding import scaffold
from grader.cli import main
from grader.course import Course
from grader.course.editions import stamp_of
from grader.course.modules import import_file
from grader.course.solutions import solutions_of, source_of
from grader.errors import GraderError
from grader.grading import Grader
from grader.handout.building import handout_files
from grader.handout.folder import write_handout
from grader.i18n import language
from grader.lms.bundles.building import build
from grader.lms.bundles.records import Settings
from tests.support.course import COURSE
from tests.support.extending import EXTENDS, extending_course, write


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return extending_course(tmp_path_factory.mktemp("extending"))


@pytest.fixture(scope="module")
def grader(course):
    with Grader(course, course.select(), allow_unconfined=True, seeks_slips=False) as opened:
        yield opened


def work(course, bfs="solution", student="s1"):
    parts = [f"STUDENT_ID = {student!r}\nHANDOUT = {stamp_of(course.select())!r}"]
    for exercise in course.select().exercises:
        name = bfs if exercise.id == "bfs" else "solution"
        (path,) = [each.path for each in solutions_of(course, exercise) if each.name == name]
        parts.append(source_of(course, exercise, path, student))
    return "\n".join(parts)


def changing(root, files):
    return write(root, {"exercises/course.json": EXTENDS} | files)


def test_it_inherits_all_but_the_secret(course, monkeypatch):
    monkeypatch.delenv("GRADER_SECRET", raising=False)
    assert course.secret == "our own secret"
    assert course.settings.languages == ("en", "fr")
    assert [each.name for each in course.libraries] == ["searchlab", "ourlab"]
    assert course.exercise_ids == sorted([*COURSE.exercise_ids, "largest"])
    assert course.own_exercise_ids == ["bfs", "largest"]


def test_its_own_assignment_is_implied_and_a_bundled_one_can_be_named(course):
    assert (course.select().name, course.select().points) == ("week1", 2 * 12 + 14 + 3)
    titles = [each.title for each in course.select("uninformed-search").exercises]
    assert "Level by level" in titles


def test_only_the_given_fields_change(course):
    ours, theirs = course.exercise("bfs").spec, COURSE.exercise("bfs").spec
    assert [each.name for each in ours.answers] == ["bfs", "steps", "why"]
    assert ours.answers[0].summary == "Find the way out."
    assert ours.answers[0].parameters == ("problem",)
    assert (ours.limits.seconds, ours.limits.memory_mb) == (theirs.limits.seconds, 256)


def test_a_reworded_statement_is_shown_in_every_language(course):
    with language("fr"):
        assert course.exercise("bfs").statement == "Search our maze, level by level.\n"
        assert course.exercise("dfs").statement == COURSE.exercise("dfs").statement


def test_a_bundled_right_solution_with_the_added_answer_gets_full_marks(course, grader):
    name = COURSE.right_solutions(COURSE.exercise("bfs"))[-1].stem
    result = grader.grade_bytes("homework.py", work(course, name).encode(), "s1")
    assert (result.score, result.max_score, result.flags) == (41, 41, [])


@pytest.mark.parametrize("mistake", ["counts_states", "start_not_tested"])
def test_the_courses_mistakes_and_the_bundled_ones_are_named(course, grader, mistake):
    judged = grader.grade_bytes("homework.py", work(course, mistake).encode(), "s1").exercises[0]
    assert (judged.mistakes, judged.score) == ([mistake], 22)


def test_the_handout_checks_both_kinds_and_holds_nothing_hidden(course, tmp_path):
    files = handout_files(course, course.select(exercises=["bfs", "largest"]), "en")
    assert [name for name in files if "hidden_checks" in name or "searchvault" in name] == []
    for secret in (
        b"our own secret",
        b"the oldest leaves first",
        b"def steps(path):\n    return",
        b"our_maze",
    ):
        assert [name for name in files if secret in files[name]] == []
    write_handout(files, tmp_path)
    (tmp_path / "homework.py").write_text(work(course), "utf-8")
    command = [sys.executable, "-m", "selfcheck", "check"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "7 / 7 on the public checks" in done.stdout, done.stdout + done.stderr


def test_a_bundle_carries_what_it_inherits(course, tmp_path):
    settings = Settings(platform="gradescope", assignment="week1", exercises=())
    zipfile.ZipFile(io.BytesIO(build(course, course.select(), settings, ""))).extractall(tmp_path)
    (tmp_path / "homework.py").write_text(work(course), "utf-8")
    code = (
        "from grader.course import Course; from grader.grading import Grader\n"
        "course = Course('course')\n"
        "with Grader(course, course.select(), True) as grader:\n"
        "    print(course.base.root.name, grader.grade('homework.py', 's1').score)"
    )
    surroundings = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(tmp_path)}}
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, **surroundings)
    assert done.stdout.split() == [b"bundled", b"41.0"], done.stderr


def test_the_fingerprint_follows_both_courses_and_not_their_folders(course, tmp_path):
    copy = Course(shutil.copytree(course.root, tmp_path / "copy"))
    found = [each.fingerprint(each.select()) for each in (course, copy)]
    assert found[0] == found[1]
    (copy.exercises_dir / "bfs/statement.en.md").write_text("Reworded.")
    found.append(copy.fingerprint(copy.select()))
    upgraded = tmp_path / "upgraded"
    for part in ("exercises", "student_template"):
        shutil.copytree(COURSE.root / part, upgraded / part, ignore=shutil.ignore_patterns("*.pyc"))
    for file in ("", "exercises/bfs/hidden_checks.py", "exercises/searchvault/__init__.py"):
        if file:
            (upgraded / file).write_text("# A newer version.")
        copy.base = Course(upgraded)
        found.append(copy.fingerprint(copy.select()))
    assert len(set(found)) == 5


def test_a_whole_exercise_takes_the_place_of_a_bundled_one(tmp_path):
    scaffold(tmp_path, "traces")
    (tmp_path / "reference/traces/solution.py").write_text(
        "def answer_sheet(student_id):\n"
        "    from traces.judge import STARTS_FROM_ZERO\n"
        "    return {'traces': STARTS_FROM_ZERO.id}\n"
    )
    course = changing(tmp_path, {})
    exercise = course.exercise("traces")
    assert (exercise.points, exercise.folders) == (3, (tmp_path / "exercises/traces",))
    assert source_of(course, exercise, exercise.solution, "s1") == "traces = 'starts_from_zero'\n"


def test_personal_answers_come_from_both_solutions(tmp_path):
    spec = {"answers": [{"name": "own", "kind": "value", "summary": "Your id."}]}
    sheet = "def answer_sheet(student_id):\n    return {'own': student_id}\n"
    files = {"exercises/traces/spec.json": spec, "reference/traces/solution.py": sheet}
    course = changing(tmp_path, files)
    ours, theirs = course.exercise("traces"), COURSE.exercise("traces")
    for solution in solutions_of(COURSE, theirs)[:3]:
        path = ours.solution if solution.name == "solution" else solution.path
        got, expected = {}, {}
        exec(source_of(course, ours, path, "s1"), got)
        exec(source_of(COURSE, theirs, solution.path, "s1"), expected)
        assert got["own"] == "s1"
        assert all(got[each.name] == expected[each.name] for each in theirs.spec.answers)
    assert stamp_of(course.select(exercises=["traces"])) == stamp_of(
        COURSE.select(exercises=["traces"])
    )


def test_two_courses_in_one_process_keep_their_modules(tmp_path):
    checks = (
        "import samekit.names\nfrom samelab import NAME\n\n"
        "def late():\n    from bfs.extra import NAME as extra\n"
        "    from bfs.public_diagnosis import diagnose\n"
        "    return [NAME, samekit.names.NAME, extra], diagnose\n"
    )
    modules = {}
    for name in ("first", "second"):
        files = {
            "student_template/samelab/__init__.py": f"NAME = {name!r}",
            "exercises/samekit/__init__.py": "",
            "exercises/samekit/names.py": "from samelab import NAME",
            "exercises/bfs/extra.py": f"NAME = {name!r}",
            "exercises/bfs/checks.py": checks,
        }
        modules[name] = import_file(
            changing(tmp_path / name, files).exercises_dir / "bfs/checks.py"
        )
    (second, diagnose), (first, same) = modules["second"].late(), modules["first"].late()
    assert (first, second) == (["first"] * 3, ["second"] * 3)
    assert diagnose is same


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"exercises/bfs/spec.json": {"titel": "A"}}, 'Did you mean "title"'),
        ({"exercises/bfs/spec.json": {"id": "bfs", "title": "A"}}, 'leave out "id"'),
        ({"exercises/bfs/spec.json": {"answers": [{"name": "bsf"}]}}, r'answers\[0\]: add "kind"'),
        ({"exercises/bfs/spec.json": {"answers": [3]}}, r"spec.json: answers\[0\]"),
        ({"exercises/bfs/spec.json": []}, "spec.json: top level"),
        ({"exercises/course.json": EXTENDS | {"extends": "sorting"}}, 'extends: .*Write "search"'),
        ({"exercises/searchkit/__init__.py": ""}, "searchkit has the name of a package"),
    ],
)
def test_a_wrong_change_is_explained(tmp_path, files, said):
    with pytest.raises(GraderError, match=said):
        changing(tmp_path, files).exercise("bfs")


def test_points_that_are_not_those_of_the_added_checks_are_refused(tmp_path):
    course = changing(tmp_path, {"exercises/bfs/spec.json": {"points": 20}})
    grader = Grader(course, course.select(exercises=["bfs"]), allow_unconfined=True)
    with pytest.raises(GraderError, match=r'write "points": 0.*give it a weight'), grader:
        pass


def test_new_adds_to_a_bundled_assignment_and_refuses_a_bundled_id(tmp_path):
    changing(tmp_path, {})
    with pytest.raises(GraderError, match="bundled course has an exercise astar"):
        scaffold(tmp_path, "astar")
    scaffold(tmp_path, "largest", "local-search")
    listed = json.loads((tmp_path / "exercises/assignments/local-search.json").read_bytes())
    before = [each.id for each in COURSE.select("local-search").exercises]
    assert [each["id"] for each in listed["exercises"]] == [*before, "largest"]


def test_plain_pytest_runs_the_bundled_checks_too(course):
    wrong = "--submission=reference/bfs/wrong/counts_states.py"
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "exercises/bfs", wrong]
    done = subprocess.run(command, cwd=course.root, capture_output=True, text=True)
    assert "1 failed, 10 passed" in done.stdout, done.stdout + done.stderr


def test_an_exercise_that_another_imports_is_not_left_out(tmp_path):
    course = changing(tmp_path, {"exercises/bfs/hidden_checks.py": "from traces.judge import x"})
    unused = course.folders_unused_by(course.select(exercises=["bfs"]))
    assert set(COURSE.exercise_ids) - {each.name for each in unused} == {"bfs", "traces"}


def test_verify_tries_what_changed_without_the_solutions_that_are_now_forbidden(tmp_path):
    solution = """\
def bfs(problem):
    paths, seen = [[problem.start]], {problem.start}
    for path in paths:
        if problem.is_goal(path[-1]):
            return path
        for child, _cost in problem.successors(path[-1]):
            if child not in seen:
                seen.add(child)
                paths += [[*path, child]]
    return None
"""
    rule = {"forbidden": ["append", "put", "heappush"]}
    changing(tmp_path, {"exercises/bfs/spec.json": rule, "reference/bfs/solution.py": solution})
    options = ["--course", str(tmp_path), "--ids", "1", "--mutants", "0"]
    done = CliRunner().invoke(main, ["verify", *options])
    assert (done.exit_code, "Exercises: 1." in done.output) == (0, True), done.output
