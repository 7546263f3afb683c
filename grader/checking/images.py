"""Finds the images of an exercise's statement, and encodes them for a page that stands alone."""

from __future__ import annotations

import io
import re
import unicodedata
from base64 import b64encode
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from grader.course import Exercise
from grader.report.markdown import image_files

_TYPES = {
    **{f".{kind}": kind for kind in ("png", "jpeg", "gif", "webp", "avif", "bmp")},
    ".jpg": "jpeg",
    ".svg": "svg+xml",
}
# Each student's result holds a copy, so a large image is shrunk.
_SMALL_BYTES, _SMALL_ANIMATION_BYTES = 40_000, 500_000
_MOST_PIXELS = (1200, 2400)


def images_of(exercise: Exercise) -> dict[str, str]:
    """The `data:` address of each image, by the name that the statement gives it."""
    paths = image_paths(exercise).items()
    return {name: _address(path, path.stat().st_mtime_ns) for name, path in paths if path}


def image_paths(exercise: Exercise) -> dict[str, Path | None]:
    """The file of each image: beside the statement, else in the material, else None."""
    folders = [*exercise.folders[::-1], *filter(None, [exercise.material])]
    return {name: _find(name, folders) for name in image_files(exercise.statement)}


def missing_images(exercise: Exercise) -> list[str]:
    """A sentence for each image that has no file."""
    return [
        f"The statement of {exercise.id} shows {name}, but {exercise.folder} has no such image"
        + (f", and nor has {exercise.material}." if exercise.material else ".")
        for name, path in image_paths(exercise).items()
        if not path
    ]


def _find(name: str, folders: list[Path]) -> Path | None:
    for spelling in (name, re.sub(r"[?#].*", "", name).replace("\\", "/")):
        # macOS and Linux may write the same accent in different ways.
        for relative in (Path(unicodedata.normalize(form, spelling)) for form in ("NFC", "NFD")):
            is_public = not (relative.anchor or {"..", "hidden_files"} & {*relative.parts})
            for folder in folders if is_public and relative.suffix.lower() in _TYPES else ():
                with suppress(OSError):  # such as a name that is too long
                    if (folder / relative).is_file():
                        return folder / relative
    return None


@lru_cache(maxsize=128)
def _address(path: Path, _changed_at: int) -> str:
    kind, content = _TYPES[path.suffix.lower()], path.read_bytes()
    if len(content) > _SMALL_BYTES and len(shrunk := _shrunk(content)) < len(content):
        kind, content = "webp", shrunk
    return f"data:image/{kind};base64,{b64encode(content).decode()}"


def _shrunk(content: bytes) -> bytes:
    """The image as WebP, no wider than a page needs. One that Pillow cannot read stays as it is."""
    try:
        from PIL import Image, ImageOps  # A student's machine need not have it.

        with Image.open(io.BytesIO(content)) as image:
            if getattr(image, "is_animated", False) and len(content) <= _SMALL_ANIMATION_BYTES:
                return content
            upright = ImageOps.exif_transpose(image).convert("RGBA")
        upright.thumbnail(_MOST_PIXELS)
        upright.save(buffer := io.BytesIO(), "WEBP", quality=80)
    except Exception:  # Pillow's errors share no base class.
        return content
    return buffer.getvalue()
