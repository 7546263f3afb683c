"""A course in French alone, and texts that have no translation."""

import json
import zipfile

import pytest
from click.testing import CliRunner

from grader.authoring.completeness import gaps
from grader.authoring.scaffolding import scaffold
from grader.cli import main
from grader.course import Course
from grader.course.records import localized
from grader.i18n import language


def run(*arguments):
    done = CliRunner().invoke(main, list(map(str, arguments)))
    assert done.exit_code == 0, done.output
    return done.output


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cours")
    run("new", "premier", "--course", folder, "--lang", "fr")
    run("new", "second", "--course", folder)
    return folder


def test_a_new_exercise_is_in_french_with_no_catalogue(root):
    assert run("translate", root / "exercises", "--check") == "Every text is translated.\n"
    run("translate", root / "exercises")
    texts = [path.name for path in root.glob("exercises/second/*") if path.suffix in (".md", ".po")]
    assert texts == ["statement.fr.md"]
    assert "La plus grande valeur" in run("list", "--course", root)


def test_grade_defaults_to_french(root, tmp_path):
    wrong = root / "reference/premier/wrong/starts_from_zero.py"
    run("grade", wrong, "--course", root, "--out", tmp_path, "--allow-unconfined")
    result = json.loads((tmp_path / "result.json").read_bytes())
    (exercise,) = result["exercises"]
    assert (result["lang"], result["title"]) == ("fr", "Devoir")
    assert exercise["checks"][0]["title"] == "Retrouve l’exemple de l’énoncé."
    assert exercise["diagnoses"][0]["title"] == "0 l’emporte, alors qu’il n’est pas dans la liste"


def test_release_and_bundle_default_to_french(root, tmp_path):
    run("release", "--course", root, "--out", tmp_path / "handout")
    assert 'lang="fr"' in (tmp_path / "handout/statements.html").read_text("utf-8")
    run("bundle", "gradescope", "--course", root, "--out", tmp_path / "bundle.zip")
    assert (
        json.loads(zipfile.Path(tmp_path / "bundle.zip", "bundle.json").read_bytes())["lang"]
        == "fr"
    )


@pytest.mark.parametrize("text", ["Le tri", {"fr": "Le tri"}])
def test_a_text_in_one_language_is_shown_in_that_one(root, text):
    with language("en"):
        assert localized(text) == "Le tri"
        assert Course(root).exercise("premier").statement.startswith("Écrivez")


def test_a_translation_may_be_missing_but_not_broken(tmp_path):
    scaffold(tmp_path, "first")
    course, catalogue = Course(tmp_path), tmp_path / "exercises/first/fr.po"
    catalogue.write_text('msgid "Costs {cost}"\nmsgstr ""\n')
    assert list(gaps(course, course.exercise("first"), [])) == []
    catalogue.write_text('msgid "Costs {cost}"\nmsgstr "Vaut {prix}"\n')
    (problem,) = gaps(course, course.exercise("first"), [])
    assert "placeholders differ" in problem
