"""What well-known functions do, by name. Any other call is assumed to change what it is given."""

from __future__ import annotations

import re
from collections.abc import Sequence


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


HARMLESS = _words(
    """
    print pprint display repr str format len sum min max abs round int float bool range sorted
    reversed enumerate zip list tuple set frozenset dict any all isinstance type id hash help
    keys values items get copy deepcopy index count join split strip startswith endswith
    sleep time perf_counter input exit quit _exit
    show plot scatter bar barh hist imshow semilogy loglog annotate legend xticks yticks savefig
    """
)
# These change their receiver and only keep their arguments.
MUTATORS = _words(
    """
    append appendleft extend insert add update setdefault remove discard pop popleft clear sort
    reverse put
    """
)
READS_FILES = _words("open read_text read_bytes load loadtxt genfromtxt read_csv listdir glob")
WRITES_FILES = _words("write_text write_bytes save savez savetxt dump to_csv mkdir makedirs")
# Called on a library, these change how the whole process behaves.
SETTING = re.compile(
    r"seed|set\w+|chdir|putenv|\w*filterwarnings|simplefilter|stack_size|(dis|en)able|register\w*"
)
# Nothing that an answer returns depends on these libraries' settings.
DISPLAY_LIBRARIES = _words("matplotlib pylab seaborn plotly IPython ipywidgets google")
# Leaving out a statement that calls one of these is worth a note.
REMARKABLE = _words("input exit quit _exit show sleep breakpoint") | READS_FILES


def writes(arguments: Sequence[object]) -> bool:
    """Whether `open`, given these constants, may write."""
    return any(
        isinstance(a, str) and re.fullmatch(r"[bt]?([wax]|rb?\+)[bt+]*", a) for a in arguments
    )


def may_bind_any_name(function: str, argument_count: int) -> bool:
    return function in ("exec", "globals") or (function == "vars" and not argument_count)
