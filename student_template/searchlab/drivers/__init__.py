"""How the checks call your functions. You never need to import these."""

from __future__ import annotations

from typing import Any, NoReturn, Protocol

import searchlab
from searchlab.problem import Problem

Description = tuple[str, dict[str, Any]]


class Probe(Protocol):
    """`record` reaches the check even if the run fails. Nothing can catch `stop`."""

    record: list[Any]

    def stop(self, text: str) -> NoReturn: ...


def describe(problem: Problem) -> Description:
    return type(problem).__name__, problem.arguments()


def rebuild(description: Description) -> Problem:
    name, arguments = description
    problem: Problem = getattr(searchlab, name)(**arguments)
    return problem
