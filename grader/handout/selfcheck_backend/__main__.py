"""Read one request from standard input, and write its reply to standard output.

A request that is given as an argument leaves both streams to a dialogue with the student.
"""

from __future__ import annotations

import json
import sys
from contextlib import redirect_stdout, suppress

import msgspec

from grader.handout.selfcheck_backend.actions import answer
from grader.handout.selfcheck_backend.records import Request

if __name__ == "__main__":
    if sys.argv[1:]:
        reply = answer(msgspec.json.decode(sys.argv[1], type=Request))
        if reply.text:
            with suppress(BrokenPipeError):  # its reader, such as `head`, has seen enough
                print(reply.text)
        sys.exit(not reply.ok)
    request = msgspec.convert(json.load(sys.stdin), Request)
    with redirect_stdout(sys.stderr):
        reply = answer(request)
    json.dump(msgspec.to_builtins(reply), sys.stdout)
