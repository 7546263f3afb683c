"""Code, examples and replays as plain text, for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from textwrap import indent

from grader.i18n import translator
from grader.report import listings, outline
from grader.result import Evidence, Location, Replay, Step, Suspect

_ = translator(__file__)


def quoted(line: Location) -> str:
    return _("{place}: {source}", place=outline.place(line), source=line.source.strip())


def listing_lines(code: Sequence[Location], suspects: Sequence[Suspect] = ()) -> Iterator[str]:
    for line in listings.lines(code, suspects):
        yield from filter(None, [line.heading])
        yield f"{'>' if line.is_suspect else ' '}{line.number:4}  {line.indent}{line.text}".rstrip()


def step_lines(replay: Replay, step: Step, only_changes: bool = False) -> Iterator[str]:
    """What happened, where the student's code stood, and their variables."""
    number = next(n for n, each in enumerate(replay.steps, 1) if each is step)
    heading = _("Step {number} of {total}", number=number, total=len(replay.steps))
    yield f"{heading}. {step.caption}"
    if step.line:
        yield "  " + quoted(step.line)
    for scope in listings.scopes(replay, step):
        for variable, changed in scope.variables:
            if changed or not only_changes:
                yield f"    {variable.name} = {variable.value}"


def example_lines(example: Evidence) -> Iterator[str]:
    """A case in words, with the step at which its replay first goes wrong, and its snippet."""
    yield example.text
    if example.expected:
        yield _("Expected: {value}", value=outline.trimmed(example.expected))
    if example.got:
        yield _("Yours: {value}", value=outline.trimmed(example.got))
    replay = example.replay
    if replay and (wrong := next((step for step in replay.steps if step.wrong), None)):
        step = "\n".join(step_lines(replay, wrong))
        yield _("The first wrong step, with your own variables:") + "\n" + indent(step, "  ")
    if example.snippet:
        yield _("To see it yourself, run this:") + "\n" + indent(example.snippet, "    ")


def replay_text(replay: Replay) -> str:
    """The code, then every step. Between the first and the last, only what changed is listed."""
    last = len(replay.steps) - 1
    steps = [step_lines(replay, step, 0 < n < last) for n, step in enumerate(replay.steps)]
    note = [_("Between the first step and the last, only the variables that changed are listed.")]
    blocks = [listing_lines(replay.code), note if last > 1 else [], *steps]
    return "\n\n".join(filter(None, map("\n".join, blocks)))
