"""This package's few texts, which were translated when the handout was built."""

from __future__ import annotations

import json
from pathlib import Path

HERE = Path(__file__).resolve().parent


def text(key: str, **values: object) -> str:
    template: str = json.loads((HERE / "texts.json").read_bytes())[key]
    return template.format(**values)
