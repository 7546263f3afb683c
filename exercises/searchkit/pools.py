"""The pools that personal questions are picked from."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path
from typing import Any


@cache
def pool_beside(module_file: str, name: str) -> list[Any]:
    """The list in the JSON file `name`, which is read when it is first needed."""
    return list(json.loads(Path(module_file).with_name(name).read_bytes()))
