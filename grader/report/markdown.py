"""Statements: CommonMark with tables, and $formulas$ as MathML, which needs no script or font."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from html import escape, unescape
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from grader.i18n import current_language
from grader.notebooks import folded_hint
from grader.report.hints import passages
from grader.report.simple_html import read_tags
from grader.report.svg import Svg, element
from grader.report.text import printable

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# \href, \style and \class would let a formula link or restyle.
_DROPPED_ATTRIBUTES = {"href", "style", "class", "id", "xmlns"}
# An escape, a span of code, a formula or an address, in which nothing is a tag or an image.
_LITERAL = (
    r"(?s)(?P<literal>\\.|(?P<ticks>`+).+?(?<!`)(?P=ticks)(?!`)|\$\$.+?\$\$"
    r"|\$[^\s$](?:[^$]*[^\s$])?\$|\]\(<|<[A-Za-z][\w+.-]+[:@][^\s<>]*>)"
)
_TAG = re.compile(rf"{_LITERAL}|(?P<tag></?[A-Za-z][^<>]*>)|<(?=[A-Za-z/!?])")
_COMMENT = re.compile(rf"{_LITERAL}|<!--.*?-->")
_IMAGE = re.compile(
    rf"{_LITERAL}|(?P<lead>!\[(?:[^\[\]]|\[[^\]]*\])*\]\(\s*|\[[^\]\n]+\]: *)"
    r"(?P<file><[^>\n]+>|(?:[^\s()]|\([^\s()]*\))+)"
)

# Sums of money, and dollars in a string of code, are no formula.
_FORMULA = re.compile(r"""(?s)(\$\$.+?\$\$|(?<![\w"'\\])\$[^\s$](?:[^$\n]*[^\s$])?\$(?![\d"]))""")
_MACRO = re.compile(r"\\(def|(re)?new(command|environment)|DeclareMathOperator)")
_LONGEST_FORMULA = 3000
_MOST_BRACKETS = 2000

Images = Mapping[str, str]


def render_markdown(text: str, top_heading: int = 1, *, by_student: bool = False) -> str:
    """HTML in which the text's own HTML stays text. `top_heading` is its highest heading."""
    if by_student:
        return render_student_text(text)
    return _rendered(text, top_heading, None, current_language())


def render_student_text(text: str, images: Images | None = None) -> str:
    """The same for a student's text, which can link to nothing and load nothing.

    `images` has the `data:` address of each picture that it may show, by the name that it uses.
    """
    from grader.report import student_tokens

    if text.count("[") > _MOST_BRACKETS:  # The parser would take seconds over them.
        return element("pre", text)
    parser = _student_parser()
    tokens = parser.parse(printable(text))
    student_tokens.make_harmless(tokens, dict(images or {}))
    _fit_to_page(tokens, 1)
    return str(parser.renderer.render(tokens, parser.options, {}))


def render_statement(text: str, top_heading: int = 1, images: Images | None = None) -> str:
    """The same for an instructor's text, with its simple HTML, and these `data:` images."""
    return _rendered(text, top_heading, tuple((images or {}).items()), current_language())


def render_formulas(text: str) -> str:
    """Plain text, such as a rubric's, in which only the $formulas$ are drawn."""
    parts = _FORMULA.split(text)
    parts[::2] = map(escape, parts[::2])
    parts[1::2] = [_formula(each.strip("$"), "inline") for each in parts[1::2]]
    return "".join(parts)


@lru_cache(maxsize=256)
def image_files(statement: str) -> tuple[str, ...]:
    """The files that a statement shows as images."""
    if "![" not in statement and "<img" not in statement.lower():
        return ()
    from grader.report import statement_tokens

    tokens = statement_tokens.parse(_parser(for_statements=True), statement, {})
    return tuple(dict.fromkeys(statement_tokens.image_files(tokens)))


def notebook_markdown(text: str, images: Images | None = None) -> str:
    """The source of a text cell that shows a statement as a page does, with its hints folded."""
    parts = [(_for_a_notebook(passage, images or {}), label) for passage, label in passages(text)]
    return "\n\n".join(folded_hint(label, part) if label else part for part, label in parts)


