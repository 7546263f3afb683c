"""The folder that checks run in: a copy of the material, and of the exercise's hidden files."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.course import Exercise
from grader.course.material import working_files
from grader.sandbox.material import helper_modules

HIDDEN_FILES = "hidden_files"


class WorkingFolders:
    """Exercises with the same files share a folder, which is made when it is first needed."""

    def __init__(self) -> None:
        self._made: dict[tuple[Path | None, Path | None], Path] = {}
        self._open = ExitStack()

    def close(self) -> None:
        self._open.close()

    @contextmanager
    def inside(self, exercise: Exercise) -> Iterator[list[str] | None]:
        """Gives the hidden files, or None if there is no folder. Its modules can be imported."""
        hidden = exercise.folder / HIDDEN_FILES
        key = exercise.material, hidden if hidden.is_dir() else None
        if not any(key):
            yield None
            return
        if key not in self._made:
            self._made[key] = self._make(exercise, key[1])
        folder, before, known = self._made[key], Path.cwd(), set(sys.modules)
        own = helper_modules([path.relative_to(folder).as_posix() for path in folder.rglob("*.py")])
        roots = sorted({str(folder), *(str((folder / path).parent) for path in own.values())})
        search_path = list(sys.path)
        os.chdir(folder)
        sys.path += roots
        try:
            yield [p.relative_to(hidden).as_posix() for p in hidden.rglob("*") if p.is_file()]
        finally:
            sys.path[:] = search_path
            os.chdir(before)
            # Another exercise may have a module of the same name.
            for name in sys.modules.keys() - known:
                if name.partition(".")[0] in own and str(folder) in str(sys.modules[name].__spec__):
                    del sys.modules[name]

    def _make(self, exercise: Exercise, hidden: Path | None) -> Path:
        made = TemporaryDirectory(prefix="grader-checks-", ignore_cleanup_errors=True)
        folder = Path(self._open.enter_context(made)).resolve()
        for name, path in working_files([exercise]).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / name)
        if hidden:
            shutil.copytree(hidden, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
        return folder
