"""Words and draws the steps that `watch` shows. It judges nothing: the search may be any search."""

from __future__ import annotations

from collections.abc import Sequence

from grader.checking import Figure, Replay, Step, translator
from searchkit import sketches
from searchkit.drawing import draw_puzzle, draw_queens
from searchlab.observer import Event
from searchlab.sketches import Sketch

_ = translator(__file__)


def replay(summary: Event, events: Sequence[Event]) -> Replay:
    """A step for each event, and a last one for the end of the call."""
    sketch, end = summary["sketch"], summary["end"]
    said = _("That path costs {cost}.", cost=end["cost"]) if "cost" in end else ""
    steps = [_step(sketch, each, _caption(each)) for each in events] + [_step(sketch, end, said)]
    figure = None
    if sketch and sketch["kind"] == "graph":
        caption = _(
            "The colours follow your calls, and not your frontier: a state is done once you have "
            "expanded it, and waiting if it has only been offered to you."
        )
        if sketch.get("met"):
            caption = _("The part of the problem that your search met.") + " " + caption
        figure = sketches.graph(sketch, caption)
    return Replay(figure, [], steps)


def _caption(event: Event) -> str:
    state = event["state"]
    children = [
        name if cost is None else _("{state} (cost {cost})", state=name, cost=cost)
        for name, cost in event["children"]
    ]
    listed = ", ".join(children + ["…"] * (event["count"] > len(children))) or _("none")
    asked = {
        "successors": _("Your code asks for the successors of {state}: {listed}."),
        "predecessors": _("Your code asks for the predecessors of {state}: {listed}."),
        "neighbours": _("Your code asks for the neighbours of {state}: {listed}."),
        "random_neighbour": _("Your code draws a neighbour of {state}: {listed}."),
    }[event["question"]].format(state=state, listed=listed)
    if event["times"] > 1:
        return asked + " " + _("That makes {count} times for this state.", count=event["times"])
    return asked


def _step(sketch: Sketch | None, event: Event, caption: str) -> Step:
    step = Step(caption)
    if sketch and sketch["kind"] == "graph":
        step.states = dict.fromkeys(event["waiting"], "waiting")
        step.states |= dict.fromkeys(event["done"], "done")
        if event["current"] is not None:
            step.states[event["current"]] = "current"
    if sketch:
        step.figure = _own_figure(sketch, event)
    return step


def _own_figure(sketch: Sketch, event: Event) -> Figure | None:
    """A step's drawing, unless it is the replay's in other colours."""
    current, path = event["current"], event.get("path", ())
    match sketch["kind"]:
        case "graph" if path:
            return sketches.graph(sketch, _("The path that your search returned."), path)
        case "terrain":
            caption = _("The cells that your search has expanded so far.")
            return sketches.terrain(
                sketch, caption, expanded=event["done"], marked=[current], path=path
            )
        case "puzzle" if path:
            return draw_puzzle(path[-1], _("The last board of your path."))
        case "puzzle" if current and len(current) == len(sketch["start"]):
            return draw_puzzle(current, _("The board at this step."))
        case "queens" if current:
            return draw_queens(current, _("The board at this step."), size=sketch["size"])
    return None
