"""The file of a form or of an API call."""

from __future__ import annotations

import hashlib
from pathlib import PureWindowsPath

from flask import abort, request

from grader.i18n import translator
from grader.report.text import one_line
from grader.service.limits import NotAccepted
from grader.service.web.current import service

_ = translator(__file__)
MEGABYTE = 1024 * 1024
LONGEST_NAME = 150


def uploaded_file() -> tuple[str, bytes]:
    """Its name, without any folder, and its content. The grader judges what it holds."""
    files = [each for each in request.files.getlist("file") if each.filename]
    if len(files) != 1:
        raise NotAccepted(_("Choose one file. To hand in several, put them in a zip."), 400)
    content = files[0].read()
    if len(content) > service().settings.upload_mb * MEGABYTE:
        abort(413)
    if not content:
        raise NotAccepted(_("This file is empty. Save your work, then choose it again."), 400)
    name = one_line(PureWindowsPath(files[0].filename or "").name)[-LONGEST_NAME:]
    return name or "submission", content


def fingerprint(*parts: str | bytes) -> str:
    encoded = (each.encode(errors="replace") if isinstance(each, str) else each for each in parts)
    return hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in encoded)).hexdigest()
