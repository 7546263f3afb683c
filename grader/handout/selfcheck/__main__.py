"""python -m selfcheck [check | show | hand-in] [EXERCISE ...] [--file FILE]"""

from __future__ import annotations

import argparse
import io
import sys

from .process import ask
from .texts import text

ACTIONS = {"check": "check", "show": "show", "hand-in": "hand-in", "hand_in": "hand-in"}


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows code page has no arrows
    parser = argparse.ArgumentParser(
        usage=__doc__,
        description=text("usage"),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("words", nargs="*", help=argparse.SUPPRESS)
    parser.add_argument("--file", help=text("file_option"))
    options = parser.parse_intermixed_args()
    words, file = options.words, options.file
    action = ACTIONS[words.pop(0)] if words and words[0] in ACTIONS else "check"
    if words and not file and words[-1].endswith((".py", ".ipynb", ".zip")):
        file = words.pop()
    reply = ask(action, exercises=words, file=file, writes_page=True)
    print(reply["text"])
    return 0 if reply["ok"] else 1


if __name__ == "__main__":
    sys.exit(main())
