"""What Python on WebAssembly lacks and the grader's own has, as errors and as code show it."""

from __future__ import annotations

import ast
import os
import re
import sys
import warnings
from collections.abc import Container
from contextlib import suppress
from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

from grader.checking.faults import CHECK_CANNOT_RUN
from grader.checking.newer_python import Version
from grader.sandbox.records import LONG_CHAIN, Fault
from grader.submission.effects import Scope
from grader.submission.lexing import masked
from grader.submission.newer_syntax import tree_of

THREADS, LARGE_SIZES, TIME_ZONES = "threads", "64-bit sizes", "time zones"
LONG_CHAINS = "very long chains of objects"
# For a check that cannot run there, whatever the answer.
NATIVE_PYTHON = "native Python"


class _Lack(NamedTuple):
    """It shows as this `error`, on a `line` like this. `code` is text that may run into it.

    From version `until` on, the grader's own Python lacks it too.
    """

    what: str
    error: str
    code: str = ""
    line: str = ""
    until: Version = (4, 0)


_LARGE = r"(sys\.maxsize|(\*\*|<<) ?\d\d|\de\d\d|[\d_]{10})"
_LACKS = (
    _Lack(
        THREADS,
        "can't start new thread|setting stack size not supported",
        r"\b(Thread|ThreadPool\w*|threading\b.*\bTimer|to_thread|run_in_executor|start_new_thread)\b",
    ),
    _Lack(TIME_ZONES, "No time zone found|No module named 'tzdata'", r"\bZoneInfo\("),
    _Lack(
        LARGE_SIZES,
        "too large to convert to C|into an index-sized integer|integer is (greater|less) than m"
        r"|unsigned (int|long) is greater|'[lLnNP]' format requires|result has too many items"
        r"|for islice\(\) must",
        rf"\b((maxlen|maxsize) ?= ?{_LARGE}|(range|islice|deque)\(.*{_LARGE})",
    ),
    _Lack("lzma", r"\(missing\) lzma module|lzma module is not available"),
    _Lack("os.pipe", "'os' has no attribute 'pipe'", line=r"pipe\("),
    _Lack("a system call", r"\] (Not supported|Function not implemented)|not available on this"),
    # What Python has dropped or changed by 3.14, where the error does not name it.
    _Lack("random.sample of a set", "Population must be a sequence", until=(3, 11)),
    _Lack("random.seed of any object", "The only supported seed types", until=(3, 11)),
    _Lack("random.shuffle(x, random)", r"shuffle\(\) (takes|got)", until=(3, 11)),
    _Lack("re flags inside a pattern", "global flags not at the start", until=(3, 11)),
    _Lack("open(…, 'U')", "invalid mode: '.?U", until=(3, 11)),
    _Lack("asyncio.wait on coroutines", "Passing coroutines is forbidden", until=(3, 11)),
    _Lack(
        "random.randrange of a float",
        "'float' object cannot be interpreted as an integer",
        line=r"\brand(range|int)\(",
        until=(3, 12),
    ),
    _Lack(
        "unittest's old names",
        r"attribute '(assert(Not)?(Almost)?Equals|assert_|assert\w+Regexp\w*|fail(If|Unless)\w*)'",
        until=(3, 12),
    ),
    _Lack("configparser.readfp", "no attribute 'readfp'", until=(3, 12)),
    _Lack("ast.Num", "'Constant' object has no attribute '[ns]'", until=(3, 14)),
    _Lack("copies of itertools objects", r"cannot pickle 'itertools\.", until=(3, 14)),
    _Lack("bool(NotImplemented)", "NotImplemented should not be used in a", until=(3, 14)),
    _Lack(
        "asyncio.get_event_loop",
        "There is no current event loop",
        r"\bget_event_loop\(",
        until=(3, 14),
    ),
)
# For an import whose error is swallowed. One that is seen names its module, whichever it is.
_MODULES = frozenset(
    "bz2 ctypes curses fcntl grp lzma mmap pwd readline ssl termios tkinter turtle "  # noqa: SIM905
    "aifc asynchat asyncore audioop cgi cgitb chunk crypt distutils imghdr imp lib2to3 mailcap "
    "nntplib pipes smtpd sndhdr sunau telnetlib uu xdrlib".split()
)
# No confined level lets student code start a process, or call on Windows.
_REFUSED_ANYWHERE = re.compile(
    r"_?(multiprocessing|posixsubprocess|posixshmem|winapi|winreg|winsound|msvcrt)"
    r"|os\.(\w*fork\w*|system|popen|exec\w+|\w*spawn\w*|kill\w*|wait\w*|startfile|pipe|W[A-Z]+)"
)
# The grader imports one of these to see whether it has a name. Others may act when imported.
_SAFE_TO_IMPORT = re.compile(
    r"ast|asyncio|collections\.abc|configparser|gettext|hashlib|importlib(\.\w+)?|inspect|locale"
    r"|os|pkgutil|re|select|signal|sqlite3|sys|sysconfig|_?thread(ing)?|time|typing|unittest"
)
_NO_MODULE = re.compile(r"No module named '([\w.]+)'")
_NO_MEMBER = re.compile(
    r"module '(?P<module>[\w.]+)' has no attribute '(?P<name>\w+)'"
    r"|cannot import name '(?P<imported>\w+)' from '(?P<source>[\w.]+)'"
)


