"""What the self-check says of work that it cannot mark, and of work that is far from done."""

import re

from grader.authoring.scaffolding import scaffold
from grader.course import Course
from grader.handout import handout_files
from grader.handout.folder import write_handout
from grader.handout.selfcheck_backend.feedback import Feedback
from grader.result import Location, Suspect
from tests.handout.students import STUDENT, append, run
from tests.support.course import graded, source

WRONG_TRACE = 'bfs_table = "S | G"\nbfs_route = "S G"\n'


def visible(page):
    return re.sub(r"(?s)<(style|script)>.*?</\1>|<[^>]*>", "", page.read_text("utf-8"))


def test_answers_that_are_only_read_are_not_said_to_pass(python, assignment):
    answers = [f"STUDENT_ID = {STUDENT!r}", WRONG_TRACE, source("branching_factor")]
    append(assignment / "homework.py", "\n".join(answers))
    done = run(python, assignment, "selfcheck", "traces", "branching_factor")
    assert done.returncode == 0
    for told in (done.stdout, visible(assignment / "report.html")):
        assert not re.search(r"Passed|Well done|Nothing to fix|0 / 0", told)
        assert "The form is fine, but this is not marked yet: bfs_table, bfs_route." in told
        assert "No answer yet: bfs_route_cost, dfs_table, dfs_route, dfs_route_cost and 13" in told
        assert "This is not marked yet: mean_b_h1, mean_b_h2, better_heuristic." in told
    assert "(traces)  Not marked yet" in done.stdout
    assert "(branching_factor)  2 / 2  Partly marked" in done.stdout


def test_nor_is_an_exercise_of_another_course_whose_checks_are_all_hidden(python, tmp_path):
    scaffold(tmp_path / "course", "biggest")
    (tmp_path / "course/exercises/biggest/checks.py").unlink()
    course = Course(tmp_path / "course")
    write_handout(handout_files(course, course.select(), "en"), tmp_path / "out")
    append(tmp_path / "out/homework.py", "def biggest(values):\n    return 0\n")
    told = run(python, tmp_path / "out", "selfcheck").stdout
    assert "This is not marked yet: biggest." in told
    assert "Passed" not in told


def test_handing_in_partial_work_takes_a_line_for_each_exercise_begun(python, assignment):
    wrong = "def weighted_astar(problem, h, w):\n    return [][0]\n"
    append(assignment / "homework.py", f"{source('astar')}\n{wrong}")
    lines = run(python, assignment, "selfcheck", "hand-in").stdout.splitlines()
    assert len(lines) <= 10
    assert [line for line in lines if "(astar)  5 / 5  Passed" in line]
    assert [line for line in lines if re.search(r"\(weighted_astar\) .*Not passed\. \w", line)]
    assert (
        "No answer yet: pareto_knee, inadmissible_bound, ara_star, ida_star, branching_factor, "
        "traces."
    ) in lines


def test_the_line_the_mistake_and_the_replay_are_shown_and_the_edit_never_is():
    result = graded("astar", "goal_test_on_generation")
    code = [Location("homework.ipynb", 2, n, f"    line_{n}()") for n in (6, 7, 8)]
    suspect = Suspect("homework.ipynb", 2, 7, True, "One edit mends it.", code, "+ the_remedy()")
    result.exercises[0].suspects = [suspect]
    full, brief = (Feedback(result, [], [], is_brief) for is_brief in (False, True))
    for told in (full.text(), full.html()):
        assert told.index("One edit mends it.") < told.index("as soon as it generates the goal")
        assert "frontier" in told.partition("irst wrong step")[2]
        assert "the_remedy" not in told
    assert re.search(r"\n +6 +line_6\(\)\n +> +7 +line_7\(\)", full.text())
    assert 'type="radio"' in full.html()
    for told in (brief.text(), brief.html()):
        assert "as soon as it generates the goal (Cell 2, line 7)" in told
