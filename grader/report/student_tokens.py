"""Makes a student's parsed Markdown harmless, and keeps it from dropping what they wrote."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from html import escape
from urllib.parse import unquote

from markdown_it.token import Token

from grader.report.text import printable, shortened

_LONGEST_ADDRESS = 200
# The only HTML that is understood. Colab and Jupyter write the second when a picture is resized.
_BREAK_OR_PICTURE = re.compile(
    r"""(?i)<br ?/?>|<img [^<>]{0,300}?src=["']([^"'<>]+)["'][^<>]{0,300}>"""
)
_HEADING = {"heading_open": '<p class="title"><strong>', "heading_close": "</strong></p>\n"}
_ENDS_A_TERM = re.compile(r"[\w)\]]\Z")


def make_harmless(tokens: Sequence[Token], images: dict[str, str]) -> None:
    """Each picture is taken out of `images` when shown, so that none can fill the page."""
    for index, token in enumerate(tokens):
        if token.type == "th_open" and not tokens[index + 1].content:
            token.tag = tokens[index + 2].tag = "td"  # It would be read out as an empty heading.
        elif token.type in _HEADING:  # Only the page's own headings make up its outline.
            token.type, token.tag, token.content = "html_block", "", _HEADING[token.type]
        elif token.children:
            _keep_products(token.children)
            token.children = list(_inline(token.children, images))


def _keep_products(tokens: Sequence[Token]) -> None:
    """The stars of `w*h + 2*g` and the underscores of `__init__` are not emphasis."""
    opened: list[int] = []
    for index, token in enumerate(tokens):
        if token.type in ("em_open", "strong_open"):
            opened.append(index)
        elif token.type in ("em_close", "strong_close"):
            start = opened.pop()
            is_product = start and _ENDS_A_TERM.match(tokens[start - 1].content[-1:])
            inside = tokens[start + 1].content
            is_special_name = token.markup == "__" and inside.isidentifier() and inside.islower()
            if is_product or is_special_name:
                for each in (tokens[start], token):
                    each.type, each.content, each.nesting = "text", each.markup, 0


def _inline(tokens: Sequence[Token], images: dict[str, str]) -> Iterator[Token]:
    """A link becomes its text, and then the address that the text could have disguised."""
    address = ""
    for token in tokens:
        if token.type == "link_open":
            address = "" if token.markup == "autolink" else str(token.attrs["href"])
        elif token.type == "link_close":
            yield _html(f' <span class="muted">({_plain(address)})</span>' if address else "")
        elif token.type == "image":
            yield _picture(str(token.attrs["src"]), token.content, images)
        elif token.type == "text" and "<" in token.content:
            for index, part in enumerate(_BREAK_OR_PICTURE.split(token.content)):
                if index % 2 == 0:
                    yield Token("text", "", 0, content=part)
                else:
                    yield _picture(part, "", images) if part else _html("<br>")
        else:
            yield token


def _picture(source: str, description: str, images: dict[str, str]) -> Token:
    if address := images.pop(unquote(source), ""):
        return _html(f'<img src="{escape(address)}" alt="{escape(description) or _plain(source)}">')
    name = "" if source.startswith("data:") else source.removeprefix("attachment:")
    label = ": ".join(dict.fromkeys(filter(None, [escape(description), _plain(name)])))
    return _html(f'<span class="muted">[{label or "…"}]</span>')


def _plain(address: str) -> str:
    return escape(printable(unquote(shortened(address, _LONGEST_ADDRESS))))


def _html(content: str) -> Token:
    return Token("html_inline", "", 0, content=content)
