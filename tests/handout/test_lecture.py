"""The handout of exercises that stand in an instructor's own notebook."""

import json
import os
import random

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from grader.authoring.scaffolding import scaffold
from grader.course import Course
from grader.course.starters import wanted_for
from grader.errors import GraderError
from grader.handout import handout_files
from grader.handout.folder import write_handout
from grader.handout.selfcheck_backend.material import copy_borrowed
from grader.handout.selfcheck_backend.records import Borrowed
from grader.handout.selfcheck_backend.work import gather
from grader.submission import read_bytes
from grader.submission.text_cells import HEADING
from grader.zips import zipped
from tests.handout.students import run

CHECKS = """\
from grader.checking import check

@check(points=1)
def test_it(student):
    "Works."
    student.run("import numpy as np")
"""
SOLUTIONS = {
    "double": "def double(n):\n    return 2 * n\n",
    "triple": "def triple(n):\n    return 3 * n\n",
    "sextuple": "def sextuple(n):\n    return SIGN * 2 * triple(n)\n",
}


def cell(make, source, exercise="", role="", **fields):
    tags = {"exercise": exercise} | ({"role": role} if role else {})
    return make(source, metadata={"grader": tags} if exercise else {}, **fields)


def question(name, *given):
    return [
        cell(new_markdown_cell, f"## Write {name}", name),
        *(cell(new_code_cell, source, name) for source in given),
        cell(new_code_cell, f"def {name}(n):\n    ...", name, "answer"),
        cell(new_code_cell, f"assert {name}(0) == 0", name, "test"),
    ]


def lecture(*more):
    attachments = {"a.png": {"image/png": "AAAA"}}
    return [
        cell(new_markdown_cell, "# Multiples\n\n![](attachment:a.png)", attachments=attachments),
        cell(new_code_cell, "%matplotlib inline\nfrom helper import *"),
        *question("double", "SIGN = 1"),
        *question("triple"),
        *question("sextuple"),
        cell(new_markdown_cell, "That is all."),
        *more,
    ]


@pytest.fixture
def course(tmp_path):
    root = tmp_path / "course"
    scaffold(root, "biggest")
    files = {
        "student_template/lab/homework.ipynb": nbformat.writes(new_notebook(cells=lecture())),
        "student_template/lab/helper.py": "def draw():\n    pass\n",
        "student_template/lab/data/small.csv": "1,2\n",
    }
    for name, solution in SOLUTIONS.items():
        answer = {"name": name, "kind": "function", "parameters": ["n"], "summary": "A multiple."}
        spec = {"format": 1, "id": name, "title": name, "points": 1, "answers": [answer]}
        files |= {
            f"exercises/{name}/spec.json": json.dumps(spec | {"material": "lab"}),
            f"exercises/{name}/statement.en.md": f"Write {name}.",
            f"exercises/{name}/checks.py": CHECKS,
            f"exercises/{name}/hidden_files/key.json": '"the hidden key"',
            f"reference/{name}/solution.py": solution,
        }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return Course(root)


def released(course, *ids):
    files = handout_files(course, course.select(exercises=ids), "en")
    notebook = nbformat.reads(files["homework.ipynb"].decode(), 4)
    nbformat.validate(notebook)
    return files, notebook.cells


def outline(cells):
    """The first line of each cell between our opening and the hand-in."""
    return [each.source.split("\n")[0] for each in cells[4:-2]]


