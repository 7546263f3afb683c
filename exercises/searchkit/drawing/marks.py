"""The marks that mean the same in every drawing. They differ in shape as well as in colour."""

from __future__ import annotations

from grader.checking import svg, translator

_ = translator(__file__)

SAMPLE_LINE = "M-10 0H10"


def line(path: str, colour: str, width: float, dashes: str | None = None) -> svg.Svg:
    return svg.element(
        "path", d=path, fill="none", stroke=colour, stroke_width=width, stroke_dasharray=dashes
    )


def circle(centre: complex, radius: float, **style: str | float | None) -> svg.Svg:
    return svg.element("circle", cx=centre.real, cy=centre.imag, r=radius, **style)


def label(text: str, centre: complex, **style: str | float | None) -> svg.Svg:
    return svg.element("text", text, x=centre.real, y=centre.imag, dy=".35em", **style)


def ring(centre: complex, radius: float) -> svg.Svg:
    """What draws the eye to a marked state."""
    return circle(
        centre, radius, fill="none", stroke=svg.ORANGE, stroke_width=2, stroke_dasharray="4 3"
    )


def path_key() -> svg.Key:
    return svg.Key(line(SAMPLE_LINE, svg.ORANGE, 2.6), _("Your path"))


def best_key() -> svg.Key:
    return svg.Key(line(SAMPLE_LINE, svg.PALE_BLUE, 9), _("A best path"))


def marked_key() -> svg.Key:
    return svg.Key(ring(0, 6.5), _("Look here"))
