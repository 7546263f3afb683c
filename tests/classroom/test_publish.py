from tests.support.classroom import invoke, report_of, result_of, scores_in
from tests.support.sorting import ONE, RUBRIC, TWO, guessed, solved


def handed_back(run, student):
    files = sorted((run / "reports" / student).glob("[!.]*"))
    return "".join(each.read_text("utf-8") for each in files)


def test_the_rubric_waits_for_publishing(run, hand_in):
    hand_in({f"{ONE}.py": solved(ONE), f"{TWO}.py": solved(TWO)})
    invoke("adjust", run, "deadline", "2026-03-04 23:59", "--zone", "UTC")
    invoke("adjust", run, "extend", TWO, "2999-01-01 00:00", "--reason", "Agreed")
    assert RUBRIC not in handed_back(run, ONE)
    assert f"has ended (1)\n  {TWO}" in invoke("publish", run)
    assert RUBRIC in report_of(run, ONE) and RUBRIC not in handed_back(run, TWO)
    invoke("publish", run, "--undo")
    assert RUBRIC not in handed_back(run, ONE)


def test_a_changed_answer_counts_but_shows_its_points_only_once_published(run, hand_in):
    hand_in({f"{ONE}.py": guessed(ONE, "sorted(after_one_pass)")})
    assert "4 / 8" in report_of(run, ONE) and "The list is fully sorted" in report_of(run, ONE)
    hand_in({f"{ONE}.py": guessed(ONE, "after_one_pass[::-1]")})
    after_a_wrong_change = handed_back(run, ONE)
    hand_in({f"{ONE}.py": solved(ONE)})
    assert handed_back(run, ONE) == after_a_wrong_change
    assert "4 / 8" in report_of(run, ONE) and scores_in(run) == {ONE: "6"}
    invoke("publish", run)
    assert result_of(run, ONE)["grade"]["score"] == 6


def test_mending_a_function_shows_at_once(run, hand_in):
    hand_in({f"{ONE}.py": solved(ONE, exercises=["bubble_pass"])})
    hand_in({f"{ONE}.py": solved(ONE)})
    assert "6 / 8" in report_of(run, ONE) and "Not final yet" not in report_of(run, ONE)


def test_work_that_follows_the_published_answers_is_held(run, hand_in):
    hand_in({f"{ONE}.py": guessed(ONE, [1])})
    invoke("publish", run)
    hand_in({f"{ONE}.py": solved(ONE), f"{TWO}.py": solved(TWO)})
    assert scores_in(run) == {ONE: "held", TWO: "6"}
