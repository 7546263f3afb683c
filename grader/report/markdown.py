"""Statements: CommonMark with tables, and $formulas$ as MathML, which needs no script or font."""

from __future__ import annotations

from functools import cache, lru_cache
from html import unescape
from typing import TYPE_CHECKING, Any

from grader.report.svg import Svg, element

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore

# \href, \style and \class would let a formula link or restyle.
_DROPPED_ATTRIBUTES = {"href", "style", "class", "id", "xmlns"}


@lru_cache(maxsize=256)
def render_markdown(text: str, top_heading: int = 1) -> str:
    """HTML in which the text's own HTML stays text. `top_heading` is its highest heading."""
    return str(_parser().render(text, {"top_heading": top_heading}))


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
        renderer=_render_formula,
    )
    parser.core.ruler.push("fit_to_page", _fit_to_page)
    return parser


def _fit_to_page(state: StateCore) -> None:
    headings = [token for token in state.tokens if token.type.startswith("heading_")]
    highest = min((int(token.tag[1]) for token in headings), default=1)
    for token in headings:
        token.tag = f"h{min(6, int(token.tag[1]) - highest + state.env['top_heading'])}"
    for token in state.tokens:
        # The page's security policy forbids style attributes, which is how columns come aligned.
        if style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "align-")
        if token.type == "table_open":
            token.attrs["tabindex"] = 0  # A wide table scrolls, by keyboard too.


def _render_formula(source: str, options: dict[str, Any]) -> str:
    return _formula(source, "block" if options["display_mode"] else "inline")


@lru_cache(maxsize=1024)
def _formula(source: str, display: str) -> str:
    from latex2mathml.converter import convert_to_element

    try:
        return _serialise(convert_to_element(source, display=display))
    except Exception:  # The converter's errors share no base class.
        return element("code", source)


def _serialise(node: Element) -> Svg:
    """The converter's own serialiser unescapes its output, so \\text{<b>} would become markup."""
    attributes = {k: v for k, v in node.attrib.items() if k not in _DROPPED_ATTRIBUTES}
    return element(node.tag, unescape(node.text or ""), *map(_serialise, node), **attributes)
