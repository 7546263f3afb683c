"""An instructor's path on Windows, from Moodle's download to the export."""

import json
import re
from contextlib import contextmanager

import requests

from tests.service.harness import Visitor
from tests.support.classroom import SOURCES, grades_in, read_rows, tiny_course, write_zip

ANSWER = 'why = "Chaque élément → une fois."\n'
# Windows allows neither these folders nor these files. Each is a name, a file and a score.
CLASS = {
    "11": ("Zoé Łęcka 李", "devoir: n°1?.py", 3),
    "12": ("CON", "aux.py", 2),
    "13": ("Sam Sample Jr.", "a*b" + "x" * 250 + ".py", 1),
}
# It reads its own source in Python's default encoding, as a check may read a data file.
READS_A_FILE = "    assert chr(233) in open(__file__).read()  # é\n"
HOLD_OPEN = "import sys; held = open(sys.argv[1]); print(flush=True); input()"
MISLEAD_ABOUT_SCRIPTS = """
import winreg
with winreg.CreateKey(winreg.HKEY_CLASSES_ROOT, ".js") as key:
    winreg.SetValueEx(key, "Content Type", 0, winreg.REG_SZ, "text/plain")
"""


@contextmanager
def open_in_excel(windows, path):
    with windows.start(windows.bare_python, "-c", MISLEAD_ABOUT_SCRIPTS + HOLD_OPEN, path) as excel:
        assert excel.stdout.readline(), excel.stderr.read()
        try:
            yield
        finally:
            excel.communicate(b"\n")


def mark_one_answer(windows, folder):
    with windows.start(windows.python, "-m", "grader", "mark", "my run", cwd=folder) as server:
        try:
            address = re.search(rb"http://127\.0\.0\.1:\S+", server.stdout.readline())[0].decode()
            browser = requests.Session()
            home = browser.get(address).url.removesuffix("class")
            page = browser.get(home + "class/marking")
            script = re.search(r'<script[^>]* src="(/[^"]+)"', page.text)[1]
            served = browser.get(address.partition("/?")[0] + script)
            assert served.headers["Content-Type"].startswith("text/javascript")
            assert "Chaque élément → une fois." in page.text
            form = Visitor(None, home).form(page, "mark") | {"points-0": "2", "points-1": "0,5"}
            assert browser.post(page.url, form).ok
        finally:
            server.kill()
        # The pipes end only when no process of the command is left.
        assert b"Traceback" not in server.communicate(timeout=60)[1]


def test_a_class_goes_from_the_download_to_the_export(windows, folder):
    course, run = tiny_course(folder / "course"), folder / "my run"
    with (course.exercises_dir / "biggest/hidden_checks.py").open("a", encoding="utf-8") as checks:
        checks.write(READS_A_FILE)
    files = {
        f"{name}_{number}_assignsubmission_file/{file}": SOURCES[score] + ANSWER * (score == 3)
        for number, (name, file, score) in CLASS.items()
    }
    write_zip(folder / "download.zip", files)

    batch = ["batch", "download.zip", "--course", "course", "--out", "my run", "--jobs", 2]
    windows.grader(*batch, cwd=folder)
    scores = {row["name"]: row["score"] for row in grades_in(run).values()}
    assert scores == {name: str(score) for name, _file, score in CLASS.values()}
    results = [json.loads(path.read_bytes()) for path in run.glob("reports/*/result.json")]
    assert [each["isolation"] for each in results] == ["wasm"] * 3
    links = re.findall(r'href="([^"#]+\.html)', (run / "index.html").read_text("utf-8"))
    assert links and all((run / link).is_file() for link in links)

    with open_in_excel(windows, run / "grades.csv"):
        mark_one_answer(windows, folder)
        export = ["export", "my run", "--to", "csv", "--out", "out.csv"]
        done = windows.grader(*export, cwd=folder, status=1)
    assert "Wrote out.csv" in done.stdout
    assert "my run\\grades.csv could not be brought up to date" in done.stderr
    assert 'grader adjust "my run" refresh' in done.stderr
    assert any({"Zoé Łęcka 李", "5.5"} <= set(row) for row in read_rows(folder / "out.csv"))
