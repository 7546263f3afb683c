"""A student's path on Windows, with a Python that lacks the grader."""

import io
import zipfile

from grader.handout import handout_zip
from tests.support.course import COURSE, grader_for, source
from tests.windows.wine_gaps import FOR_PIP

# As the Microsoft Store's Python has it.
PIP_SETTINGS = "[install]\nuser = true\n"
# The set-up installs the first two. Installing the others too would take twice as long.
LACKING = ("msgspec", "polib", "grader", "search_grader", "wasmtime", "componentize_py")


def test_from_set_up_to_a_hand_in_that_earns_full_marks(windows, folder):
    handout = folder / "IA [2026]; A" / "homework"
    released = handout_zip(COURSE, COURSE.select(exercises=["astar"]), "fr")
    zipfile.ZipFile(io.BytesIO(released)).extractall(handout)
    (folder / "pip.ini").write_text(PIP_SETTINGS)
    (libraries := folder / "libraries").mkdir()
    for path in (windows.venv / "Lib" / "site-packages").iterdir():
        if not path.name.startswith(LACKING):
            (libraries / path.name).symlink_to(path)
    module = handout / "homework.py"
    blank = module.read_text("utf-8").replace('STUDENT_ID = ""', 'STUDENT_ID = "sample-001"')

    def selfcheck(answer, action, status, **more):
        module.write_text(f"{blank}\n\n{answer}", "utf-8-sig", newline="\r\n")  # as Notepad did
        command = (windows.bare_python, "-m", "selfcheck", action)
        settings = {"PIP_CONFIG_FILE": folder / "pip.ini", "PYTHONPATH": libraries}
        return windows.run(*command, cwd=handout, env=settings | more, status=status)

    # A wrong search would start ten more processes for its diagnosis, which is slow under Wine.
    failing = selfcheck("def astar(problem, h)\n    return []", "check", 1, **FOR_PIP)
    assert "Installation des bibliothèques" in failing.stderr
    assert list(handout.glob("selfcheck/.libraries/*/msgspec/*.pyd"))
    assert "0 / 5 aux tests publics" in failing.stdout
    assert "astar n’a pas pu être lu à cause d’une erreur de syntaxe" in failing.stdout

    passing = selfcheck(f"{source('astar')}\nwhile True: pass", "hand-in", 0)
    assert passing.stderr == ""
    assert "5 / 5 aux tests publics" in passing.stdout
    with grader_for("astar") as instructor:
        result = instructor.grade(handout / "homework-hand-in.zip", "sample-001")
    assert (result.score, result.flags) == (result.max_score, [])
