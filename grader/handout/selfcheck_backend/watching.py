"""Shows what a student's kernel sends: an object to draw, or a watched call to step through."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType

import msgspec

from grader.checking import with_trace
from grader.course.modules import make_importable
from grader.handout.selfcheck_backend import pages, texts
from grader.handout.selfcheck_backend.records import Reply, Source, Watch
from grader.handout.selfcheck_backend.student_folder import StudentFolder
from grader.i18n import translator
from grader.report import outline
from grader.report.text import printable
from grader.result import Evidence, Replay, Step
from grader.sandbox.child.tracer import RawMoment, RawTrace
from grader.sandbox.listing import Listing, place_of
from grader.sandbox.records import Trace
from grader.sandbox.traces import read_trace
from grader.submission.program import Program, Statement

_ = translator(__file__)


def draw(folder: StudentFolder) -> Reply:
    figures = _painter(folder, folder.request.painter).figures(folder.request.sketch)
    return Reply(True, "", pages.pictures_html([Evidence(figures=figures)]))


def watch(folder: StudentFolder) -> Reply:
    run = folder.request.watch
    assert run
    # A text stands for a value that a generator yielded. The rest are the course's events.
    events = [each for each in run.events if not isinstance(each, str)]
    replay = Replay(None, [], [Step("")])
    if run.painter:
        replay = _painter(folder, run.painter).replay(run.summary, events)
    painted, steps = iter(replay.steps), list[Step]()
    for event in run.events:
        if isinstance(event, str):
            caption = _("Your code yields {value}.", value=event)
            before = steps[-1] if steps else Step("")
            steps.append(Step(caption, states=before.states, figure=before.figure))
        else:
            steps.append(next(painted))
    last, trace = next(painted), _trace(run, folder)
    last.caption = f"{_ending(run)} {last.caption}".strip()
    for number, step in enumerate(steps if run.first > 1 else (), run.first):
        step.caption = _("This is step {number} of the run.", number=number) + " " + step.caption
    replay.steps = [*steps, last]
    moments = [*trace.steps, *[None] * len(steps)][: len(steps)]
    replay = with_trace(replay, trace, [*moments, trace.end])
    opening = [last.caption, *_where(run, trace), *_extent(run)]
    printed = outline.trimmed(run.printed)
    html = pages.render(
        "watch.html", opening=opening, case=Evidence(replay=replay), printed=printed
    )
    blocks = [texts.replay_text(replay), "\n".join(opening) if opening[1:] else ""]
    blocks += [_("Your code printed:") + "\n" + printed] if printed else []
    return Reply(run.ending in ("returned", "exhausted"), printable("\n\n".join(blocks)), html)


def _painter(folder: StudentFolder, module: str) -> ModuleType:
    make_importable(folder.course.exercises_dir)
    return import_module(module)


def _ending(run: Watch) -> str:
    match run.ending:
        case "returned":
            return _("Your code returned {value}.", value=run.detail)
        case "exhausted":
            return _("Your code ended, with nothing more to yield.")
        case "raised":
            return _("Your code raised {error}", error=run.detail)
        case "interrupted":
            return _("You interrupted your code.")
        case "steps":
            stopped = _("Your code was stopped after {count} steps.", count=_grouped(run.count))
        case "lines":
            stopped = _(
                "Your code was stopped after {count} lines.", count=_grouped(int(run.detail))
            )
        case "seconds":
            stopped = _("Your code was stopped after {count} seconds.", count=run.detail)
    return stopped + " " + _("It may never end, or this problem may be too large to watch.")


def _where(run: Watch, trace: Trace) -> Iterator[str]:
    if run.ending not in ("returned", "exhausted") and (line := trace.end.line):
        yield texts.quoted(line)
    elif run.ending == "raised" and not run.count:
        yield _("After your function, give watch the arguments that the function takes.")


def _extent(run: Watch) -> Iterator[str]:
    shown = len(run.events)
    if run.count and not shown:
        yield _("There is no step {first}, so only the end is shown.", first=run.first)
    elif shown < run.count:
        yield _(
            "It took {count} steps. Steps {first} to {last} are shown, and then the end.",
            count=_grouped(run.count),
            first=run.first,
            last=run.first + shown - 1,
        )
        if run.first + shown <= run.count:
            yield _("For the next ones, add from_step={next} to your call.", next=run.first + shown)
    elif not run.count and run.painter and run.ending == "returned":
        yield _("It expanded no state of the problem that you gave, so only the end is shown.")


def _grouped(count: int) -> str:
    return f"{count:,}".replace(",", "\u00a0") if count >= 10_000 else str(count)


def _trace(run: Watch, folder: StudentFolder) -> Trace:
    """Reads the trace as one from the sandbox, whose places are named after files and cells."""
    raw = msgspec.convert(run.trace, RawTrace)
    statements = {file: list(_statements(source)) for file, source in run.sources.items()}
    if not any(statements.values()):
        # Python keeps no source of what is typed at its prompt. The variables can still be shown.
        for file, line in sorted({at for each in (*raw.steps, raw.end) for at in each.frames}):
            statements[file].append(Statement(file, None, line, "…"))
    places = {file: place_of(each[0]) for file, each in statements.items() if each}

    def renamed(frames: list[tuple[str, int]]) -> list[tuple[str, int]]:
        return [(places[file], line) for file, line in frames if file in places]

    def moved(moment: RawMoment) -> RawMoment:
        return moment._replace(frames=renamed(moment.frames))

    raw = raw._replace(
        steps=list(map(moved, raw.steps)), end=moved(raw.end), functions=renamed(raw.functions)
    )
    ordered = sorted((s for each in statements.values() for s in each), key=Statement.position)
    return read_trace(
        msgspec.msgpack.encode(raw), Listing(Program(tuple(ordered))), str(folder.path)
    )


def _statements(source: Source) -> Iterator[Statement]:
    lines = source.text.split("\n")
    try:
        spans = [(node.lineno, node.end_lineno) for node in ast.parse(source.text).body]
    except (SyntaxError, ValueError):  # The file was edited after it had been imported.
        spans = []
    for first, last in spans:
        yield Statement(source.name, source.cell, first, "\n".join(lines[first - 1 : last]))
