"""The HTML that a statement may hold. Each tag is written anew, from the little that is kept."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from html import escape, unescape
from typing import NamedTuple

VOID = ("br", "hr", "img")
# Browsers forgive these for lacking their other half, so authors leave it out.
_FORGIVEN = {
    *("p", "div", "span", "center", "font", "ul", "ol", "li", "dl", "dt", "dd"),
    *("table", "thead", "tbody", "tfoot", "tr", "th", "td"),
}
_PAIRED = {
    *("a", "b", "i", "u", "s", "q", "em", "strong", "mark", "small", "big", "sub", "sup", "del"),
    *("ins", "strike", "cite", "abbr", "code", "kbd", "samp", "tt", "var", "pre", "blockquote"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "caption", "figure", "figcaption", "details", "summary"),
}
_KEPT = {
    "href": r"(https?://|mailto:)\S+|[^:\s]+",
    "color": r"#?\w+",
    "colspan": r"\d+",
    "rowspan": r"\d+",
    "start": r"\d+",
    "width": r"\d+(%|px)?",
}
_TAG = re.compile(r"(?s)<(/?)([A-Za-z][\w-]*)(.*)>")
_ATTRIBUTE = re.compile(r"""([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+?)(?=\s|/?$))""")
_STYLE = re.compile(r"(?i)(?<![\w-])(color|width)\s*:\s*([^;\s]+)")
_IMAGE = re.compile(r"(?i)\.\w|data:")


class Tag(NamedTuple):
    name: str
    closes: bool
    attributes: dict[str, str]

    def __str__(self) -> str:
        if self.closes:
            return f"</{self.name}>"
        kept = (
            f' {name}="{escape(value)}"'
            for name, value in self.attributes.items()
            if name in _KEPT and re.fullmatch(_KEPT[name], value)
        )
        return f"<{self.name}{''.join(kept)}>"

    def as_image(self, address: str) -> str:
        """This `img`, with its picture at another address."""
        description = escape(self.attributes.get("alt", ""))
        return f'{str(self)[:-1]} src="{escape(address)}" alt="{description}">'


def read_tags(sources: Sequence[str]) -> list[Tag | None]:
    """Reads a text's tags, in order. None is for one that stays text, as the `<b>` of `a<b>c`."""
    tags = list(map(_tag, sources))
    unclosed: defaultdict[str, list[int]] = defaultdict(list)
    for index, tag in enumerate(tags):
        if not tag or tag.name not in _PAIRED:
            continue
        if not tag.closes:
            unclosed[tag.name].append(index)
        elif unclosed[tag.name]:
            unclosed[tag.name].pop()
        else:
            tags[index] = None
    alone = {index for indexes in unclosed.values() for index in indexes}
    return [None if n in alone and not _is_an_anchor(tag) else tag for n, tag in enumerate(tags)]


class OpenTags:
    """Closes whatever the author left open, so that nothing spills into the page around it."""

    def __init__(self) -> None:
        self._levels: list[list[tuple[str, str]]] = [[]]

    def enter(self) -> None:
        """Begins an element of the Markdown's own, inside which the author's must end."""
        self._levels.append([])

    def leave(self) -> str:
        return "".join(closing for _name, closing in reversed(self._levels.pop()))

    def write(self, tag: Tag) -> str:
        level = self._levels[-1]
        if tag.name in VOID:
            return str(tag)
        if not tag.closes:
            # The page's policy forbids style attributes, so only <font> can carry a colour.
            name = "font" if tag.name == "span" else tag.name
            level.append((tag.name, f"</{name}>"))
            return str(tag._replace(name=name))
        closings = ""
        if any(name == tag.name for name, _closing in level):
            name = ""
            while name != tag.name:
                name, closing = level.pop()
                closings += closing
        return closings


def _is_an_anchor(tag: Tag | None) -> bool:
    return bool(tag and tag.name == "a" and tag.attributes)


def _tag(source: str) -> Tag | None:
    found = _TAG.fullmatch(source)
    if not found or (name := found[2].lower()) not in {*VOID, *_FORGIVEN, *_PAIRED}:
        return None
    pairs = _ATTRIBUTE.findall(found[3])
    attributes = {key.lower(): unescape("".join(value)).strip() for key, *value in pairs}
    attributes |= {key.lower(): value for key, value in _STYLE.findall(attributes.get("style", ""))}
    if name == "img" and not _IMAGE.search(attributes.get("src", "")):
        return None
    return Tag(name, bool(found[1]) and name not in VOID, attributes)
