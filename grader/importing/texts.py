"""Takes titles, statements and prompts from the instructor's own text."""

from __future__ import annotations

import ast
import re
import textwrap
from collections.abc import Sequence
from itertools import pairwise, takewhile

from markdown_it import MarkdownIt

from grader.importing.code import as_python, parsed
from grader.importing.records import Cell, Notebook, Question, Written

_NUMBERED = r"(?:question|exercise|exercice|probl[eè]me?|part|partie|task|tâche|q) *[\w.]{1,6}"
_BOLD_TITLE = re.compile(rf"(?im)^\W*?(?:\*\*|__|<b>|<strong>) *({_NUMBERED}\b[^*<\n]*)")
_WORTH = re.compile(r"(?i)\s*[(\[][^()\[\]]*\d\s*(?:points?|pts?|marks?)\b[^()\[\]]*[)\]]")
_TAGS = "a|b|br|center|code|div|em|font|h[1-6]|hr|i|img|li|ol|p|span|strong|u|ul"
_RULE = re.compile(r"\A(\s*([-*_] *){3,}\n|\s*<hr */?>)+")
_DIRECTIVE = re.compile(
    r"(?i)\W*(points? *:|forbidden *:|(hashed )?autotest|(begin )?(hidden )?tests?\W*$)"
)


def claim_text(notebook: Notebook) -> None:
    """Gives each question the cells from its heading to its last test."""
    cells, start = notebook.cells, 0
    for question in notebook.questions:
        places = [cells.index(cell) for cell in question.cells]
        first = min(places)
        if notebook.tool != "otter" or not any(map(_is_text, cells[first : max(places)])):
            above = [at for at in range(start, first + 1) if _is_text(cells[at])]
            titled = [at for at in above if title_in(cells[at].blank or "")]
            first = (titled or above or [first])[-1]
        question.cells, start = cells[first : max(places) + 1], max(places) + 1


def _is_text(cell: Cell) -> bool:
    return cell.kind == "markdown" and bool(_text_of(cell))


def _text_of(cell: Cell) -> str:
    """In a cell that holds an answer, that is the lines around the solution."""
    own = cell.whole.split("\n") if cell.whole != cell.blank else []
    lines = [line for line in (cell.blank or "").split("\n") if cell.role == "given" or line in own]
    return _RULE.sub("", "\n".join(lines)).strip()


def title_in(markdown: str, which: int = -1) -> str:
    """The last heading of a text, or its bold `Question 3`."""
    tokens = MarkdownIt().parse(markdown)
    titles = [b.content for a, b in pairwise(tokens) if a.markup.startswith(("#", "="))]
    titles += re.findall(r"(?is)<h[1-6][^>]*>(.*?)</h[1-6]>", markdown)
    titles = [each for each in titles if each.strip()]
    numbered = [each for each in titles if re.match(rf"(?i)\W*{_NUMBERED}\b", each)]
    titles = (which and (numbered or _BOLD_TITLE.findall(markdown))) or titles
    return _plain(_WORTH.sub("", titles[which])).rstrip(" :.") if titles else ""


def assignment_title(notebook: Notebook) -> str:
    """The heading that the notebook opens with, unless it is only its first question's."""
    for cell in filter(_is_text, notebook.cells):
        if title := title_in(cell.blank or "", 0):
            return "" if re.match(rf"(?i){_NUMBERED}\b", title) else title
    return ""


def title(question: Question, names: Sequence[str]) -> str:
    """`Part A` alone says little, so the answers' names follow it."""
    first = question.cells[0]
    own = title_in(first.blank or "") if _is_text(first) else ""
    if own and names and re.fullmatch(f"(?i){_NUMBERED}", own):
        return f"{own} ({', '.join(names[:3])})"
    return own or ", ".join(names[:3])


def opening_words(question: Question) -> str:
    """For lack of a heading: how the text opens, or else the comment that the skeleton does."""
    for cell in question.cells:
        text = _text_of(cell) if _is_text(cell) else ""
        if cell.is_code and cell.role == "answer":
            given = takewhile(cell.whole.split("\n").__contains__, (cell.blank or "").split("\n"))
            text = title_of_test("\n".join(given))
        if words := _plain(_WORTH.sub("", text.partition("\n")[0]), 70).strip(" :.-*#"):
            return words
    return ""


def statement(question: Question) -> list[tuple[Cell, str]]:
    """The text down to the last answer. What follows is about trying that answer out."""
    return _texts_above(question, (question.answer_cells or question.cells)[-1])


def prompt(question: Question, written: Written) -> str:
    """The text just above a written answer, without its heading."""
    texts = _texts_above(question, written.cells[0])
    text = re.sub(r"(?m)^#+ .*$|<!--.*?-->|!\[[^\]]*\]\([^)]*\)", "", texts[-1][1] if texts else "")
    return _plain(text, 600)


def _texts_above(question: Question, last: Cell) -> list[tuple[Cell, str]]:
    cells = question.cells[: question.cells.index(last) + 1]
    return [(cell, _text_of(cell)) for cell in cells if _is_text(cell)]


def summary(starter: str) -> str:
    """The first paragraph of a skeleton's docstring."""
    match (parsed(starter) or ast.Module([], [])).body:
        case [ast.FunctionDef() | ast.ClassDef() as node]:
            return _shortened(re.split(r"\n\s*\n", ast.get_docstring(node) or "")[0], 200)
    return ""


def title_of_test(source: str, may_quote: bool = True) -> str:
    """The docstring or comment that a test opens with, or else, if it may, its only line."""
    tree = parsed(as_python(source)) or ast.Module([], [])
    if said := ast.get_docstring(tree):
        return _shortened(re.split(r"\n\s*\n", said)[0], 120)
    for line in source.strip().split("\n"):
        if line.strip() and not line.lstrip().startswith("#"):
            break
        if re.search(r"\w", line) and not _DIRECTIVE.match(line):
            return _shortened(line.strip("# \t"), 120)
    match tree.body:
        case [ast.Assert(test=value)] | [ast.Expr(value=value)] if may_quote:
            return line if len(line := ast.unparse(value)) <= 70 else ""
    return ""


def without_directives(source: str, tool: str) -> str:
    """Code without the comments that only the import reads. With a tool, points are not such."""
    points = r"|points?\s*: *\S+[ \t]*" * (tool == "plain")
    return re.sub(rf"(?im)^[ \t]*#+ *(?:forbidden\s*:.*{points})$\n?", "", source)


def _plain(markdown: str, width: int = 120) -> str:
    text = re.sub(r"!?\[([^\]]*)\]\([^)]*\)", r"\1", markdown)
    text = re.sub(r"(?<![\w)])\*\*(?=\S)(.+?)\*\*", r"\1", text)
    return _shortened(re.sub(rf"</?(?:{_TAGS})\b[^<>]*>|`", "", text), width)


def _shortened(text: str, width: int) -> str:
    return textwrap.shorten(text, width, placeholder="…")
