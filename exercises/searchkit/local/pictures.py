"""Landscapes, walks over them, and boards of queens."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise

from grader.checking import Figure, Replay, Step, number, svg, translator
from searchkit.drawing import draw_queens, marks
from searchkit.drawing.axes import Axes, Scale
from searchkit.drawing.geometry import pair, polyline
from searchkit.local.cases import Flaw
from searchlab.local import Landscape
from searchlab.problem import State

_ = translator(__file__)

Frames = Sequence[Sequence[State]]
_MOST_STEPS = 30


def draw_landscape(
    landscape: Landscape,
    caption: str,
    walk: Sequence[int] = (),
    marked: Sequence[int] = (),
    letters: Mapping[int, str] | None = None,
) -> Figure:
    """Each state is a disc at its height, with its number or else its letter."""
    heights = landscape.heights
    room = (max(heights) - min(heights)) * 0.16
    axes = Axes(Scale.over(range(len(heights)), margin=0.6), Scale.over(heights, margin=room))
    places = [axes.at(state, height) for state, height in enumerate(heights)]
    radius = min(10, abs(places[1].real - places[0].real) * 0.42)
    parts = [marks.line(polyline(places), svg.MUTED, 1.5)]
    for state, place in enumerate(places):
        name = str(state) if letters is None else letters.get(state, "")
        disc = marks.circle(
            place, radius if name else 3, fill=svg.PAPER, stroke=svg.INK, stroke_width=1.4
        )
        parts.append(svg.element("g", disc, marks.label(name, place), data_key=str(state)))
    moves = [move for move in dict.fromkeys(pairwise(walk)) if move[0] != move[1]]
    parts += [_arrow(places[a], places[b], radius) for a, b in moves]
    parts += [marks.ring(places[state], radius + 4) for state in marked]
    legend = (
        [svg.Key(marks.line(marks.SAMPLE_LINE, svg.ORANGE, 2), _("Your moves"))] if moves else []
    )
    legend += [marks.marked_key()] if marked else []
    return axes.figure(parts, caption, _("state"), _("value"), legend)


def replay(landscape: Landscape, frames: Frames, flaw: Flaw) -> Replay:
    """The run up to its first wrong step, with the value of every state in sight."""
    shown = frames[: _MOST_STEPS if flaw.step is None else flaw.step + 1]
    walk = [frame[0] for frame in shown] if all(len(frame) == 1 for frame in shown) else []
    marked = shown[-1] if flaw.step is not None else ()
    figure = draw_landscape(landscape, _("The landscape, and your run on it."), walk, marked)
    steps = [_step(landscape, shown, index, flaw) for index in range(len(shown))]
    return Replay(figure, [_("state"), _("value"), _("role")], steps)


def boards(frames: Frames, flaw: Flaw) -> list[Figure]:
    """The boards on either side of the wrong step."""
    last = len(frames) - 1 if flaw.step is None else min(flaw.step, len(frames) - 1)
    figures = []
    for index in range(max(last - 1, 0), last + 1):
        for board in frames[index][:3]:
            before = frames[index - 1] if index else []
            moved = [c for c, row in enumerate(board) if len(before) == 1 and before[0][c] != row]
            caption = _("Step {step}: {board}", step=index, board=board)
            figures.append(draw_queens(board, caption, size=len(board), marked=moved))
    return figures


def _step(landscape: Landscape, frames: Frames, index: int, flaw: Flaw) -> Step:
    held, wrong = frames[index], index == flaw.step
    around = {other for state in held for other in landscape.neighbours(state)} - set(held)
    caption = _("At {states}.", states=", ".join(map(str, held)))
    step = Step(f"{caption} {flaw.message}" if wrong else caption, wrong=wrong)
    step.rows = [[str(state), number(landscape.value(state)), _("current")] for state in held]
    step.rows += [[str(s), number(landscape.value(s)), _("neighbour")] for s in sorted(around)]
    step.marked = list(range(len(held)))
    for state in around:
        step.states[str(state)] = "waiting"
    for state in held:
        step.states[str(state)] = "wrong" if wrong else "current"
    return step


def _arrow(tail: complex, head: complex, radius: float) -> svg.Svg:
    """Bowed to its left, so that a move and its reverse stay apart."""
    along = (head - tail) / abs(head - tail)
    bend = (tail + head) / 2 - 26j * along
    leaving, arriving = (bend - tail) / abs(bend - tail), (head - bend) / abs(head - bend)
    start, tip = tail + leaving * (radius + 1), head - arriving * (radius + 2)
    barbs = polyline([tip - arriving * (7 + 4j), tip, tip - arriving * (7 - 4j)])
    return marks.line(f"M{pair(start)}Q{pair(bend)} {pair(tip)}{barbs}", svg.ORANGE, 2)
