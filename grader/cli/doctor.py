from __future__ import annotations

import platform
import sys
import textwrap

import click

LAYERS = {
    "landlock": "opens only importable files and a scratch folder",
    "seccomp": "makes only listed system calls",
    "rlimits": "has bounded memory, tasks and files",
    "uid": "runs as a user of its own",
    "wasm": "runs in WebAssembly, with only importable files and a scratch folder",
}
ON_WASM = (
    "{why} Student code runs on Python {python}, without threads, and without NumPy or any other "
    "compiled package. Work that needs them is held for you, and loses no points."
)
FOR_NEWER_SYNTAX = (
    "A file whose syntax is too new for this Python runs on Python {python}, in WebAssembly. "
    "To try that level, set {choice}=wasm."
)
NOT_FOR_NEWER_SYNTAX = (
    "A file whose syntax is too new for this Python is held. WebAssembly would run it on "
    "Python {python}. {remedy}"
)
UNCONFINED = "Student code is not confined here. {why} WebAssembly is not available. {remedy}"
OWN_WORK_ONLY = (
    "As it is, this machine can check your own work. Other people's needs --allow-unconfined."
)
SAFE = "This machine can grade other people's code."
BROKEN = "A promise does not hold here. Do not grade code that you distrust on this machine."


@click.command()
@click.option("--strict", is_flag=True, help="Exit with status 1 unless every promise holds.")
def command(strict: bool) -> None:
    """Say which isolation works on this machine, by trying to break out of it.

    The attempts touch only temporary files and loopback listeners made for the purpose.
    """
    from grader.sandbox import Sandbox, can_confine, layers, prepare
    from grader.sandbox.isolation_promises import try_promises

    system = f"{platform.system()} {platform.release()} on {platform.machine()}"
    click.echo(f"{system}, Python {platform.python_version()}")
    if off := layers.switched_off():
        click.echo(f"Switched off by {layers.SWITCH}: {', '.join(sorted(off))}")
    all_hold = True
    confined = can_confine()
    isolation = Sandbox(None, confined, []).isolation
    click.echo(f"Isolation: {isolation}")
    for name in filter(LAYERS.__contains__, isolation.split("+")):
        click.echo(f"  {name:<9} student code {LAYERS[name]}")
    if remark := _remark(isolation):
        click.echo("\n" + textwrap.fill(remark, 80, break_on_hyphens=False))
    prepare()
    click.echo("\nStudent code...")
    for promise, holds in try_promises(confined):
        verdict = click.style("holds", fg="green") if holds else click.style("FAILS", "red")
        click.echo(f"  {promise:<54}{verdict}")
        all_hold &= holds
    click.echo("\n" + (OWN_WORK_ONLY if not confined else SAFE if all_hold else BROKEN))
    if strict and not all_hold:
        raise SystemExit(1)


def _remark(isolation: str) -> str:
    """Why this level is in force, what it lacks, and how to get more."""
    from grader.sandbox import layers
    from grader.sandbox.levels import NONE, WASM, WASM_PYTHON

    if isolation in (NONE, WASM):
        text = UNCONFINED if isolation == NONE else ON_WASM
    elif sys.version_info < WASM_PYTHON:
        text = FOR_NEWER_SYNTAX if layers.has_wasm() else NOT_FOR_NEWER_SYNTAX
    else:
        return ""
    python = ".".join(map(str, WASM_PYTHON))
    why = f"Linux's own confinement is not used: {layers.obstacle()}."
    if platform.system() != "Linux":
        why = "On this system, the grader isolates code with WebAssembly."
    return text.format(why=why, python=python, choice=layers.CHOICE, remedy=_how_to_get_wasm())


def _how_to_get_wasm() -> str:
    from grader.sandbox import layers

    if "wasm" in layers.switched_off():
        return f"To use it, take wasm out of {layers.SWITCH}."
    no_wheel = "It needs componentize-py, which has no wheel for"
    if platform.machine() == "ARM64":
        return f"{no_wheel} Windows on ARM: grade in WSL."
    if sys.maxsize < 2**32:
        return f"{no_wheel} a 32-bit Python: install a 64-bit one."
    if sys.platform == "linux" and platform.libc_ver()[0] != "glibc":
        return f"{no_wheel} musl: use a Linux with glibc, such as Debian."
    return 'To get it, run this in the grader\'s folder: pip install ".[wasm]"'
