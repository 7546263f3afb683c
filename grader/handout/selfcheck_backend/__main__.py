"""Read one request from standard input, and write its reply to standard output."""

from __future__ import annotations

import json
import sys
from contextlib import redirect_stdout

import msgspec

from grader.handout.selfcheck_backend.actions import answer
from grader.handout.selfcheck_backend.records import Request

if __name__ == "__main__":
    request = msgspec.convert(json.load(sys.stdin), Request)
    with redirect_stdout(sys.stderr):
        reply = answer(request)
    json.dump(msgspec.to_builtins(reply), sys.stdout)
