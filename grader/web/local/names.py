"""The name that a browser's marker gave, for its later windows and the command's later starts."""

from __future__ import annotations

import secrets

from flask import after_this_request, request
from werkzeug import Response

from grader.classroom.gradebook import ClassBook

# Every server on this machine gets it, so it holds no name and opens nothing.
COOKIE = "grader-browser"
KEPT_SECONDS = 180 * 24 * 3600
_SETTING = "markers' names"


def recall(book: ClassBook, default: str) -> str:
    """A name lasts while the command's own is the same, so that a new `--by` is heeded."""
    return _kept(book).get(f"{request.cookies.get(COOKIE)} {default}", default)


def remember(book: ClassBook, default: str, name: str) -> None:
    browser = request.cookies.get(COOKIE) or secrets.token_urlsafe(16)
    with book.database.transaction():
        book.settings.remember(_SETTING, _kept(book) | {f"{browser} {default}": name})

    @after_this_request
    def label(response: Response) -> Response:
        response.set_cookie(COOKIE, browser, max_age=KEPT_SECONDS, httponly=True, samesite="Lax")
        return response


def _kept(book: ClassBook) -> dict[str, str]:
    return book.settings.recall(_SETTING, dict[str, str]) or {}
