"""A zip that is planned before it is written, so that its remarks can be had without its files."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import BinaryIO

from grader.lms.exports.filling import Export
from grader.zips import write_zip


@dataclass
class Archive:
    """`files` holds the way to make each file, by its path: only one is ever in memory."""

    export: Export = field(default_factory=Export)
    files: dict[str, Callable[[], bytes]] = field(default_factory=dict)

    def write(self, stream: BinaryIO) -> None:
        write_zip(stream, ((path, make()) for path, make in self.files.items()))
