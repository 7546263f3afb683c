"""python -m selfcheck [check | show | hand-in] [EXERCISE ...] [--file FILE]
python -m selfcheck practice [TOPIC ...] [--list]"""

from __future__ import annotations

import argparse
import io
import os
import sys
from itertools import takewhile

from .process import ask, converse
from .texts import say, text

ACTIONS = {"check": "check", "show": "show", "hand-in": "hand-in", "hand_in": "hand-in"}


def main() -> int:
    # Git Bash and editors read a pipe as UTF-8, but Python writes it in Windows's code page.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="replace")
    try:
        # cmd and zsh pass on the comment of a line that was pasted whole.
        return obey(list(takewhile(lambda word: word != "#", sys.argv[1:])))
    except KeyboardInterrupt:
        say(text("stopped"))
        return 130
    except BrokenPipeError:  # its reader, such as `head`, has seen enough
        return 1


def obey(arguments: list[str]) -> int:
    if arguments[:1] in (["practice"], ["practise"]):
        return practice(arguments[1:])
    if arguments[:1] == ["watch"]:
        say(text("watch_in_code"))
        return 1
    parser = argparse.ArgumentParser(
        usage=__doc__,
        description=text("usage"),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("words", nargs="*", help=argparse.SUPPRESS)
    parser.add_argument("--file", help=text("file_option"))
    options = parser.parse_intermixed_args(arguments)
    words, file = options.words, options.file
    action = ACTIONS[words.pop(0)] if words and words[0] in ACTIONS else "check"
    if words and not file and words[-1].lower().endswith((".py", ".ipynb", ".zip")):
        file = words.pop()
    reply = ask(action, exercises=words, file=file, writes_page=True)
    say(reply["text"])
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
