"""What the sandbox has to know about the course's files in the scratch folder."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from pathlib import Path, PurePosixPath


def helper_modules(material: Collection[str]) -> dict[str, str]:
    """The modules and packages of the material, each with its path in the scratch folder.

    A notebook may put any folder that is no package on `sys.path`. The nearest of a name counts.
    """
    files = [PurePosixPath(name) for name in material if name.endswith(".py")]
    packages = {file.parent for file in files if file.stem == "__init__"} - {PurePosixPath()}
    paths = {path for file in files for path in (file, *file.parents[:-1])}
    return {
        name: path.as_posix()
        for path in sorted(paths, key=lambda path: (-len(path.parts), path))
        if (name := path.name.removesuffix(".py")).isidentifier()
        and packages.isdisjoint(path.parents)
    }


def import_lines(material: Mapping[str, Path]) -> list[str]:
    """The lines of the helper modules that may import a library."""
    sources = (path.read_bytes() for name, path in material.items() if name.endswith(".py"))
    lines = (line for source in sources for line in source.decode(errors="replace").splitlines())
    return [line for line in lines if "import" in line]
