"""`python -m grader`, terminals that lack our characters, and commands that are to be pasted."""

import os
import sys
from pathlib import Path

import pytest

from grader.cli.shell import to_paste
from tests.support.classroom import invoke
from tests.support.cli import grader


def test_as_a_module_it_imports_no_submission_and_prints_what_works(tmp_path):
    for name in ("json", "random", "click", "pathlib"):
        (tmp_path / f"{name}.py").write_text("open('was run', 'w').close()")
    commands = tmp_path / "commands"
    commands.mkdir()
    environment = os.environ | {"PATH": str(commands), "PYTHONIOENCODING": "cp850"}
    done = grader("new", "biggest", "--course", "cours →", cwd=tmp_path, env=environment)
    assert done.returncode == 0
    assert f"{Path(sys.executable).name} -m grader verify --course 'cours \\u2192'" in done.stdout
    assert not (tmp_path / "was run").exists()


@pytest.mark.parametrize(
    ("system", "pasted"),
    [
        ("win32", r'grader term C:\runs\été "hw 1" "R&D"'),
        ("darwin", r"grader term 'C:\runs\été' 'hw 1' 'R&D'"),
    ],
)
def test_a_command_is_quoted_for_the_systems_shell(monkeypatch, system, pasted):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        written = to_paste("term", r"C:\runs\été", "hw 1", "R&D")
    assert written == pasted


@pytest.mark.parametrize("names", [["aux"], ["biggest", "--assignment", "COM1"]])
def test_no_course_gets_a_file_that_windows_cannot_check_out(tmp_path, names):
    assert "On Windows" in invoke("new", *names, "--course", tmp_path, fails=True)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("command", [["demo", "--out", "demo"], ["verify", "--exercise", "astar"]])
def test_a_sandbox_that_cannot_be_had_is_one_sentence(tmp_path, command):
    done = grader(*command, cwd=tmp_path, env=os.environ | {"GRADER_SANDBOX": "foo"})
    assert done.returncode == 1
    assert done.stderr == "Error: GRADER_SANDBOX is 'foo', but it can only be wasm, or unset.\n"
