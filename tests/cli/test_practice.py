import re

import pytest
from click.testing import CliRunner

from grader.cli import main
from tests.support.cli import grader

TREE = ("--topic", "tree_size", "--seed", "1")


def practice(*arguments, typed=None):
    return CliRunner().invoke(
        main, ["practice", *map(str, arguments)], typed, catch_exceptions=False
    )


def test_prints_every_question_before_any_solution():
    done = grader("practice", "--seed", "1")
    questions, solutions = done.stdout.split("\nSolutions\n")
    assert done.returncode == 0
    assert (questions.count("\nGive "), solutions.count("\nAnswer: ")) == (5, 5)
    assert "Answer: " not in questions


def test_questions_are_fresh_unless_a_seed_is_given():
    assert practice().output != practice().output
    assert practice("--seed", "week 3").output == practice("--seed", "week 3").output


def test_every_topic_comes_up_before_any_repeats():
    titles = [line.split(maxsplit=1)[1] for line in practice("--list").output.splitlines()]
    questions = practice("--count", len(titles), "--seed", 0).output.split("\nSolutions\n")[0]
    assert len(titles) >= 30
    assert sorted(re.findall(r"\n\n\d+\. (.*)", questions)) == sorted(titles)


def test_marks_answers_and_asks_again_after_an_unreadable_one():
    solutions = practice(*TREE, "--count", 3).output
    first = re.findall(r"Answer: (.*)", solutions)[0]
    rootless = re.findall(r"  (.*) — The root was left out", solutions)[1]
    told = practice(*TREE, "--count", 3, "--ask", typed=f"many\n{first}\n{rootless}\n\n").output
    assert "Write one number" in told
    assert told.count("That is right.") == 1
    assert "which is not right. The root was left out." in told
    assert told.count("Answer: ") == 3
    assert told.endswith("Right answers: 1 of 2.\n")


def test_the_end_of_input_ends_the_session_politely():
    done = practice(*TREE, "--ask", "--lang", "fr", typed="1\n")
    assert done.exit_code == 0
    assert done.output.endswith("Bonnes réponses\u00a0: 0 sur 1.\n")


def test_a_sheet_draws_the_questions_and_folds_the_solutions(tmp_path, page):
    sheet = tmp_path / "new folder" / "practice.html"
    practice("--topic", "astar_cost", "--count", 2, "--lang", "fr", "--out", sheet)
    page.goto(sheet.as_uri())
    assert page.locator("figure svg").count() == 2
    assert "Réponse" not in page.inner_text("main")
    page.get_by_text("Corrigé", exact=True).first.click()
    assert page.inner_text("main").count("Réponse") == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--topic", "crosover"], "Did you mean crossover?"),
        (["--topic", "crossover", "--exercise", "search_costs"], "no topic named 'crossover'"),
        (["--exercise", "astar"], "None of these exercises has practice questions"),
        (["--count", "0"], "not in the range"),
        (["--ask", "--out", "sheet.html"], "not both"),
    ],
)
def test_bad_options_are_explained(arguments, message):
    done = practice(*arguments)
    assert done.exit_code != 0
    assert message in done.output
