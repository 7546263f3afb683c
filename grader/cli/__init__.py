"""The `grader` command. A command's module is imported only when it runs, so help is instant."""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click

from grader import __version__
from grader.errors import GraderError

# Each is `command` in grader/cli/<name>.py.
COMMANDS = {
    "Everyone": {
        "grade": "Grade one notebook, module, zip or folder.",
        "demo": "Grade the bundled samples.",
        "list": "Show the course's assignments and exercises.",
        "practice": "Get fresh questions with worked solutions.",
        "doctor": "Say which isolation works on this machine.",
    },
    "Instructors": {
        "release": "Build the students' handout.",
        "batch": "Grade a class from an LMS download or a folder.",
        "mark": "Read, mark and adjust the work in a browser.",
        "review": "Mark written answers through a sheet.",
        "similar": "Find work that is unusually alike.",
        "adjust": "Set deadlines and overrides; release held grades.",
        "publish": "Let the reports show right answers and rubrics.",
        "export": "Write the grades in an LMS's import form.",
        "term": "Combine several runs into each student's total.",
    },
    "Authors": {
        "import": "Make or update an assignment from one notebook.",
        "new": "Scaffold a working exercise.",
        "verify": "Prove the checks against right and wrong answers.",
        "translate": "Bring the translation catalogues up to date.",
    },
    "LMS": {
        "bundle": "Build an autograder package for a platform.",
        "serve": "Run the LTI 1.3 service.",
        "admin": "Manage the service's platforms, keys and tokens.",
        "worker": "Grade for another machine, through Celery.",
    },
}

# Under this key of the context's `meta`, a command leaves an error that can wait for its end.
LATE_ERROR = "grader.late_error"


class LazyGroup(click.Group):
    def main(
        self,
        args: Sequence[str] | None = None,
        prog_name: str | None = None,
        *more: Any,
        **named: Any,
    ) -> Any:
        if sys.platform == "win32" and args is None:
            from grader.cli import windows

            prog_name = prog_name or "grader"
            if not sys.flags.utf8_mode and not os.environ.get("PYTHONUTF8"):
                sys.exit(windows.run_in_utf8(prog_name))
            args = windows.arguments()
        # Otherwise Python looks through all that it holds several times before it ends.
        atexit.register(gc.freeze)
        # A name that the terminal's encoding lacks must not stop a command.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        return super().main(args, prog_name, *more, **named)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for section in COMMANDS.values() for name in section]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"grader.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for audience, section in COMMANDS.items():
            with formatter.section(audience):
                formatter.write_dl([*section.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            returned = super().invoke(ctx)
            if LATE_ERROR in ctx.meta:
                raise GraderError(ctx.meta[LATE_ERROR])
            return returned
        except GraderError as error:
            raise click.ClickException(str(error)) from error
        except (BrokenPipeError, click.ClickException, click.exceptions.Exit):
            raise
        except OSError as error:
            raise click.ClickException(_explained(error)) from error
        except Exception as error:
            from grader.sandbox import SandboxError

            if isinstance(error, SandboxError):
                raise click.ClickException(str(error)) from error
            raise


def _explained(error: OSError) -> str:
    place = f"{error.filename}: " if error.filename else ""
    message = f"{place}{error.strerror or error}"
    if sys.platform == "win32":
        from grader.cli.windows import advice_on

        return f"{message}\n{advice_on(error)}".strip()
    return message


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Grade search algorithms fairly, in isolation, with feedback that teaches."""
