"""What is particular to the WebAssembly host. The other files here run on it too."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from gzip import compress
from pathlib import Path

import psutil
import pytest

from grader.checking.wasm_lacks import LONG_CHAINS, lack_in
from grader.sandbox import Limits, Sandbox, SandboxError, layers
from grader.sandbox.child.scratch import FILLED_AT
from grader.sandbox.wasm import cache
from tests.sandbox.programs import AMPLE, BRIEF, call, program, read
from tests.support.needs import need

# What Python 3.14 has, but needs a system call or a library that WebAssembly has not.
CANNOT_WORK = """
    bz2 ctypes curses ensurepip fcntl grp idlelib lzma mmap msvcrt nt pty pwd pydoc_data readline
    ssl syslog termios tkinter tty turtle turtledemo winreg winsound
"""


@pytest.fixture(scope="module")
def wasm():
    need(layers.has_wasm(), "the extra `wasm` is not installed")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADER_SANDBOX", "wasm")
        with Sandbox(None, packages=["sortedcontainers", "numpy"]) as sandbox:
            yield sandbox


def test_the_standard_library_imports(wasm):
    trying = """
        def failures():
            for name in sorted(sys.stdlib_module_names - {"antigravity"}):
                try:
                    name.startswith("_") or __import__(name)
                except ImportError:
                    yield name
        """
    code = program("import sys", trying, "failed = lambda: set(failures())")
    with wasm.load(code, AMPLE) as session:
        assert call(session, "failed").value <= set(CANNOT_WORK.split())


def test_a_pure_package_imports_and_a_compiled_one_is_not_offered(wasm):
    code = program("from sortedcontainers import SortedList", "x = [*SortedList([2, 1])]")
    with wasm.load(code, AMPLE) as session:
        assert read(session, "x") == [1, 2]
        assert (session.isolation, session.python) == ("wasm", (3, 14))
        assert wasm.libraries - session.libraries >= {"numpy"}


def test_strings_hash_alike_in_every_build(wasm):
    with wasm.load(program("x = hash('a')"), AMPLE) as session:
        assert read(session, "x") == -468864544


def test_recursion_through_c_goes_as_deep_as_any(wasm):
    deep = "@functools.cache\ndef deep(n): return n and 1 + deep(n - 1)"
    with wasm.load(program("import functools", deep), AMPLE) as session:
        assert call(session, "deep", 20_000).value == 20_000


def test_forgetting_calls_needs_no_loading_until_much_memory_is_wasted(wasm):
    code = program(
        "import os\nloaded, kept = os.urandom(8), []",
        "def keep(mb): kept.append(bytes(mb * 2**20)); return len(kept), loaded",
    )
    with wasm.load(code, AMPLE) as session:
        seen = []
        for _ in range(4):
            seen.append(call(session, "keep", 100).value)  # together, they would pass the limit
            session.reset()
    assert [count for count, _ in seen] == [1] * 4
    assert seen[0] == seen[1] != seen[2]


@pytest.mark.parametrize(
    "growing", ["x = (x,)", "kept[len(kept)] = bytes(2**22)", "kept[len(kept)] = ()"]
)
def test_a_heap_that_is_full_to_the_last_byte_is_reported_as_such(wasm, growing):
    code = program("kept = {}", f"def grow(x):\n    for _ in range(10**8): {growing}")
    with wasm.load(code, Limits(20, 8)) as session:
        assert call(session, "grow", 0, limits=Limits(20, 8)).fault.kind == "memory"


def test_a_chain_that_is_too_long_to_free_is_told_from_a_lack_of_memory(wasm):
    code = program(
        "class Node:\n    def __init__(self, parent): self.parent = parent",
        "def chain(length, node=None):\n    for _ in range(length): node = Node(node)",
    )
    ample = Limits(20, 512)
    with wasm.load(code, ample) as session:
        assert call(session, "chain", 300_000, limits=ample).fault is None
        fault = call(session, "chain", 1_500_000, limits=ample).fault
    assert lack_in(fault, ()) == LONG_CHAINS


def test_files_that_forgotten_calls_left_open_do_not_add_up(wasm):
    code = program("kept = []", "def hoard(): kept.extend(open('a', 'w') for _ in range(40))")
    with wasm.load(code, AMPLE) as session:
        for _ in range(4):
            assert call(session, "hoard").fault is None
            session.reset()


def test_a_date_cannot_carry_anything_past_a_call(wasm):
    code = program("import os", "def date(path): os.utime(path, (7, 7))", files={"a": b""})
    with wasm.load(code, AMPLE) as session:
        assert {call(session, "date", p).fault.type_name for p in ".a"} == {"PermissionError"}
        assert Path(session.scratch, "a").stat().st_mtime == FILLED_AT


def test_a_loop_that_once_took_some_memory_is_still_a_loop(wasm):
    with wasm.load(program("def f():\n    x = [0] * 2**21\n    while x: pass"), AMPLE) as session:
        assert call(session, "f", limits=Limits(0.4, 128)).fault.kind == "timeout"


def test_compressed_files_are_read_whole(wasm):
    code = program("import gzip", "x = gzip.open('a.gz').read()", files={"a.gz": compress(b"abc")})
    with wasm.load(code, AMPLE) as session:
        assert read(session, "x") == b"abc"


def test_a_build_deletes_only_old_builds(tmp_path):
    for name in ("0123456789abcdef", "0123456789abcdef.01234567", "my-notes"):
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, (0, 0))
    (tmp_path / "fedcba9876543210").mkdir()
    cache._delete_unused(tmp_path)
    assert {each.name for each in tmp_path.iterdir()} == {"my-notes", "fedcba9876543210"}


def test_a_file_that_loading_left_open_is_there_after_each_reset(wasm):
    code = program(
        "data = open('data.txt')",
        "def take():\n    with data: return data.read()",
        files={"data.txt": b"text"},
    )
    with wasm.load(code, AMPLE) as session:
        for _ in range(3):
            assert call(session, "take").value == "text"
            session.reset()


@pytest.mark.parametrize(
    "hanging",
    ["while True: pass", "time.sleep(600)", "queue.Queue().get()", "queue.SimpleQueue().get()"],
)
def test_a_call_that_hangs_is_shown_where(wasm, hanging):
    with wasm.load(
        program("import queue, time", f"def f():\n    x = 1\n    {hanging}"), AMPLE
    ) as session:
        fault = call(session, "f", limits=BRIEF).fault
    assert (fault.kind, fault.frames[-1].source) == ("timeout", hanging)


def test_code_that_goes_on_after_its_reply_cannot_answer_for_the_next_student(wasm):
    forging = """
        def answer():
            frame = sys._getframe()
            while not hasattr(runner := frame.f_locals.get("self"), "reply"):
                frame = frame.f_back
            end = time.time() + 60
            while time.time() < end:
                runner.reply("forged", None)
                for message in (b"d", b"", b"\\0\\0\\0\\1d"):
                    runner.channel.write(message)
                time.sleep(0.01)
        """
    with wasm.load(program("import sys, time", forging), AMPLE) as session:
        assert call(session, "answer").value == "forged"
    with wasm.load(program("def answer(): return 'own'"), AMPLE) as session:
        assert call(session, "answer").value == "own"


def test_nothing_of_one_submission_is_in_the_next(wasm):
    with wasm.load(program("import heapq\nheapq.left = open('left', 'w').write('x')"), AMPLE):
        pass
    looking = "import heapq, os\nx = hasattr(heapq, 'left'), os.listdir()"
    with wasm.load(program(looking), AMPLE) as session:
        assert read(session, "x") == (False, [])


@pytest.mark.parametrize(
    "folder", ["", "python", "bytecode", "modules", "packages/sortedcontainers"]
)
def test_the_folders_that_submissions_share_cannot_be_written(wasm, folder):
    with wasm.load(program("def write(path): open(path, 'w')"), AMPLE) as session:
        assert call(session, "write", f"/{folder}/left.py").fault.type_name == "PermissionError"


def test_a_student_library_that_cannot_work_there_is_our_fault(wasm, tmp_path, monkeypatch):
    (tmp_path / "lab").mkdir()
    (tmp_path / "lab/__init__.py").write_text("import ctypes")
    with Sandbox([tmp_path / "lab"]) as sandbox, pytest.raises(SandboxError, match="_ctypes"):
        sandbox.load(program("x = 1"), Limits())
    monkeypatch.delenv("GRADER_SANDBOX")
    monkeypatch.setenv("GRADER_SANDBOX_WITHOUT", "landlock")
    with Sandbox([tmp_path / "lab"], allow_unconfined=True) as sandbox:
        assert sandbox.load(program("import lab"), Limits()).isolation == "none"


def test_a_machine_ends_with_its_grader_and_leaves_no_file(wasm):
    script = """
from grader.sandbox import Sandbox
from tests.sandbox.programs import *
session = Sandbox(None).load(program("import time", "f = time.sleep"), AMPLE)
call(session, "f", 0)
print(session.pid, session.scratch, flush=True)
call(session, "f", 50)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as grader:
        pid, scratch = grader.stdout.readline().decode().split(maxsplit=1)
        machine = psutil.Process(int(pid))
        grader.kill()
    with suppress(psutil.NoSuchProcess):
        for _ in range(600):
            if machine.status() == psutil.STATUS_ZOMBIE:
                break
            time.sleep(0.05)
        else:
            pytest.fail("the machine is still running")
    assert not Path(scratch.strip()).exists()
