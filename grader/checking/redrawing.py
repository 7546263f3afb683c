"""Draws the figures of a cell that is marked by hand, when the notebook was saved without them."""

from __future__ import annotations

import re
from dataclasses import replace

from msgspec import structs

from grader.i18n import translator
from grader.result import AnswerCell
from grader.sandbox import Limits, Request, Sandbox
from grader.submission import Prose, Statement, Submission
from grader.submission.outputs import MOST_IMAGES, image_address
from grader.submission.program import Need

_ = translator(__file__)

_PLOTS = re.compile(
    r"\b(plt|pyplot|sns|seaborn)\.|\.(\w*plot|hist|scatter|barh?|imshow)\b|plot\w*\("
)
_FIGURES, _MOST_BYTES = "_figures_for_the_marker", 3_000_000
# The sandbox closes the figures when a kernel would show them, so they are taken as they close.
_BEFORE = f"""\
if True:
    import io as _io, matplotlib.pyplot as _pyplot
    def _keep_and_close(*which, close=_pyplot.close):
        for number in _pyplot.get_fignums() if which == ("all",) else ():
            if len({_FIGURES}) < {MOST_IMAGES}:
                file = _io.BytesIO()
                _pyplot.figure(number).savefig(file, format="png", dpi=90, bbox_inches="tight")
                {_FIGURES}.append(file.getvalue())
        close(*which)
    _pyplot.close("all")
    {_FIGURES}, _pyplot.close = [], _keep_and_close"""
_AFTER = "_pyplot.close('all')"


def lacks_figures(prose: Prose) -> bool:
    is_plot = any(cell.is_code and _PLOTS.search(cell.source) for cell in prose.shown)
    return is_plot and not any(cell.images for cell in prose.shown)


def redrawn(
    sandbox: Sandbox, submission: Submission, prose: Prose, limits: Limits
) -> tuple[list[AnswerCell], float]:
    """The answer's cells with the figures that they leave open, and the seconds that this took."""
    cells, statements = list(prose.shown), submission.program.statements
    code = "\n".join(cell.source for cell in cells if cell.is_code)
    own = [
        index
        for index, each in enumerate(statements)
        if each.file == submission.file and each.cell in prose.numbers
        if each.cell is not None or each.source in code
    ]
    if not own:
        return cells, 0.0
    before, after = (Statement("", None, 1, source) for source in (_BEFORE, _AFTER))
    drawing = (each._replace(need=Need.PLAIN) for each in statements[own[0] : own[-1] + 1])
    # What the plot uses may be a demo as far as any answer goes.
    above = (each._replace(need=max(each.need, Need.POSSIBLE)) for each in statements[: own[0]])
    program = replace(submission.program, statements=(*above, before, *drawing, after))
    with sandbox.load(program, limits) as session:
        reply = session.call(Request((_FIGURES,)), replace(limits, items=_MOST_BYTES))
    last = max(index for index, cell in enumerate(cells) if cell.is_code)
    if session.isolation == "wasm":
        note = _("The file had no saved figure, and the grader could not draw it on this computer.")
        cells[last] = structs.replace(
            cells[last], printed=f"{cells[last].printed}\n{note}".lstrip()
        )
    files = reply.value[:MOST_IMAGES] if isinstance(reply.value, list) else []
    if images := [*filter(None, (image_address(f) for f in files if isinstance(f, bytes)))]:
        cells[last] = structs.replace(cells[last], images=images, is_redrawn=True, unshown=0)
    return cells, session.loading_seconds
