"""Practice in a terminal: one question at a time, or all of them and then their solutions."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Iterable, Sequence

import click

from grader.i18n import translator
from grader.practice.drills import Drill, Topic, Verdict

_ = translator(__file__)

_WIDEST = 100


def ask(drills: Iterable[tuple[Topic, Drill]]) -> None:
    _say(_("Enter alone shows the solution. Ctrl+C stops."))
    right = answered = 0
    try:
        for index, (topic, drill) in enumerate(drills, 1):
            _heading(index, topic)
            _say(drill.question.text)
            if verdict := _verdict(drill):
                answered += 1
                right += verdict.status == "right"
                colour = "green" if verdict.status == "right" else "red"
                _say(verdict.message or _("That is right."), colour)
            _solution(drill)
    except click.Abort:
        click.echo()
    click.echo()
    _say(_("Right answers: {right} of {answered}.", right=right, answered=answered))


def show(drills: Sequence[tuple[Topic, Drill]]) -> None:
    click.secho(_("Questions"), bold=True, underline=True)
    for index, (topic, drill) in enumerate(drills, 1):
        _heading(index, topic)
        _say(drill.question.text)
    click.secho("\n" + _("Solutions"), bold=True, underline=True)
    for index, (topic, drill) in enumerate(drills, 1):
        _heading(index, topic)
        _solution(drill)


def _verdict(drill: Drill) -> Verdict | None:
    """None if the student passes."""
    while typed := click.prompt(">", "", show_default=False, prompt_suffix=" ").strip():
        verdict = drill.mark(typed)
        if verdict.status != "unreadable":
            return verdict
        _say(verdict.message, "yellow")
    return None


def _solution(drill: Drill) -> None:
    _say(_("Answer: {answer}", answer=drill.answer))
    _say(drill.working)
    if drill.pitfalls:
        _say(_("Common wrong answers:"))
        _say("\n".join(f"  {pitfall}" for pitfall in drill.pitfalls))


def _heading(index: int, topic: Topic) -> None:
    click.secho(f"\n{index}. {topic.title}", bold=True)


def _say(text: str, colour: str | None = None) -> None:
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    for line in text.splitlines():
        click.secho(textwrap.fill(line, width, break_on_hyphens=False), fg=colour)
