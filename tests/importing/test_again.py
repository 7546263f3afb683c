import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from grader.cli import main
from grader.course import Course
from grader.errors import GraderError
from grader.importing import fairness
from grader.importing.importer import import_notebook
from tests.support.importing import code, contents, marked, solution, text, write


def asked(name, points=1, number=1):
    return [
        text(f"## Question {number}\nWrite {name}."),
        code(solution(f"return {name!r}", f"def {name}():")),
        code(f"# points: {points}\nassert {name}()"),
    ]


def essay(prompt, model):
    return [text(prompt), text(solution(model))]


@pytest.fixture
def root(tmp_path, monkeypatch):
    """Nothing is graded here. test_grading.py covers that."""
    monkeypatch.setattr(fairness, "settle", lambda layout, trial: None)
    return tmp_path / "course"


@pytest.fixture
def imported(root, tmp_path):
    def run(*questions, name="lab", lang=None):
        cells = [cell for each in questions for cell in each]
        return import_notebook(write(tmp_path / "source", cells, name), root, lang).update

    return run


def edit(path, old, new):
    content = path.read_text()
    assert old in content
    path.write_text(content.replace(old, new))


def ids(root):
    return [each.id for each in Course(root).assignment("lab").exercises]


def test_a_question_that_is_gone_is_removed(root, imported):
    imported(asked("one"), asked("two"))
    imported(asked("two", points=3))
    assert (ids(root), Course(root).select().points) == (["lab_two"], 3)
    assert not list(root.glob("*/lab_one"))


def test_names_outlast_additions_edits_and_a_new_order(root, imported):
    def names():
        exercises = Course(root).select().exercises
        return [(each.id, each.spec.answers[0].name) for each in exercises]

    imported(essay("Why?", "Because."), essay("How?", "Slowly."), asked("one"))
    why, how, one = names()
    helper = [code(solution("return 1", "def helper():"))]
    first = asked("one", number=2)
    first[1] = code(solution("return helper()", "def one():"))
    imported(first[:1] + helper + first[1:], essay("When?", "Now."), essay("How so?", "Slowly."))
    now_one, when, now_how = names()
    assert (now_one, now_how) == (one, how)
    assert not {*when} & {*why, *how}


def test_an_edited_file_is_kept_and_the_points_still_add_up(root, imported):
    imported(asked("one"), asked("two"), asked("three"))
    edit(root / "exercises/lab_one/checks.py", "points=1", "points=5")
    edit(root / "exercises/lab_two/spec.json", '"seconds": 4', '"seconds": 9')
    edit(root / "exercises/lab_three/statement.en.md", "Write", "Do write")
    before = contents(root)
    for _again in range(2):
        update = imported(asked("one", 2, 7), asked("two", 2))
        assert [each.points for each in Course(root).select().exercises] == [5, 1]
    after = contents(root)
    assert {"exercises/lab_one/checks.py", "exercises/lab_two/checks.py"} < update.kept.keys()
    assert {"exercises/lab_three/statement.en.md", "reference/lab_three/solution.py"} < {
        *update.kept
    }
    assert all(after[path] == before[path] for path in update.kept)
    assert b"Question 7" in after["exercises/lab_one/statement.en.md"]
    (root / "exercises/lab_one/checks.py").unlink()
    imported(asked("one", 2))
    assert Course(root).select().points == 2


def test_an_edited_assignment_keeps_its_exercises_and_is_told_what_it_lacks(root, imported):
    imported(asked("one"))
    edit(root / "exercises/assignments/lab.json", '"lab_one"', '"lab_one", "weight": 2')
    update = imported(asked("two"))
    assert ids(root) == ["lab_one"]
    assert update.kept["exercises/assignments/lab.json"].endswith("yourself: lab_two")


def test_other_line_ends_are_no_edit(root, imported):
    imported(asked("one"))
    path = root / "exercises/lab_one/checks.py"
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert imported(asked("one", 2)).kept == {}


def test_an_import_that_fails_halfway_changes_nothing(root, imported, monkeypatch):
    imported(asked("one"), asked("two"))
    before, replace = contents(root), Path.replace

    def failing(source, target):
        if target.name == "lab.json" and source.name.startswith("new"):
            raise OSError("No space left on device")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises(OSError, match="No space"):
        imported(asked("one", 2), asked("three"))
    assert contents(root) == before


