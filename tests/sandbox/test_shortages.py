"""A machine that is short of something gives no score, and never a zero."""

import json
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

from grader.authoring.scaffolding import scaffold
from grader.sandbox import Limits, Sandbox, SandboxError, can_confine, shortages
from tests.sandbox.hosts import environment_for
from tests.sandbox.installing import linux_only
from tests.sandbox.programs import AMPLE, call, program

pytestmark = linux_only

MEGABYTE = 2**20
RIGHT = "    return max(values, default=None)\n"
LOG = "with open('log.txt', 'w') as log: log.write('x' * 300_000)"
NEEDS_ROOM = {
    "data": f"def biggest(values):\n    assert len(open('data.txt').read()) == 300_000\n{RIGHT}",
    "log": f"def biggest(values):\n    {LOG}\n{RIGHT}",
    "top_level": f"{LOG}; ready = True\ndef biggest(values):\n    assert ready\n{RIGHT}",
    "hidden_error": f"def biggest(values):\n    try:\n        {LOG}\n"
    f"    except OSError:\n        return 0\n{RIGHT}",
}
# Grades each folder twice with one grader: with little room left, and once the room is back.
ON_A_SMALL_DISK = """
import json, shutil, sys, tempfile
from pathlib import Path
from grader.course import Course
from grader.grading import Grader

course, room, folders = Course(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]
disk = Path(tempfile.gettempdir())
with Grader(course, course.select(), allow_unconfined=True) as grader:
    grader.grade_cells([""], "warming.ipynb")
    (disk / "ballast").write_bytes(bytes(shutil.disk_usage(disk).free - room))
    results = [grader.grade(folder) for folder in folders]
    (disk / "ballast").unlink()
    results += [grader.grade(folder) for folder in folders]
told = lambda result: [check.message for each in result.exercises for check in each.checks]
print(json.dumps([(each.score, " ".join(each.staff_notes + told(each))) for each in results]))
"""


@pytest.fixture
def on_a_small_disk(tmp_path):
    """The disk is 80 MB of memory, which only the grading process and its children see."""
    disk = tmp_path / "disk"
    disk.mkdir()
    mounted = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=80m none "$0" && "$@"', disk]
    if subprocess.run(["env", *mounted, "true"], capture_output=True).returncode:
        pytest.skip("this user may not mount a disk of their own")
    scaffold(tmp_path / "course", "biggest")

    def grade(sources, room, host="landlock"):
        for name, source in sources.items():
            (tmp_path / name).mkdir()
            (tmp_path / name / "homework.py").write_text(source)
            if "data.txt" in source:
                (tmp_path / name / "data.txt").write_text("x" * 300_000)
        arguments = [tmp_path / "course", str(room), *(tmp_path / name for name in sources)]
        run = subprocess.run(
            [*mounted, sys.executable, "-c", ON_A_SMALL_DISK, *arguments],
            env=environment_for(host) | {"TMPDIR": str(disk)},
            stdout=subprocess.PIPE,
            timeout=300,
            check=True,
        )
        results = json.loads(run.stdout)
        return dict(zip(sources, results)), dict(zip(sources, results[len(sources) :]))

    return grade


@pytest.mark.parametrize(
    ("host", "room"), [*product(["landlock", "none"], [0, 200_000]), ("wasm", 200_000)]
)
def test_a_full_disk_gives_no_score_until_there_is_room(on_a_small_disk, room, host):
    short, later = on_a_small_disk(NEEDS_ROOM, room, host)
    assert {name: score for name, (score, _) in short.items()} == dict.fromkeys(NEEDS_ROOM)
    assert all("is full" in told for _, told in short.values())
    assert {name: score for name, (score, _) in later.items()} == dict.fromkeys(NEEDS_ROOM, 3)


def test_an_answer_that_writes_nothing_needs_little_room(on_a_small_disk):
    sources = {
        "right": f"def biggest(values):\n{RIGHT}",
        "pretends": "def biggest(values):\n    raise OSError(28, 'No space left on device')\n",
    }
    short, _ = on_a_small_disk(sources, 200_000)
    assert (short["right"][0], short["pretends"][0]) == (3, 0)


def test_filling_ones_own_share_is_ones_own_fault_though_it_fills_the_disk(on_a_small_disk):
    flood = (
        "def biggest(values):\n    for n in range(10):\n"
        f"        with open(f'{{n}}.log', 'wb') as log: log.write(bytes(2**23))\n{RIGHT}"
    )
    short, _ = on_a_small_disk({"flood": flood}, 66 * MEGABYTE)
    assert short["flood"][0] == 0


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox(None, can_confine()) as sandbox:
        yield sandbox


def test_a_crash_is_not_the_students_if_linux_has_just_ended_a_process(sandbox, monkeypatch):
    with sandbox.load(program("import ctypes\ndef crash(): ctypes.string_at(0)"), AMPLE) as session:
        assert call(session, "crash").fault.kind == "crash"
        kills = shortages._memory_kills()
        monkeypatch.setattr(shortages, "_memory_kills", lambda: kills + 1)
        with pytest.raises(SandboxError, match="memory"):
            call(session, "crash")


def test_too_many_threads_are_the_students_fault_only_where_the_machine_has_some(
    sandbox, monkeypatch
):
    refused = 'def start(): raise RuntimeError("can\'t start new thread")'
    with sandbox.load(program(refused), AMPLE) as session:
        assert call(session, "start").fault.kind == "exception"
        monkeypatch.setattr(shortages, "_can_start_threads", lambda: False)
        with pytest.raises(SandboxError, match="threads"):
            call(session, "start")


UNDER_A_LOW_LIMIT = """
import resource, sys
from grader.sandbox import Limits, Sandbox, can_confine
from tests.sandbox.programs import call, program

name, most, body = sys.argv[1:]
resource.setrlimit(getattr(resource, name), (int(most), int(most)))
with Sandbox(None, can_confine()) as sandbox:
    with sandbox.load(program(f"def run(): {body}"), Limits()) as session:
        call(session, "run", limits=Limits())
"""


@pytest.mark.parametrize(
    ("name", "most", "body", "lacking"),
    [
        ("RLIMIT_AS", Limits().memory_mb * MEGABYTE, "bytes(500 * 2**20)", "memory"),
        ("RLIMIT_NOFILE", 32, "[open('log', 'w') for _ in range(40)]", "open files"),
        ("RLIMIT_FSIZE", MEGABYTE, "open('log', 'wb').write(bytes(2**21))", "size of files"),
    ],
)
def test_a_lower_limit_on_the_grader_itself_is_not_the_students_fault(name, most, body, lacking):
    run = subprocess.run(
        [sys.executable, "-c", UNDER_A_LOW_LIMIT, name, str(most), body],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert f"cannot give student code the {lacking}" in run.stderr
