"""The course's files in the working folder of student code."""

import pytest

from grader.sandbox import Sandbox, can_confine
from tests.sandbox.programs import AMPLE, program, read

FILES = {
    "città 1.csv": "1,2",
    "maps/town/roads.txt": "a b",
    "helper.py": "from tools.units import KM\ndef far():\n    return 2 * KM\n",
    "tools/units.py": "KM = 1000\n",
    "script.py": "from_script = __name__\n",
    "json.py": "raise SystemExit\n",
}
LOOK = (
    "import os, json, helper",
    "get_ipython().run_line_magic('run', 'script.py')",
    "texts = [open(name).read() for name in ('città 1.csv', 'maps/town/roads.txt')]",
    "seen = texts, helper.far(), from_script, json.dumps(1), os.listdir('maps')",
)
SPOIL = (
    "import os",
    "open('maps/town/roads.txt', 'a').write('!')",
    "with open('città 1.csv', 'r+b') as file:\n    try: import mmap\n"
    "    except ImportError: file.write(b'2')\n    else: mmap.mmap(file.fileno(), 0)[0] += 1",
    "os.mkdir('maps/mine', 0)",
    "texts = [open(name).read() for name in ('città 1.csv', 'maps/town/roads.txt')]",
)


@pytest.fixture
def material(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return {name: tmp_path / name for name in FILES}


def test_each_program_finds_the_files_as_the_course_has_them(host, material):
    with Sandbox(None, can_confine(), [], material=material) as sandbox:
        with sandbox.load(program(*SPOIL), AMPLE) as session:
            assert read(session, "texts") == ["2,2", "a b!"]
        with sandbox.load(program(*LOOK), AMPLE) as session:
            assert session.skipped == []
            assert read(session, "seen") == (["1,2", "a b"], 2000, "__main__", "1", ["town"])
    assert {name: path.read_text() for name, path in material.items()} == FILES
