"""Makes the HTML and the images of a parsed statement safe for a page that must load nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape, unescape
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from grader.report.simple_html import OpenTags, Tag, read_tags

_UNSEEN = re.compile(r"(?is)<!--.*?-->|<(style|script)\b.*?</\1\s*>")
_PRE = re.compile(r"(?is)\s*<pre\b[^>]*>\n?(.*?)</pre>(.*)")
_BLOCK = re.compile(
    r"(?i)\s*</?(p|div|center|[uod]l|li|d[td]|t(able|head|body|foot|[rhd])|h[1-6r]"
    r"|blockquote|caption|figure|figcaption|details|summary)\b"
)
_ON_THE_WEB = re.compile(r"(?i)(https?:)?//")
_EMBEDDED = re.compile(r"(?i)data:image/")


def parse(parser: MarkdownIt, text: str, links: dict[str, Any]) -> list[Token]:
    """A block of HTML is read as a line of Markdown, so each of its tags is a token."""
    tokens = []
    for token in parser.parse(text, links):
        if token.type != "html_block":
            tokens.append(token)
            continue
        content = token.content
        if listing := _PRE.match(content):
            code = unescape(re.sub(r"</?[A-Za-z][^<>]*>", "", listing[1]))
            tokens.append(Token("code_block", "code", 0, content=code))
            content = listing[2]
        if content := _UNSEEN.sub("", content).strip():
            line = parser.parseInline(content, links)
            around = Token("paragraph_open", "p", 1), Token("paragraph_close", "p", -1)
            tokens += line if _BLOCK.match(content) else [around[0], *line, around[1]]
    return tokens


def image_files(tokens: Sequence[Token]) -> list[str]:
    """The files that the images are in, as `made_safe` looks them up."""
    tags = _tags(tokens).values()
    sources = [tag.attributes["src"] for tag in tags if tag and tag.name == "img"]
    sources += [str(each.attrs["src"]) for each in _flat(tokens) if each.type == "image"]
    return [unquote(s) for s in sources if s and not (_ON_THE_WEB.match(s) or _EMBEDDED.match(s))]


def made_safe(tokens: Sequence[Token], images: Mapping[str, str]) -> list[Token]:
    """`images` has the `data:` address of each file. Other images become their descriptions."""
    tags, opened = _tags(tokens), OpenTags()

    def rewritten(some: Sequence[Token]) -> Iterator[Token]:
        for token in some:
            if token.nesting == 1:
                opened.enter()
            elif token.nesting == -1:
                yield _html(opened.leave())
            if token.type == "image":
                described = {"src": str(token.attrs["src"]), "alt": token.content}
                yield _html(_image(Tag("img", False, described), images))
            elif token.type != "html_inline":
                token.children = token.children and list(rewritten(token.children))
                if str(token.attrs.get("href")).lower().startswith("data:"):
                    del token.attrs["href"]
                yield token
            elif tag := tags[id(token)]:
                is_image = tag.name == "img"
                yield _html(_image(tag, images) if is_image else opened.write(tag))
            elif not token.content.startswith("<!--"):
                yield Token("text", "", 0, content=token.content)

    return [*rewritten(tokens), _html(opened.leave())]


def _flat(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        yield from (token.children or ()) if token.type == "inline" else [token]


def _tags(tokens: Sequence[Token]) -> dict[int, Tag | None]:
    found = [token for token in _flat(tokens) if token.type == "html_inline"]
    return dict(zip(map(id, found), read_tags([token.content for token in found])))


def _html(content: str) -> Token:
    return Token("html_inline", "", 0, content=content)


def _image(tag: Tag, images: Mapping[str, str]) -> str:
    source, description = tag.attributes["src"], tag.attributes.get("alt", "")
    address = images.get(unquote(source), source)
    if _EMBEDDED.match(address):
        return tag.as_image(address)
    label = escape(f"[{description or unquote(source)}]")
    return f'<a href="{escape(source)}">{label}</a>' if _ON_THE_WEB.match(source) else label
