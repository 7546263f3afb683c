"""Start another Python that runs this copy of the grader."""

from __future__ import annotations

import sys
from pathlib import Path

# The current folder leaves the path first: a submission lying there must not pose as a module.
# A clone that `python -m grader` runs in comes before any copy that is installed.
_PREAMBLE = """\
import sys
sys.path[:] = filter(None, sys.path)
if {root!a} not in sys.path:
    sys.path.insert(0, {root!a})
"""


def python_running(code: str) -> list[str]:
    """The command line. Arguments that are added to it arrive as `sys.argv[1:]`."""
    return [sys.executable, "-c", _PREAMBLE.format(root=str(Path(__file__).parents[1])) + code]