def lack_in(fault: Fault, packages: Container[str]) -> str:
    """What this error shows to be lacking, if anything. `packages` are the libraries that are."""
    line = fault.frames[-1].source if fault.frames else ""
    raising = rf"\braise\b.*\b{re.escape(fault.type_name)}\b"
    if fault.kind != "exception" or fault.type_name == "AssertionError" or re.search(raising, line):
        return ""  # code can raise any error that it likes
    if fault in (CHECK_CANNOT_RUN, LONG_CHAIN):
        return LONG_CHAINS if fault == LONG_CHAIN else NATIVE_PYTHON
    for lack in _LACKS:
        is_shown = re.search(lack.error, fault.text) and re.search(lack.line, line)
        if is_shown and sys.version_info < lack.until:
            return lack.what
    if found := _NO_MODULE.search(fault.text):
        package = found[1].partition(".")[0]
        if package in packages:
            return package
        return found[1].lstrip("_") if _is_standard(found[1]) else ""
    if found := _NO_MEMBER.search(fault.text):
        module, name = found["module"] or found["source"], found["name"] or found["imported"]
        return f"{module}.{name}" if _has_member(module, name) else ""
    return ""


def lack_named_in(source: str, imported: set[str], packages: Container[str]) -> str:
    """What this code would lack if all of it ran, as far as its text shows."""
    for module in sorted(imported.union(re.findall(r"find_spec\(.(\w+)", source))):
        if module in packages or module in _MODULES & sys.stdlib_module_names:
            return module
    code = masked(source)
    for lack in _LACKS:
        if lack.code and sys.version_info < lack.until and re.search(lack.code, code):
            return lack.what
    return ""


def silent_lack_in(source: str, ran_out_of_time: bool) -> str:
    """What may give this code another result without any error."""
    if "hash" in source and _takes_a_hash(parsed(source)):
        return LARGE_SIZES  # as keys, hashes of 32 bits collide
    source = masked(source)
    if ran_out_of_time and re.search(r"\b(alarm|setitimer)\(", source):
        return "signal.alarm"  # it can be set, but never goes off
    reads_back = re.search(r"(?s)\bexec\(.*\b(locals\(\)|eval\()", source)
    is_affected = reads_back and source.startswith("def ") and sys.version_info < (3, 13)
    return "locals() after exec" if is_affected else ""


def _takes_a_hash(tree: ast.Module) -> bool:
    """In a `__hash__` method, a collision does no harm."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name == "__hash__":
            node.body = []
    scope = Scope(tree.body)
    return "hash" in scope.now.reads | scope.later.reads or "__hash__" in scope.attributes


def parsed(source: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return tree_of(source)


def _is_standard(module: str) -> bool:
    *parents, last = parts = module.split(".")
    if parts[0] not in sys.stdlib_module_names or _REFUSED_ANYWHERE.fullmatch(parts[0]):
        return False
    folder = str(Path(os.__file__).parent.joinpath(*parents))
    return not parents or module in sys.modules or bool(PathFinder.find_spec(last, [folder]))


def _has_member(module: str, name: str) -> bool:
    if _SAFE_TO_IMPORT.fullmatch(module) and not _REFUSED_ANYWHERE.fullmatch(f"{module}.{name}"):
        with suppress(ImportError):
            names = vars(import_module(module))
            # Python keeps a name that is on its way out behind `__getattr__`.
            return name in names or name in names.get("_deprecated_globals", ())
    return False
