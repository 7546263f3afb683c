"""The page's one style sheet and one script, and the policy that lets nothing else run or load."""

from __future__ import annotations

import base64
import hashlib
import re
from functools import cache
from pathlib import Path

from grader.report.svg import IN_THE_DARK

_ASSETS = Path(__file__).parent / "assets"
_SHEETS = ("base.css", "report.css", "evidence.css", "replay.css")
_SCOPE = ".grader-report"
_COMMENT = re.compile(r"(?s)/\*.*?\*/")


@cache
def stylesheet() -> str:
    """Rules that reach only an element of class `grader-report` and what it holds.

    In the source files every selector begins with `&`, which stands for that element.
    """
    source = "".join((_ASSETS / name).read_text("utf-8") for name in _SHEETS)
    source += "@media screen and (prefers-color-scheme: dark) {"
    for light, dark in IN_THE_DARK.items():
        source += "".join(
            f'& :where([{paint}="{light}"]) {{{paint}: {dark}}}' for paint in ("fill", "stroke")
        )
    source = _COMMENT.sub("", source + "}")
    return re.sub(r"\s*([{};,])\s*", r"\1", source).replace("&", _SCOPE).strip()


def page_styles(path: Path, within: str = "") -> str:
    """A page's own rules, in which `&` stands for the report's element followed by `within`."""
    return _COMMENT.sub("", path.read_text("utf-8")).replace("&", _SCOPE + within)


@cache
def script() -> str:
    return (_ASSETS / "report.js").read_text("utf-8")


@cache
def content_security_policy() -> str:
    """The policy in the page's own meta tag, for a server to send as a header too."""
    return policy_for(stylesheet(), script(), forms_to="none")


def policy_for(css: str, javascript: str, *, forms_to: str) -> str:
    return (
        f"default-src 'none'; style-src '{_digest(css)}'; script-src '{_digest(javascript)}'; "
        f"img-src data:; base-uri 'none'; form-action '{forms_to}'"
    )


def _digest(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
