"""Keep a run's reports, dashboard and grades.csv up with what staff decide in the pages."""

from __future__ import annotations

import logging
import threading

from grader.classroom.outputs import write_files
from grader.classroom.run import Run, files_lock
from grader.errors import GraderError

# A marker saves every few seconds, and a large class's files take about as long to write.
SECONDS_TO_GATHER_CHANGES = 2.0


class Refresher:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._is_stale = threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_up, name="files", daemon=True)
        self._thread.start()

    def note_change(self) -> None:
        self._is_stale.set()

    def close(self) -> None:
        """Returns once the files show every change."""
        self._stopping.set()
        self._thread.join()
        self._refresh()

    def _keep_up(self) -> None:
        while not self._stopping.wait(SECONDS_TO_GATHER_CHANGES):
            try:
                self._refresh()
            except (GraderError, OSError) as error:
                logging.getLogger(__name__).warning("The run's files are out of date: %s", error)

    def _refresh(self) -> None:
        if not self._is_stale.is_set():
            return
        with files_lock(self._run.folder):
            self._is_stale.clear()
            try:
                # An interrupted `grader batch` writes them when it is resumed.
                if self._run.settings.finished:
                    write_files(self._run)
            except BaseException:
                self._is_stale.set()
                raise
