import os
import sys

# `python -m` imports from the current folder first, where `json.py` may be a student's.
# For the same reason, pathlib cannot be imported yet.
if sys.path[0] == os.getcwd() != os.path.dirname(os.path.dirname(__file__)):  # noqa: PTH109, PTH120
    del sys.path[0]

from grader.cli import main
from grader.cli.shell import module_command

main(prog_name=module_command())
