from grader.checking import Failure, Student, check

from . import formulas, robot
from .judge_robot import expect_sound_states, expect_walks


@check(points=1)
def test_puzzle_actions(student: Student) -> None:
    """Lists the blank's actions, wherever it is."""
    formulas.ACTIONS.expect(student, [(board,) for board in formulas.boards()])


@check(points=1)
def test_puzzle_results(student: Student) -> None:
    """Carries out every action, wherever the blank is."""
    formulas.RESULT.expect(student, formulas.moves(formulas.boards()))


@check(points=2)
def test_queens(student: Student) -> None:
    """Adds exactly the safe queens, on boards of several sizes."""
    large = formulas.queens_cases(8)[::37]
    formulas.SUCCESSORS.expect(student, formulas.queens_cases(1, 2, 6) + large)


@check(points=1)
def test_robot_moves(student: Student) -> None:
    """Keeps the robot on the plan and out of walls."""
    expect_walks(student, robot.tours(robot.WALLED))


@check(points=1)
def test_robot_doors(student: Student) -> None:
    """Opens doors with the key, and only with it."""
    expect_walks(student, robot.tours(robot.LOCKED, bumps="D"))


@check(points=1)
def test_robot_costs(student: Student) -> None:
    """Charges each move for the cell entered."""
    expect_walks(student, robot.tours(robot.WALLED, bumps=""), "cost")


@check(points=1)
def test_robot_goal(student: Student) -> None:
    """Recognises the goal, and nothing else."""
    expect_walks(student, robot.tours(robot.WALLED, bumps=""), "goal")


@check(points=2)
def test_robot_states(student: Student) -> None:
    """The robot's states hold all that a search needs, and no more."""
    expect_sound_states(student, robot.SURVEYED)


@check(points=1)
def test_puzzle_size(student: Student) -> None:
    """Counts the boards that can be reached."""
    formulas.BOARDS.expect(student, [(width,) for width in range(2, 6)])


@check(points=1)
def test_queens_size(student: Student) -> None:
    """Counts the states of the queens problem."""
    try:
        formulas.PLACEMENTS.expect(student, [(n,) for n in range(1, 9)])
    except Failure:
        if not formulas.miscount_is_inherited(student):
            raise


@check(points=1)
def test_robot_size(student: Student) -> None:
    """Counts the robot's states with any number of keys."""
    formulas.HOLDINGS.expect(student, [(5 + 47 * keys, keys) for keys in range(9)])
