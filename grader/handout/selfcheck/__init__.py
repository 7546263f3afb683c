"""Run the grader's public checks on your own answers. README.md, in the folder above, says how.

This package needs only the standard library. The grader, in kit/, runs in a process of its own.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

from . import notebook
from .libraries import SetUpError, require_whole_handout
from .process import ask
from .texts import say, text

__all__ = ["check", "hand_in", "practice", "show", "watch"]


def check(*exercises: str, file: str | Path | None = None) -> None:
    """Run the public checks of these exercises, or of all, on the cells that you have run."""
    _tell(_ask("check", exercises, file))


def show(*exercises: str, file: str | Path | None = None) -> None:
    """Show these exercises' pictures, and the questions that your STUDENT_ID picks."""
    _tell(_ask("show", exercises, file))


def hand_in(file: str | Path | None = None) -> None:
    """Check the saved file from a clean state, and pack it with the files that it needs."""
    reply = _ask("hand-in", (), file)
    _tell(reply)
    if reply.get("packed"):
        notebook.offer_download(reply["packed"])


def practice(topic: str | None = None, number: int = 1, answer: object = None) -> None:
    """Show a practice question, and mark your answer to it. With no topic, list the topics."""
    if isinstance(answer, dict):
        answer = list(answer.items())
    if isinstance(answer, (list, tuple, set)):  # `|` would fail before the warning on old Pythons
        answer = "\n".join(map(str, answer))
    details = {
        "topics": [] if topic is None else [str(getattr(topic, "__name__", topic))],
        "number": str(number),
        "answer": None if answer is None else str(answer),
    }
    _tell(ask("practice", practice=details))


def watch(search: Any, /, *arguments: Any, from_step: int = 1, **options: Any) -> None:
    """Run `search(*arguments)`, and step through it with your own code and variables.

    For example, `watch(astar, problem, problem.h)`. A long run is shown from `from_step` on.
    """
    try:
        require_whole_handout()
    except SetUpError as error:
        say(str(error))
        return
    from .watching import Recording

    if not callable(search) or not isinstance(from_step, int) or from_step < 1:
        say(text("watch_usage"))
    else:
        _tell(ask("watch", watch=Recording(from_step).run(search, list(arguments), options)))


def _ask(action: str, exercises: tuple[Any, ...], file: str | Path | None) -> dict[str, Any]:
    # check(astar), without the quotes, is as clear as check("astar").
    names = [str(getattr(each, "__name__", each)) for each in exercises]
    path = None if file is None else str(file)
    return ask(
        action,
        exercises=names,
        file=path,
        history=notebook.history(),
        opened=notebook.path(),
        saved=notebook.colab_copy() if file is None else None,
    )


def _tell(reply: dict[str, Any]) -> None:
    if not notebook.display(reply["text"], reply.get("html", "")):
        say(reply["text"])
