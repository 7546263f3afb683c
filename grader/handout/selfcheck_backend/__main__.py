"""Read one request from a line of standard input, and write its reply to standard output.

If that input ends first, the student has stopped waiting. A request that is given as an argument
leaves both streams to a dialogue with the student.
"""

from __future__ import annotations

import _thread
import io
import json
import os
import signal
import sys
import threading
import time
from contextlib import redirect_stdout, suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.handout.selfcheck_backend.records import Reply


def main() -> int:
    if sys.argv[1:]:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        reply = _answer(sys.argv[1])
        if reply.text:
            with suppress(BrokenPipeError):  # its reader, such as `head`, has seen enough
                print(reply.text)
        return not reply.ok
    request = sys.stdin.readline()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    threading.Thread(target=_interrupt_when_input_ends, daemon=True).start()
    with redirect_stdout(sys.stderr):
        reply = _answer(request)
    json.dump({name: getattr(reply, name) for name in reply.__struct_fields__}, sys.stdout)
    return 0


def _answer(request: str) -> Reply:
    # These take a second, in which the student may press Ctrl+C.
    import msgspec

    from grader.handout.selfcheck_backend.actions import answer
    from grader.handout.selfcheck_backend.records import Request

    return answer(msgspec.convert(json.loads(request), Request))


def _interrupt_when_input_ends() -> None:
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        # Importing NumPy would hang while this thread waited in a read.
        with suppress(OSError):
            while _winapi.PeekNamedPipe(msvcrt.get_osfhandle(0)):
                time.sleep(0.05)
    else:
        os.read(0, 1)
    _thread.interrupt_main()


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