def test_the_instructors_cells_stay_as_they_are_with_ours_around_them(course):
    files, cells = released(course, "sextuple", "double", "triple")
    given = [each | {"id": ""} for each in lecture()]
    ours = [each.source for each in cells if each | {"id": ""} not in given]
    assert [each | {"id": ""} for each in cells if each.source not in ours] == given
    assert cells[0].source.startswith("# Multiples")
    assert cells[2].source.endswith("\nfrom selfcheck import check, hand_in")
    assert cells[-1].source == "hand_in()"
    lines = outline(cells)
    for name in SOLUTIONS:
        assert lines[lines.index(f"assert {name}(0) == 0") + 1] == f'check("{name}")'

    said = "\n".join(ours) + files["README.md"].decode()
    assert not any(word in said for word in ("personal", "replaces", "hidden", "practice"))
    assert "homework.py" not in {*files, *files["README.md"].decode().split("`")}
    assert files["data/small.csv"] == b"1,2\n"
    assert {"cloudpickle>=3", "numpy"} < set(files["selfcheck/requirements.txt"].decode().split())
    assert not any(b"the hidden key" in content for content in files.values())


def test_a_question_that_is_not_picked_stays_only_as_far_as_others_need_it(course):
    assert outline(released(course, "double")[1]) == [
        "%matplotlib inline",
        *("## Write double", "SIGN = 1", "def double(n):", "assert double(0) == 0"),
        *('check("double")', "That is all."),
    ]
    assert outline(released(course, "sextuple")[1]) == [
        *("%matplotlib inline", "SIGN = 1"),
        "*The next question earns no points here, but later cells need it.*",
        *("## Write triple", "def triple(n):", "assert triple(0) == 0"),
        *("## Write sextuple", "def sextuple(n):", "assert sextuple(0) == 0"),
        *('check("sextuple")', "That is all."),
    ]


def test_an_ordinary_exercise_can_follow_and_a_weight_is_told(course):
    picks = [{"id": "double", "weight": 3}, {"id": "biggest"}]
    path = course.exercises_dir / "assignments/homework.json"
    path.write_text(json.dumps({"format": 1, "title": "Mixed", "exercises": picks}))
    notebook = handout_files(course, course.select(), "en")["homework.ipynb"]
    lines = outline(nbformat.reads(notebook.decode(), 4).cells)
    assert lines[1] == "*In this assignment, the next question is worth 3 points.*"
    assert HEADING.match(lines[-3])
    assert lines[-3].startswith(f"## {course.exercise('biggest').title} (`biggest`, ")
    assert lines[-2:] == ["def biggest(values):", 'check("biggest")']


def test_two_notebooks_in_one_handout_each_keep_their_written_answer(course):
    for name in ("first", "second"):
        rubric = [{"text": "Clear.", "points": 1}]
        answer = {"name": name, "kind": "written", "cell": "markdown", "summary": "Why?"}
        spec = {"format": 1, "id": name, "title": name, "points": 0, "material": name}
        blank = cell(new_markdown_cell, "YOUR ANSWER HERE", name, "written")
        blank.metadata.grader["answer"] = name
        cells = [new_markdown_cell(f"The {name} lecture."), new_code_cell(f"{name}_x = 1"), blank]
        (folder := course.exercises_dir / name).mkdir()
        spec["answers"] = [answer | {"rubric": rubric}]
        (folder / "spec.json").write_text(json.dumps(spec))
        (folder / "statement.en.md").write_text("Why?")
        (course.template_dir / name).mkdir()
        nbformat.write(new_notebook(cells=cells), course.template_dir / name / "homework.ipynb")
    course, ids = Course(course.root), ("first", "second", "biggest")
    notebook = released(course, *ids)[0]["homework.ipynb"]
    for text in (b"One.", b"Two."):
        notebook = notebook.replace(b"YOUR ANSWER HERE", text, 1)
    parts = read_bytes("a.ipynb", notebook, wanted_for(*map(course.exercise, ids))).parts
    assert [parts[name].submission.prose[name].cells for name in ids[:2]] == ["One.", "Two."]


@pytest.mark.parametrize("file", ["homework.ipynb", "helper.py"])
def test_the_notebook_keeps_a_name_that_the_self_check_would_take(course, file):
    own = "def check(x):\n    pass\n"
    notebook = nbformat.writes(new_notebook(cells=lecture(new_code_cell(own))))
    (course.template_dir / "lab" / file).write_text(own if file == "helper.py" else notebook)
    cells = released(course, "double")[1]
    assert cells[2].source.endswith("\nimport selfcheck\nfrom selfcheck import hand_in")
    assert 'selfcheck.check("double")' in outline(cells)


