"""python -m selfcheck [check | show | hand-in] [EXERCISE ...] [--file FILE]
python -m selfcheck practice [TOPIC ...] [--list]"""

from __future__ import annotations

import argparse
import io
import sys

from .process import ask, converse
from .texts import text

ACTIONS = {"check": "check", "show": "show", "hand-in": "hand-in", "hand_in": "hand-in"}


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows code page has no arrows
    if sys.argv[1:2] in (["practice"], ["practise"]):
        return practice(sys.argv[2:])
    if sys.argv[1:2] == ["watch"]:
        print(text("watch_in_code"))
        return 1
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


def practice(arguments: list[str]) -> int:
    """Takes the options of `grader practice`."""
    parser = argparse.ArgumentParser("python -m selfcheck practice")
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=text("topic_option"))
    parser.add_argument("--topic", action="append", default=[], help=argparse.SUPPRESS)
    parser.add_argument("--list", dest="listing", action="store_true", help=text("list_option"))
    parser.add_argument("--count", type=int, default=5, metavar="N", help=text("count_option"))
    parser.add_argument("--seed", help=text("seed_option"))
    parser.add_argument(
        "--ask", action=argparse.BooleanOptionalAction, default=True, help=text("ask_option")
    )
    parser.add_argument("--out", metavar="FILE", help=text("out_option"))
    options = vars(parser.parse_intermixed_args(arguments))
    options["topics"] += options.pop("topic")
    return converse("practice-session", practice=options)


if __name__ == "__main__":
    sys.exit(main())
