"""What the handout says about itself: its read-me, its pytest file, and `selfcheck`'s texts."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from grader.checking.declaration import HIDDEN_FILE
from grader.course import Assignment
from grader.handout.aids import Aid
from grader.handout.homework import commands, has_lecture, has_own_questions, purposes_of_commands
from grader.handout.selfcheck_backend.records import MODULE, NOTEBOOK, PACKAGE, STATEMENTS
from grader.i18n import translator

_ = translator(__file__)

# Without `testpaths`, pytest refuses to run in a folder whose name has square brackets.
PYTEST_SETTINGS = f"[pytest]\ntestpaths = .\nnorecursedirs = {PACKAGE} .* venv\n"
_TESTS = '''\
"""{purpose}"""

import pytest

from {package}.testing import public_checks


@pytest.mark.parametrize("complaint", public_checks())
def test_public(complaint):
    if complaint:
        pytest.fail(complaint, pytrace=False)
'''


def tests() -> str:
    purpose = _("Run pytest in this folder for the public checks. Leave this file as it is.")
    return _TESTS.format(purpose=purpose, package=PACKAGE)


def environment_note(python: str, packages: Sequence[str]) -> str:
    """Tells students which Python and libraries the grader has."""
    if not packages:
        return _(
            "The grader runs Python {version}. Answers may import its standard library and your "
            "own files, which `hand_in` packs too. It has no other library, not even NumPy.",
            version=python,
        )
    return _(
        "The grader runs Python {version}. Answers may import its standard library, your own "
        "files, which `hand_in` packs too, and these libraries: {packages}. It has no others.",
        version=python,
        packages=", ".join(packages),
    )


def read_me(
    assignment: Assignment,
    archive: str,
    libraries: Sequence[str],
    environment: str,
    aids: Sequence[Aid],
) -> str:
    paragraphs = [
        f"# {assignment.title}",
        *(
            _in_a_lecture(assignment, archive)
            if has_lecture(assignment)
            else _in_either_file(archive)
        ),
        *(f"## {aid.title}\n\n{aid.text}" for aid in aids),
        "## " + _("How you are graded"),
        _how_it_is_graded(assignment),
        environment,
    ]
    for library in libraries:
        paragraphs.append(
            _(
                "You may also import `{library}`. Do not edit it: the checks use their own copy.",
                library=library,
            )
        )
    return "\n\n".join(paragraphs) + "\n"


def _in_either_file(archive: str) -> list[str]:
    return [
        _(
            "Write your answers in `{notebook}` or in `{module}`, as you prefer. You need Python "
            "3.10 or later. Unpack the whole zip, and keep its files together. The first check "
            "installs the libraries that it lacks inside `selfcheck/`, so it needs the internet.",
            notebook=NOTEBOOK,
            module=MODULE,
        ),
        "## " + _("In a notebook"),
        _(
            "1. Open `{notebook}` and run its first cell. On a hosted notebook, such as Colab, "
            "upload `{archive}` beside it first.\n"
            "2. Fill in `STUDENT_ID` and run that cell. `show` then gives your own questions.\n"
            "3. Write an answer, run its cell, then run the `check` cell below it.\n"
            "4. Save, run `hand_in()`, and hand in the zip that it names.",
            notebook=NOTEBOOK,
            archive=archive,
        ),
        "## " + _("In an editor"),
        _(
            "Read `{page}`. Fill in `STUDENT_ID` and your answers in `{module}`. Run these in this "
            "folder. On Windows you may need to type `py` for `python`, and on a Mac `python3`.",
            page=STATEMENTS,
            module=MODULE,
        ),
        _list_of_commands(),
    ]


def _in_a_lecture(assignment: Assignment, archive: str) -> list[str]:
    left_out = () if has_own_questions(assignment) else ("show", "practice")
    return [
        _(
            "Write your answers in `{notebook}`. You need Python 3.10 or later. Unpack the whole "
            "zip, and keep its files together. The first check installs the libraries that it "
            "lacks inside `selfcheck/`, so it needs the internet.",
            notebook=NOTEBOOK,
        ),
        _(
            "1. Open `{notebook}` and run its first code cell. On a hosted notebook, such as "
            "Colab, upload `{archive}` beside it first.\n"
            "2. Fill in `STUDENT_ID`.\n"
            "3. Run the cells in order, and write your answers as you go. The `check` cells test "
            "them.\n"
            "4. Save, run the last cell, and hand in the zip that it names.",
            notebook=NOTEBOOK,
            archive=archive,
        ),
        _(
            "`{page}` has the questions alone, for reading or printing. In a terminal in this "
            "folder, these commands work on the saved notebook. On Windows you may need to type "
            "`py` for `python`, and on a Mac `python3`.",
            page=STATEMENTS,
        ),
        _list_of_commands(*left_out),
    ]


def _list_of_commands(*left_out: str) -> str:
    """A list, since neither cmd nor zsh takes a comment after a command."""
    return "\n".join(
        "- " + _("`{command}`: {purpose}", command=command, purpose=purpose)
        for command, purpose in purposes_of_commands(*left_out).items()
    )


def _how_it_is_graded(assignment: Assignment) -> str:
    if not has_lecture(assignment):
        return _(
            "The grader runs these same public checks, and hidden ones on other inputs. Every rule "
            "that they enforce is in the statement. It runs your whole file from the top, as a "
            "fresh kernel would. A demo that fails, waits for input or takes long is left out."
        )
    sentences = [
        _(
            "The grader runs your notebook from the top, as a fresh kernel would, and leaves out "
            "code that fails, waits for input or takes long. It uses its own copy of the tests."
        )
    ]
    if any((f / HIDDEN_FILE).is_file() for each in assignment.exercises for f in each.folders):
        sentences.append(_("Some questions also have hidden tests."))
    if any(each.written_points for each in assignment.exercises):
        sentences.append(_("Some answers are marked by a person."))
    return " ".join(sentences)


def material_note(names: Collection[str]) -> str:
    """Tells students what becomes of the files that came with the handout."""
    sentences = []
    if any(not name.endswith(".py") for name in names):
        sentences.append(
            _("The grader has its own copy of the data in this handout, and ignores yours.")
        )
    if any(name.endswith(".py") for name in names):
        sentences.append(
            _(
                "You may import the modules in this handout. If you edit one, hand in the zip from "
                "`hand_in`, or the grader will use the original."
            )
        )
    return " ".join(sentences)


def selfcheck_texts() -> dict[str, str]:
    """The texts that `selfcheck` needs before it has the libraries that translate."""
    return {
        "usage": commands(),
        "file_option": _("the notebook or module that holds your answers"),
        "topic_option": _("a topic or an exercise; with none, every topic comes up in turn"),
        "list_option": _("list the topics"),
        "count_option": _("how many questions to ask"),
        "seed_option": _("any text; the same one gives the same questions again"),
        "ask_option": _("wait for each answer, or print the questions and then their solutions"),
        "out_option": _("write the questions to a web page, with their drawings"),
        "watch_usage": _(
            "Give watch your function without calling it, and then its arguments: "
            "watch(function, first, second). If you add from_step, it must be 1 or more."
        ),
        "watch_in_code": _(
            "Call watch from Python, in a notebook or a script, after this line: "
            "from selfcheck import watch"
        ),
        "old_python": _("The checks need Python 3.10 or later, and this is Python {version}."),
        "installing": _("Installing the checker's libraries. This is done once."),
        "stopped": _("Stopped."),
        "incomplete": _(
            "Some of the handout's files are missing from {folder}. Unpack the whole zip again in "
            "a new folder, and copy your answers there."
        ),
        "too_deep": _(
            "The path of {folder} is too long for Windows. Unpack the zip again in a folder with a "
            "shorter path, such as Documents, and copy your answers there."
        ),
        "not_installed": _(
            "The checker's libraries could not be installed. Check your internet connection and "
            "try again, or install them yourself:"
        ),
        "crashed": _(
            "The checker failed, through no fault of your answers. Unpack the handout again in a "
            "new folder. If it still fails, send this message to your instructor."
        ),
    }
