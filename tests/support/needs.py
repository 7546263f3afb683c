import os

import pytest


def need(condition, reason):
    """Skip where a user's machine lacks something. In CI nothing may be lacking."""
    if not condition:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
