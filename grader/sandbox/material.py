"""What the sandbox has to know about the course's files in the scratch folder."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path


def helper_modules(material: Mapping[str, Path]) -> dict[str, str]:
    """The modules and packages of the material, each with its path in the scratch folder."""
    tops = sorted({name.partition("/")[0] for name in material if name.endswith(".py")})
    return {name: top for top in tops if (name := top.removesuffix(".py")).isidentifier()}


def import_lines(material: Mapping[str, Path]) -> list[str]:
    """The lines of the helper modules that may import a library."""
    sources = (path.read_bytes() for name, path in material.items() if name.endswith(".py"))
    lines = (line for source in sources for line in source.decode(errors="replace").splitlines())
    return [line for line in lines if "import" in line]
