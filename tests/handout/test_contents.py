"""What is in a handout, and what never is."""

import ast
import io
import json
import re
import zipfile
from pathlib import PurePosixPath

import polib
import pytest

from grader.authoring.scaffolding import scaffold
from grader.course import Course
from grader.course.editions import stamp_of
from grader.course.starters import wanted
from grader.errors import GraderError
from grader.handout import handout_files, handout_zip
from grader.handout.folder import write_handout
from grader.handout.shipping import ENGINE
from grader.handout.template import FOLDER, expected_starters, write_starters
from grader.i18n.catalogues import messages_in
from grader.submission import read_submission
from tests.support.course import COURSE, source

SECRET = "a sample secret 7f3a"
PUBLIC = re.compile(
    r"(checks|judge.*|display|public_diagnosis)\.py|.*\.json|statement\..*\.md|fr\.po"
)


@pytest.fixture(scope="module")
def everything():
    """The French handout of every exercise, which holds the English texts too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADER_SECRET", SECRET)
        content = handout_zip(COURSE, COURSE.select(exercises=COURSE.exercise_ids), "fr")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.fixture
def course(tmp_path):
    scaffold(tmp_path / "course", "biggest")
    return Course(tmp_path / "course")


def hidden_sources():
    own = [path for each in COURSE.exercise_ids for path in COURSE.exercise(each).folder.glob("*")]
    hidden = [path for path in own if path.suffix == ".py" and not PUBLIC.fullmatch(path.name)]
    return [*hidden, *(COURSE.exercises_dir / "searchvault").rglob("*.py")]


def test_no_hidden_file_or_secret_ships(everything):
    for path in map(PurePosixPath, everything):
        assert not {"reference", "searchvault", "authoring", "classroom"} & set(path.parts)
        if path.parent.name in COURSE.exercise_ids and path.parent.parent.name == "exercises":
            assert PUBLIC.fullmatch(path.name)
    shipped = {text.strip() for text in everything.values()} - {""}
    for path in [*hidden_sources(), *COURSE.reference_dir.rglob("*.py")]:
        assert path.read_text("utf-8").strip() not in shipped, path
    whole = "".join(everything.values())
    assert SECRET not in whole
    assert "secret" not in json.loads(everything["selfcheck/kit/exercises/course.json"])


def test_no_shipped_function_is_an_answer(everything):
    def long_functions(sources):
        nodes = (node for source in sources for node in ast.parse(source).body)
        functions = (node for node in nodes if isinstance(node, ast.FunctionDef))
        return {ast.unparse(node): node.name for node in functions if len(node.body) > 2}

    shipped = long_functions(text for name, text in everything.items() if name.endswith(".py"))
    solutions = COURSE.reference_dir.glob("*/solution.py")
    references = long_functions(path.read_bytes() for path in solutions)
    answers = {a.name for each in COURSE.exercise_ids for a in COURSE.exercise(each).spec.answers}
    assert answers & set(references.values())
    assert not answers & set(shipped.values())
    assert not references.keys() & shipped.keys()


def test_catalogues_hold_no_text_of_a_hidden_file(everything):
    own = "selfcheck/kit/exercises/ida_star/fr.po"
    shipped = {entry.msgid for entry in polib.pofile(everything[own])}
    folder = COURSE.exercise("ida_star").folder
    assert shipped == {m.text for m in messages_in([folder / "checks.py", folder / "display.py"])}
    assert len(shipped) < len(polib.pofile(str(folder / "fr.po")))


@pytest.mark.parametrize("name", ["homework.ipynb", "homework.py"])
def test_untouched_files_hold_every_starter_and_no_answer(everything, tmp_path, name):
    (tmp_path / name).write_text(everything[name], "utf-8")
    answers = [a for each in COURSE.exercise_ids for a in COURSE.exercise(each).spec.answers]
    submission = read_submission(tmp_path / name, list(map(wanted, answers)))
    assert submission.notes == ()
    assert submission.handout == stamp_of(COURSE.select(exercises=COURSE.exercise_ids))
    assert "Ne modifiez pas cette ligne" in everything[name]
    for answer in answers:
        assert "still the empty starter" in submission.absent[answer.name]


@pytest.mark.parametrize("name", COURSE.assignment_names)
def test_an_assignments_references_can_share_one_notebook(name):
    helpers = {}
    for exercise in COURSE.assignment(name).exercises:
        for node in ast.parse(source(exercise.id)).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                code = ast.unparse(node)
                assert helpers.setdefault(node.name, code) == code, exercise.id


def test_a_rubric_keeps_only_its_total(course):
    path = course.exercise("biggest").folder / "spec.json"
    spec = json.loads(path.read_bytes())
    rubric = [{"text": {"en": "Says that zebras matter."}, "points": n} for n in (1, 2)]
    essay = {"name": "why", "kind": "written", "summary": {"en": "Why?"}, "rubric": rubric}
    path.write_text(json.dumps(spec | {"answers": [*spec["answers"], essay]}))
    files = handout_files(course, course.select(), "en")
    assert not any(b"zebras" in content for content in files.values())
    assert b"(6 points)" in files["homework.py"]


@pytest.mark.parametrize(
    "line", ["from . import hidden_checks", "import vault.answers", "from grader import authoring"]
)
def test_public_code_that_imports_hidden_code_is_refused(course, line):
    (course.exercises_dir / "vault").mkdir()
    (course.exercises_dir / "vault" / "answers.py").touch()
    (course.exercise("biggest").folder / "judge_more.py").write_text(line)
    with pytest.raises(GraderError, match=r"judge_more\.py goes to students"):
        handout_files(course, course.select(), "en")


def test_a_library_that_the_checks_import_is_required(course):
    (course.exercise("biggest").folder / "judge_more.py").write_text("import yaml")
    files = handout_files(course, course.select(), "en")
    assert files["selfcheck/requirements.txt"].endswith(b"\npyyaml\n")


def test_any_id_stays_text(course, tmp_path):
    student = 'é"\\ <b>\nimport os'
    files = handout_files(course, course.select(), "en", student)
    (tmp_path / "homework.py").write_bytes(files["homework.py"])
    assert read_submission(tmp_path / "homework.py", []).declared_student == student
    assert b"<b>" not in files["statements.html"]


def test_a_release_replaces_an_earlier_one_but_nobodys_work(course, tmp_path):
    files, out = handout_files(course, course.select(), "en"), tmp_path / "out"
    write_handout(files | {"selfcheck/stale.py": b""}, out)
    (out / "notes.txt").write_text("mine")
    write_handout(files, out)
    assert not (out / "selfcheck" / "stale.py").exists()
    assert (out / "notes.txt").exists()
    for path in (out / "homework.py", tmp_path / "README.md"):
        path.write_text("mine")
        with pytest.raises(GraderError, match="would be overwritten"):
            write_handout(files, path.parent)
        assert path.read_text() == "mine"


def test_the_requirements_are_the_graders_own():
    project = (COURSE.root / "pyproject.toml").read_text("utf-8")
    for line in (ENGINE / "handout/selfcheck/requirements.txt").read_text().splitlines():
        assert re.search(f'"{re.escape(line)}[";]', project)


def test_the_generated_starters_are_current():
    found = {p.name: p.read_text("utf-8") for p in (COURSE.template_dir / FOLDER).glob("*.py")}
    assert found == expected_starters(COURSE), "Run `make starters`."


def test_regenerating_drops_the_starter_of_a_removed_exercise(course):
    scaffold(course.root, "second")
    write_starters(Course(course.root))
    (course.exercises_dir / "second" / "spec.json").unlink()
    write_starters(Course(course.root))
    assert [path.name for path in (course.template_dir / FOLDER).iterdir()] == ["biggest.py"]
