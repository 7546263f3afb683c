"""The result of a function with another signature: as it was returned, and as it was read."""

from dataclasses import dataclass
from typing import Any

from grader.checking import show
from searchkit.search.case import Run
from searchkit.values import as_number, as_states
from searchlab.results import Found

# A cost may be off by this share, as when √2 is written 1.414.
ROUNDING = 1e-3


@dataclass(frozen=True)
class Returned:
    """It is shown as the student's own value. `found` is None if that has another form."""

    value: Any
    found: Found | None

    @classmethod
    def of(cls, reply: Any) -> "Returned":
        """The driver shares its process with the student's code, so its reply may be anything."""
        match reply:
            case (value, (list() | None as path, cost, int() | None as expanded)):
                return cls(value, Found(path and as_states(path), as_number(cost), expanded))
            case (value, _):
                return cls(value, None)
        return cls(reply, None)

    @property
    def has_empty_list(self) -> bool:
        parts = [self.value, *self.value] if isinstance(self.value, list | tuple) else []
        return any(isinstance(each, list | tuple) and not each for each in parts)

    def __repr__(self) -> str:
        return show(self.value, 120)


def found_in(run: Run) -> Found:
    return (run.value.found if isinstance(run.value, Returned) else None) or Found()