def test_on_a_hosted_notebook_the_material_is_unpacked_but_replaces_nothing(
    course, python, tmp_path
):
    files, cells = released(course, "double")
    (folder := tmp_path / "content").mkdir()
    (folder / "homework.zip").write_bytes(zipped(files))
    (folder / "helper.py").write_text("mine")
    (folder / "set_up.py").write_text(cells[2].source)
    assert run(python, folder, "set_up").returncode == 0
    assert (folder / "helper.py").read_text() == "mine"
    assert (folder / "data/small.csv").read_text() == "1,2\n"
    assert not (folder / "homework.ipynb").exists()


def test_a_large_file_ships_once_and_the_self_check_takes_its_copy_unchanged(course, tmp_path):
    large = random.Random(0).randbytes(2_100_000)
    (course.template_dir / "lab/data/large.bin").write_bytes(large)
    files, out = released(course, "double")[0], tmp_path / "out"
    assert [name for name in files if files[name] == large] == ["data/large.bin"]
    write_handout(files, out)
    listed = json.loads(files["selfcheck/handout.json"])["borrowed"]
    places = {path: Borrowed(**each) for path, each in listed.items()}, out, out / "selfcheck/kit"

    (out / "data/large.bin").write_bytes(b"changed")
    with pytest.raises(GraderError, match=r"need data/large\.bin as it was handed out"):
        copy_borrowed(*places)
    (out / "data/large.bin").write_bytes(large)
    copy_borrowed(*places)
    (out / "data/large.bin").unlink()
    copy_borrowed(*places)
    assert (out / "selfcheck/kit/student_template/lab/data/large.bin").read_bytes() == large


def test_of_the_material_only_an_edited_module_is_handed_in(course, tmp_path):
    write_handout(released(course, "double")[0], out := tmp_path / "out")
    material = {
        name: course.template_dir / "lab" / name for name in ("helper.py", "data/small.csv")
    }
    code = b"import helper\nopen('data/small.csv')"
    assert list(gather(out / "a.py", code, {}, (), material).files) == ["a.py"]
    (out / "helper.py").write_text("x = 1")
    assert list(gather(out / "a.py", code, {}, (), material).files) == ["a.py", "helper.py"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("homework.ipynb", "{", "is not a notebook that can be read"),
        ("homework.ipynb", nbformat.writes(new_notebook(cells=[new_code_cell("1")])), "No cell of"),
        ("pytest.ini", "", "has the name of one of the handout's own files"),
    ],
    ids=["broken", "untagged", "taken"],
)
def test_material_that_cannot_ship_is_named(course, name, text, message):
    (course.template_dir / "lab" / name).write_text(text)
    with pytest.raises(GraderError, match=message) as raised:
        released(course, "double")
    assert f"lab{os.sep}{name}" in str(raised.value)


def test_a_name_that_two_questions_use_does_not_tie_them(course):
    earlier = SOLUTIONS["triple"] + "sextuple = triple(2)\n"
    path = course.root / "reference/sextuple/solution.py"
    path.write_text(earlier + "def sextuple(n):\n    return 6 * n\n")
    assert "## Write triple" not in outline(released(course, "sextuple")[1])
    path.write_text(earlier + "sextuple = [sextuple]\n")
    assert "## Write triple" in outline(released(course, "sextuple")[1])


def test_a_test_that_is_all_hidden_leaves_no_empty_cell(course):
    cells = [each for each in lecture() if each.source != "assert double(0) == 0"]
    cells.insert(5, cell(new_code_cell, "", "double", "test"))
    (course.template_dir / "lab/homework.ipynb").write_text(
        nbformat.writes(new_notebook(cells=cells))
    )
    assert outline(released(course, "double")[1])[-3:-1] == ["def double(n):", 'check("double")']
