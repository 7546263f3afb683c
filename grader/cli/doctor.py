from __future__ import annotations

import platform

import click

from grader.errors import GraderError

LAYERS = {
    "landlock": "opens only importable files and a scratch folder",
    "chroot": "sees only importable files and a scratch folder",
    "seccomp": "makes only listed system calls",
    "rlimits": "has bounded memory, tasks and files",
    "uid": "runs as a user of its own",
}
SAFE = "This machine can grade other people's code."
UNCONFINED = """\
Student code is not confined here: {obstacle}.
That is enough to check your own work. Grading other people's needs --allow-unconfined."""
BROKEN = "A promise does not hold here. Do not grade code that you distrust on this machine."


@click.command()
@click.option("--strict", is_flag=True, help="Exit with status 1 unless every promise holds.")
def command(strict: bool) -> None:
    """Say which isolation works on this machine, by trying to break out of it.

    The attempts touch only temporary files and loopback listeners made for the purpose.
    """
    from grader.sandbox import Sandbox, SandboxError, can_confine, layers
    from grader.sandbox.isolation_promises import try_promises

    system = f"{platform.system()} {platform.release()} on {platform.machine()}"
    click.echo(f"{system}, Python {platform.python_version()}")
    if off := layers.switched_off():
        click.echo(f"Switched off by {layers.SWITCH}: {', '.join(sorted(off))}")
    failed = set()
    try:
        with Sandbox(None, confined=can_confine()) as sandbox:
            click.echo(f"Isolation: {sandbox.isolation}")
            in_force = [name for name in sandbox.isolation.split("+") if name in LAYERS]
            for name in in_force:
                click.echo(f"  {name:<9} student code {LAYERS[name]}")
            click.echo("\nStudent code...")
            for promise, holds in try_promises(sandbox):
                verdict = click.style("holds", fg="green") if holds else click.style("FAILS", "red")
                click.echo(f"  {promise:<54}{verdict}")
                if not holds:
                    failed.add(promise)
    except SandboxError as error:
        raise GraderError(str(error)) from error
    click.echo()
    if not in_force:
        click.echo(UNCONFINED.format(obstacle=layers.obstacle()))
    else:
        click.echo(BROKEN if failed else SAFE)
    if strict and failed:
        raise SystemExit(1)
