"""Keep a run's reports, dashboard and grades.csv up with what staff decide in the pages."""

from __future__ import annotations

import logging
import threading
import time

from grader.classroom.outputs import write_files
from grader.classroom.run import Run, files_lock
from grader.errors import GraderError

# Writing slows the pages, so it rests for longer than it works.
RESTS_PER_WRITING = 10
SHORTEST_REST_SECONDS, LONGEST_REST_SECONDS = 1.0, 10.0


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
        rest, reported = SHORTEST_REST_SECONDS, ""
        while not self._stopping.wait(rest):
            started, problem = time.thread_time(), ""
            try:
                self._refresh()
            except Exception as error:  # The next change may mend it, so this thread must last.
                problem = f"The run's files are out of date: {error}"
                if problem != reported:
                    is_ours = not isinstance(error, GraderError | OSError)
                    logging.getLogger(__name__).warning(problem, exc_info=is_ours)
            reported, earned = problem, RESTS_PER_WRITING * (time.thread_time() - started)
            rest = min(max(earned, SHORTEST_REST_SECONDS), LONGEST_REST_SECONDS)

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
