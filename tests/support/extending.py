"""A course that extends the search course in each of the documented ways."""

import json

from grader.authoring.scaffolding import scaffold
from grader.course import Course

EXTENDS = {"format": 1, "title": "Mon cours", "extends": "search"}
FILES = {
    "exercises/course.json": {
        **EXTENDS,
        "secret": "our own secret",
        "library": "ourlab",
        "public_packages": ["ourkit"],
    },
    "exercises/assignments/week1.json": {
        "format": 1,
        "title": "Week 1",
        "exercises": [{"id": "bfs", "weight": 2}, {"id": "traces"}],
    },
    "student_template/ourlab/__init__.py": "",
    "student_template/ourlab/drivers/__init__.py": "",
    "student_template/ourlab/drivers/twice.py": (
        "def run(probe, function, value):\n    return [function(value), function(value)]\n"
    ),
    "exercises/ourkit/__init__.py": "ROUTE = ['S', 'A', 'G']\n",
    "exercises/bfs/statement.en.md": "Search our maze, level by level.\n",
    "exercises/bfs/spec.json": {
        "title": "Level by level",
        "points": 2,
        "limits": {"memory_mb": 256},
        "answers": [
            {"name": "steps", "kind": "function", "parameters": ["path"], "summary": "Count."},
            {"name": "bfs", "summary": "Find the way out."},
            {
                "name": "why",
                "kind": "written",
                "summary": "Why a queue?",
                "rubric": [{"text": "Says that the oldest leaves first.", "points": 1}],
            },
        ],
    },
    "exercises/bfs/checks.py": '''\
from grader.checking import Failure, Mistake, check
from ourkit import ROUTE

COUNTS_STATES = Mistake("counts_states", "States are counted", "A step joins two.", "And one?")


@check(points=1)
def test_steps(student):
    """Counts the steps of a path."""
    got = student.drive("ourlab.drivers.twice:run", "steps", ROUTE)
    if got != [2, 2]:
        raise Failure("It has two steps.", mistake=COUNTS_STATES if got == [3, 3] else None)
''',
    "exercises/bfs/hidden_checks.py": '''\
from grader.checking import check
from searchkit.maps import ROAD_MAP
from searchkit.search import expect
from searchkit.search.referees.best_first import Bfs
from searchvault.graphs import disguise


@check(points=1)
def test_our_maze(student, rng):
    """Crosses our maze."""
    expect(student, [Bfs(disguise(ROAD_MAP, rng))])
''',
    "reference/bfs/solution.py": "def steps(path):\n    return len(path) - 1\n",
    "reference/bfs/wrong/counts_states.py": "def steps(path):\n    return len(path)\n",
}


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content)
        (root / name).write_text(text, "utf-8")
    return Course(root)


def extending_course(root):
    write(root, FILES)
    scaffold(root, "largest", "week1")
    return Course(root)
