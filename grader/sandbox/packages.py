"""The installed libraries that student code may import. Nothing else beside them is offered."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from importlib.machinery import PathFinder
from itertools import chain
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from importlib.metadata import Distribution

DEFAULT = ("numpy", "matplotlib")
# What those bring along. Asking their metadata would slow every start.
_WITH_DEFAULT = (
    *("mpl_toolkits", "pylab", "PIL", "contourpy", "cycler", "dateutil", "fontTools"),
    *("kiwisolver", "packaging", "pyparsing", "six"),
)
# cloudpickle rebuilds the functions and classes that a check passes in.
ALWAYS = ("typing_extensions", "cloudpickle")
_GRADER = "search-grader"
_COMPILED = (".so", ".pyd", ".dll", ".dylib", ".libs")
_NEVER = ("grader", "reference", "exercises", "__pycache__")


def locate(name: str, folders: list[str] | None = None) -> str | None:
    """The folder or file of an installed package, found without importing it."""
    spec = PathFinder.find_spec(name, folders)
    return next(iter(spec.submodule_search_locations or ()), spec.origin) if spec else None


def offered(packages: Sequence[str] | None) -> dict[str, str]:
    """Paths, by the names that they are imported under, of `packages` and of what they need."""
    if packages is None:
        return _located((*DEFAULT, *_WITH_DEFAULT, *ALWAYS))
    paths, pending, seen = _located(ALWAYS), list(packages), set()
    while pending:
        if not (found := distribution(pending.pop())) or found.name in seen:
            continue
        seen.add(found.name)
        paths |= _contents(found)
        required = (each for each in found.requires or () if "extra" not in each.partition(";")[2])
        pending += [re.split(r"[^\w.-]", each)[0] for each in required]
    return paths


def is_pure(path: str) -> bool:
    """Whether a package or module has no compiled part."""
    inside = (name for _, _, names in os.walk(path) for name in names)
    return not any(name.endswith(_COMPILED) for name in chain([path], inside))


def import_names(packages: Sequence[str]) -> list[str]:
    """`sklearn` for `scikit-learn`."""
    found = filter(None, map(distribution, packages))
    return sorted(name for each in found for name in _contents(each) if name.isidentifier())


def distribution(name: str) -> Distribution | None:
    """By the name that it is installed under, or imported under. Never the grader itself."""
    from importlib import metadata

    found = next(iter(metadata.distributions(name=name)), None)
    if not found and name.isidentifier() and locate(name):
        owners = metadata.packages_distributions().get(name, ())
        found = next(map(metadata.distribution, owners), None)
    return found if found and found.name.replace("_", "-") != _GRADER else None


def _contents(found: Distribution) -> dict[str, str]:
    """Only from where it is installed: elsewhere, a `reference` may be the course's."""
    listing = found.read_text("RECORD") or found.read_text("top_level.txt") or found.name
    folder, paths = str(found.locate_file("")), {}
    for entry in {re.split("[/,]", line)[0] for line in listing.splitlines()}:
        name = entry.partition(".")[0]
        if entry.endswith(".libs"):  # compiled libraries that a wheel carries beside its package
            paths[entry] = str(found.locate_file(entry))
        elif name.isidentifier() and name not in _NEVER and (path := locate(name, [folder])):
            paths[name] = os.path.realpath(path)
    return paths


def _located(names: Iterable[str]) -> dict[str, str]:
    return {name: os.path.realpath(path) for name in names if (path := locate(name))}