def test_a_record_cannot_lead_out_of_the_course(root, imported, tmp_path):
    imported(asked("one"))
    edit(root / "exercises/assignments/lab.imported", "reference/lab_one/", "../")
    with pytest.raises(GraderError, match="leads out of the course"):
        imported(asked("one"))


def test_a_course_that_extends_keeps_its_settings_and_its_assignments(root, imported):
    settings = {"format": 1, "title": "IA", "extends": "search", "languages": ["fr"]}
    (root / "exercises/assignments").mkdir(parents=True)
    (root / "exercises/course.json").write_text(json.dumps(settings))
    (root / "exercises/assignments/own.json").write_text("{}")
    imported([code("import pandas, searchlab, not_installed_here")], asked("one"))
    saved = json.loads((root / "exercises/course.json").read_bytes())
    assert saved == settings | {"packages": ["numpy", "matplotlib", "pandas"]}
    assert (root / "exercises/lab_one/statement.fr.md").is_file()
    assert "VOTRE CODE ICI" in (root / "student_template/lab/homework.ipynb").read_text("utf-8")
    imported(asked("one"), name="english", lang="en")
    assert Course(root).settings.languages == ("fr", "en")
    with pytest.raises(GraderError, match="named own that was not imported"):
        imported(asked("one"), name="own")


@pytest.mark.parametrize("stem", ["TP n°2 : l’été [v1.2]", "第一", ".1"])
def test_the_assignment_is_named_after_the_file(root, tmp_path, stem):
    path = write(tmp_path, [code("import not_installed_here"), *asked("carré")], stem)
    done = CliRunner().invoke(main, ["import", str(path), "--course", str(root), "--lang", "fr"])
    assert "cell 1: not_installed_here is not installed" in done.output, done.exception
    course = Course(root)
    (exercise,) = course.assignment(stem).exercises
    assert (course.language, exercise.spec.answers[0].name) == ("fr", "carré")
    assert (exercise.material / "homework.ipynb").is_file()


def test_another_notebook_of_the_same_name_replaces_nothing(root, imported, tmp_path):
    imported(asked("one"), asked("two"), asked("three"))
    before = contents(root)
    other = write(tmp_path / "ps2", [*asked("one"), *asked("four"), *asked("five")])
    with pytest.raises(GraderError, match=r"rename this one, say to ps2_lab\.ipynb"):
        import_notebook(other, root)
    assert contents(root) == before
    edited = write(tmp_path / "copy", [*asked("one"), *asked("two"), *asked("six")])
    import_notebook(edited, root)
    edited.unlink()
    import_notebook(write(tmp_path / "moved", [*asked("six"), *asked("seven")]), root)
    assert ids(root) == ["lab_six", "lab_seven"]


def test_names_and_titles_come_from_the_text_where_labels_are_made_up(root, imported):
    def by_hand(cell, label):
        return marked(cell, label, grade=True, solution=True, points=1)

    ranking = by_hand(code("# Rank the towns\n" + solution("print(1)")), "cell-95f8687f00")
    comment = [
        text("**Your comments**:\n\nIs it convex?"),
        by_hand(text("Yes."), "cell-1013b64900"),
    ]
    imported(
        [ranking, *comment, by_hand(code(solution("print(2)")), "cell-93e38fba00")], name="01_tour"
    )
    assert [(each.id, each.title) for each in Course(root).select().exercises] == [
        ("tour_rank_the_towns", "Rank the towns"),
        ("tour_your_comments", "Your comments"),
        ("tour_question", "Question 3"),
    ]


def test_the_table_has_the_points_in_force_and_says_what_was_not_applied(root, imported, tmp_path):
    imported(asked("one", 4))
    edit(root / "exercises/lab_one/checks.py", "assert one()", "assert one() == 'one'")
    assert imported(asked("one", 4)).kept == {
        "exercises/lab_one/checks.py": "it was edited by hand"
    }
    path = write(tmp_path / "source", asked("one", 5))
    said = CliRunner().invoke(main, ["import", str(path), "--course", str(root)]).output
    assert said.split("\n")[1].split() == ["lab_one", "4", "0"]
    assert "Not applied: the notebook gives lab_one 5 by checks" in said
    assert "checks.py: it was edited by hand, so the notebook's changes to it were not" in said
