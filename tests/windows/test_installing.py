import json

WHERE = """
import json, sys, tempfile, grader
print(json.dumps([sys.platform, sys.stdout.encoding, grader.__file__, tempfile.gettempdir()]))
"""
CRASH_WHEN_STARTED_AGAIN = """
import _winapi, sys
if sys.flags.utf8_mode:
    _winapi.ExitProcess(0xC0000409)
"""


def test_the_product_runs_from_its_wheel_in_an_awkward_path(windows, folder):
    answer = windows.run(windows.python, "-c", WHERE, cwd=folder).stdout
    system, encoding, source, temporary = json.loads(answer)
    assert (system, encoding) == ("win32", "cp1252")
    assert source.startswith("C:\\users\\Zoé Sample\\grader venv\\")
    assert "Zoé Sample" in temporary
    assert "batch" in windows.grader("--help", cwd=folder).stdout


def test_a_crash_of_python_is_named(windows, folder):
    (folder / "sitecustomize.py").write_text(CRASH_WHEN_STARTED_AGAIN)
    said = windows.grader("list", cwd=folder, env={"PYTHONPATH": folder}, status=1).stderr
    assert "Python crashed, with Windows's status 0xC0000409" in said


def test_every_promise_holds_with_nothing_but_pip_install(windows, folder):
    said = windows.grader("doctor", "--strict", cwd=folder).stdout
    assert said.startswith("Windows 10 on AMD64")
    assert "Isolation: wasm\n" in said
    assert "holds\n" in said
    assert "FAILS" not in said
    assert said.endswith("This machine can grade other people's code.\n")