@lru_cache(maxsize=256)
def _rendered(
    text: str, top_heading: int, images: tuple[tuple[str, str], ...] | None, _language: str
) -> str:
    from markdown_it.token import Token

    from grader.report import statement_tokens

    parser, parts = _parser(for_statements=images is not None), passages(text)
    links: dict[str, Any] = {}
    if len(parts) > 1 and "]:" in text:
        parser.parse(text, links)  # One passage may define a link that another uses.
    tokens = []
    for passage, label in parts:
        own = statement_tokens.parse(parser, passage, links)
        if images is not None:
            own = statement_tokens.made_safe(own, dict(images))
        if label:
            opening = f'<details class="hint">{element("summary", label)}\n'
            own.insert(0, Token("html_block", "", 0, content=opening))
            own.append(Token("html_block", "", 0, content="</details>\n"))
        tokens += own
    _fit_to_page(tokens, top_heading)
    return str(parser.renderer.render(tokens, parser.options, links))


def _for_a_notebook(text: str, images: Images) -> str:
    """Markdown that holds its images, and only the tags that a page keeps. Code stays as it is."""
    if "<" not in text and not images:
        return text

    def embedded(found: re.Match[str]) -> str:
        address = images.get(unquote((found["file"] or "").strip("<>")))
        return found["lead"] + address if address else found[0]

    def kept(found: re.Match[str]) -> str:
        if not (tag := found["tag"] and next(tags)):
            return found["literal"] or "&lt;" + found[0][1:]
        if tag.name != "img":
            return found[0]
        source = tag.attributes["src"]
        return tag.as_image(images.get(unquote(source), source))

    prose, code = _without_code_blocks(text)
    prose = _IMAGE.sub(embedded, _COMMENT.sub(lambda found: found["literal"] or "", prose))
    tags = iter(read_tags([found["tag"] for found in _TAG.finditer(prose) if found["tag"]]))
    return re.sub("\0(\\d+)", lambda found: code[int(found[1])], _TAG.sub(kept, prose))


def _without_code_blocks(text: str) -> tuple[str, list[str]]:
    """Puts a null character and a number in the place of each block of code, and lists those."""
    lines, code = text.replace("\0", "").split("\n"), list[str]()
    for token in reversed(_parser(for_statements=True).parse(text)):
        if token.type in ("fence", "code_block") and token.map:
            first, end = token.map
            code.append("\n".join(lines[first:end]))
            lines[first:end] = [f"\0{len(code) - 1}"]
    return "\n".join(lines), code


@cache
def _parser(*, for_statements: bool) -> MarkdownIt:
    """A statement may have been written in a notebook, whose reader allows more."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.amsmath import amsmath_plugin
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": for_statements}).enable(["table", "strikethrough"])
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=for_statements,
        allow_digits=False,
        double_inline=True,
        renderer=_render_formula,
    )
    if for_statements:
        parser.use(amsmath_plugin, renderer=lambda source: _formula(source, "block"))
        is_valid = parser.validateLink
        vars(parser)["validateLink"] = lambda url: is_valid(url) or url.startswith("data:image/")
    return parser


@cache
def _student_parser() -> MarkdownIt:
    """Mathematics as a notebook has it. Lines end where the student ended them."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.amsmath import amsmath_plugin
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True})
    parser.enable(["table", "strikethrough"])
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_digits=False,
        allow_blank_lines=False,
        double_inline=True,
        renderer=_student_formula,
    )
    return parser.use(amsmath_plugin, renderer=lambda source: _student_formula(source, {}))


def _student_formula(source: str, options: dict[str, Any]) -> str:
    # Macros that use one another can take for ever to expand.
    if len(source) > _LONGEST_FORMULA or _MACRO.search(source):
        return element("code", source)
    return _formula(printable(source), "block" if options.get("display_mode", True) else "inline")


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
