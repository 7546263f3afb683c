"""Statements: CommonMark with tables, and $formulas$ as MathML, which needs no script or font."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from html import unescape
from typing import TYPE_CHECKING, Any

from grader.i18n import current_language
from grader.notebooks import folded_hint
from grader.report.hints import passages
from grader.report.svg import Svg, element

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# \href, \style and \class would let a formula link or restyle.
_DROPPED_ATTRIBUTES = {"href", "style", "class", "id", "xmlns"}
# The start of a tag, unless it is in an escape, a span of code, a formula or a link.
_TAG = re.compile(
    r"(?s)(\\.|(`+).+?(?<!`)\2(?!`)|\$\$.+?\$\$|\$[^\s$](?:[^$]*[^\s$])?\$"
    r"|\]\(<|<[A-Za-z][\w+.-]+[:@][^\s<>]*>)|<(?=[A-Za-z/!?])"
)


def render_markdown(text: str, top_heading: int = 1) -> str:
    """HTML in which the text's own HTML stays text. `top_heading` is its highest heading."""
    return _rendered(text, top_heading, current_language())


def notebook_markdown(text: str) -> str:
    """The source of a notebook's text cell. There too, hints are folded and HTML stays text."""
    return "\n\n".join(
        folded_hint(label, _escaped(passage)) if label else _escaped(passage)
        for passage, label in passages(text)
    )


@lru_cache(maxsize=256)
def _rendered(text: str, top_heading: int, _language: str) -> str:
    from markdown_it.token import Token

    parser, parts = _parser(), passages(text)
    links: dict[str, Any] = {}
    if len(parts) > 1 and "]:" in text:
        parser.parse(text, links)  # One passage may define a link that another uses.
    tokens = []
    for passage, label in parts:
        own = parser.parse(passage, links)
        if label:
            opening = f'<details class="hint">{element("summary", label)}\n'
            own.insert(0, Token("html_block", "", 0, content=opening))
            own.append(Token("html_block", "", 0, content="</details>\n"))
        tokens += own
    _fit_to_page(tokens, top_heading)
    return str(parser.renderer.render(tokens, parser.options, links))


def _escaped(text: str) -> str:
    """Markdown whose tags stay text in a reader that allows HTML. Its code is left as it is."""
    if "<" not in text:
        return text
    lines = text.split("\n")
    prose = {
        tuple(each.map) for each in _parser().parse(text) if each.type == "inline" and each.map
    }
    for first, end in prose:
        escaped = _TAG.sub(lambda found: found[1] or "&lt;", "\n".join(lines[first:end]))
        lines[first:end] = escaped.split("\n")
    return "\n".join(lines)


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
    return parser


def _fit_to_page(tokens: list[Token], top_heading: int) -> None:
    headings = [token for token in tokens if token.type.startswith("heading_")]
    highest = min((int(token.tag[1]) for token in headings), default=1)
    for token in headings:
        token.tag = f"h{min(6, int(token.tag[1]) - highest + top_heading)}"
    for token in tokens:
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
