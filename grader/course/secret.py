"""The secret that seeds the hidden cases."""

from __future__ import annotations

import os
import secrets
from functools import cache

from grader.course.private import private_folder, stored_secret

VARIABLE = "GRADER_SECRET"
# It stands in the bundled course.json, where anyone can read it.
PLACEHOLDER = "replace this, or set GRADER_SECRET"


def given_secret() -> str:
    return os.environ.get(VARIABLE, "")


def secret_for(in_course: str) -> str:
    """Returns GRADER_SECRET if it is set, else the course's secret, else this user's own."""
    return given_secret() or ("" if in_course == PLACEHOLDER else in_course) or _own_secret()


def _own_secret() -> str:
    from platformdirs import user_config_path

    try:
        return stored_secret(private_folder(user_config_path("search-grader", False)) / "secret")
    except OSError:
        # A container may have no home. Runs, services and bundles keep the one that they are given.
        return _temporary_secret()


@cache
def _temporary_secret() -> str:
    return secrets.token_urlsafe(32)
