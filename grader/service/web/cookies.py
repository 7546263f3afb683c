"""Cookies that survive inside another site's frame, where the browser allows any."""

from __future__ import annotations

from flask import request
from werkzeug import Response

from grader.service.web.current import service


def keep(response: Response, name: str, value: str, path: str, seconds: int) -> None:
    response.set_cookie(
        name,
        value,
        seconds,
        path=path,
        secure=True,
        httponly=True,
        samesite="None",
        partitioned=True,
    )
    if _on_plain_http():
        # Some clients drop a secure cookie even on loopback.
        response.set_cookie(f"{name}-http", value, seconds, path=path, httponly=True)


def kept(name: str) -> str:
    fallback = request.cookies.get(f"{name}-http", "") if _on_plain_http() else ""
    return request.cookies.get(name, fallback)


def _on_plain_http() -> bool:
    return service().settings.url.startswith("http:")
