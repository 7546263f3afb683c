"""A script that runs snippets as a student would: each alone, after their code, beside searchlab.

It reads a JSON list of [code, snippets]. For each snippet it writes null if it ran to its end, or
else the exception: [its type, the code that raised it, its text].
"""

import contextlib
import io
import json
import random
import signal
import sys
import traceback
from functools import cache
from pathlib import Path

# Far more than any snippet needs. It only keeps an endless one from hanging the tests.
CPU_SECONDS = 20


class Endless(BaseException):
    pass


def give_up(*_signal):
    raise Endless


@cache
def compiled(snippet):
    return compile(snippet, "snippet", "exec")


def paste(code, snippet):
    names = {"__name__": "__main__"}
    random.seed(0)
    exec(code, names)
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    try:
        exec(compiled(snippet), names)
    except (Exception, Endless) as error:
        return type(error).__name__, raiser_of(error), str(error)[:200]
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return None


def raiser_of(error):
    """What the standard library raises is put down to its caller, as is a missing attribute."""
    raiser = "snippet"
    for frame, _line in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename in ("snippet", "student"):
            raiser = frame.f_code.co_filename
        elif frame.f_code.co_name == "__getattr__":
            break
        elif frame.f_globals.get("__name__", "").startswith("searchlab"):
            raiser = "searchlab"
    return raiser


if __name__ == "__main__":
    sys.path.insert(0, str(Path.cwd()))
    signal.signal(signal.SIGVTALRM, give_up)
    jobs = [(compile(code, "student", "exec"), each) for code, each in json.load(sys.stdin)]
    with contextlib.redirect_stdout(io.StringIO()):
        errors = [[paste(code, snippet) for snippet in snippets] for code, snippets in jobs]
    json.dump(errors, sys.stdout)
