"""Practice in a terminal: one question at a time, or all of them and then their solutions."""

from __future__ import annotations

import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence

from grader.i18n import translator
from grader.practice.drills import Drill, Topic, answer_line
from grader.report.text import printable

_ = translator(__file__)

_WIDEST = 100
# A student's machine may lack click, so these are the terminal's own codes.
_STYLES = {"heading": 1, "right": 32, "unfinished": 32, "wrong": 31, "unreadable": 33}


def list_topics(topics: Sequence[Topic]) -> str:
    width = max(len(topic.id) for topic in topics)
    return "\n".join(f"{topic.id:{width}}  {topic.title}" for topic in topics)


def ask(drills: Iterable[tuple[Topic, Drill]]) -> None:
    _say(_("Enter alone shows the solution. Ctrl+C stops."))
    marks = []
    try:
        for index, (topic, drill) in enumerate(drills, 1):
            _heading(index, topic)
            _say(drill.question.text)
            if (is_right := _is_answered_rightly(drill)) is not None:
                marks.append(is_right)
            _solution(drill)
    except (EOFError, KeyboardInterrupt):
        print()
    print()
    _say(_("Right answers: {right} of {answered}.", right=sum(marks), answered=len(marks)))


def show(drills: Sequence[tuple[Topic, Drill]]) -> None:
    _say(_("Questions"), "heading")
    for index, (topic, drill) in enumerate(drills, 1):
        _heading(index, topic)
        _say(drill.question.text)
    _say("\n" + _("Solutions"), "heading")
    for index, (topic, drill) in enumerate(drills, 1):
        _heading(index, topic)
        _solution(drill)


def _is_answered_rightly(drill: Drill) -> bool | None:
    """Marks each line as it is typed. Gives None if the student passes, with no row wrong."""
    rows: list[str] = []
    has_slipped = False
    while typed := input("> ").strip():
        verdict = drill.mark("\n".join([*rows, typed]))
        _say(verdict.message or _("That is right."), verdict.status)
        if verdict.status == "unfinished":
            rows.append(typed)
        elif verdict.correction:
            rows, has_slipped = verdict.correction.splitlines(), True
            _say(_("The right row is: {row}", row=rows[-1]))
            if drill.mark(verdict.correction).status != "unfinished":
                break
            _say(_("Go on from that row."))
        elif verdict.status != "unreadable":
            return verdict.status == "right" and not has_slipped
    return False if has_slipped else None


def _solution(drill: Drill) -> None:
    _say(answer_line(drill))
    _say(drill.working)
    if drill.pitfalls:
        _say(_("Common wrong answers:"))
        _say("\n".join(f"  {pitfall}" for pitfall in drill.pitfalls))


def _heading(index: int, topic: Topic) -> None:
    _say(f"\n{index}. {topic.title}", "heading")


def _say(text: str, style: str = "") -> None:
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    is_styled = style and sys.stdout.isatty() and os.name != "nt"
    for line in printable(text).splitlines():
        wrapped = textwrap.fill(
            line, width, break_on_hyphens=False, drop_whitespace=len(line) > width
        )
        print(f"\x1b[{_STYLES[style]}m{wrapped}\x1b[0m" if is_styled else wrapped)
