import json

WHERE = """
import json, sys, tempfile, grader
print(json.dumps([sys.platform, sys.stdout.encoding, grader.__file__, tempfile.gettempdir()]))
"""


def test_the_product_runs_from_its_wheel_in_an_awkward_path(windows, folder):
    answer = windows.run(windows.python, "-c", WHERE, cwd=folder).stdout
    system, encoding, source, temporary = json.loads(answer)
    assert (system, encoding) == ("win32", "cp1252")
    assert source.startswith("C:\\users\\Zoé Sample\\grader venv\\")
    assert "Zoé Sample" in temporary
    assert "batch" in windows.grader("--help", cwd=folder).stdout


def test_every_promise_holds_with_nothing_but_pip_install(windows, folder):
    said = windows.grader("doctor", "--strict", cwd=folder).stdout
    assert said.startswith("Windows 10 on AMD64")
    assert "Isolation: wasm\n" in said
    assert "holds\n" in said
    assert "FAILS" not in said
    assert said.endswith("This machine can grade other people's code.\n")
