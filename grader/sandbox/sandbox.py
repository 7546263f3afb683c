"""Hands out a session for each submission, from processes that are kept warm."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from grader.sandbox import layers
from grader.sandbox.launch import shared_settings
from grader.sandbox.link import Host
from grader.sandbox.records import Limits, SandboxError
from grader.sandbox.session import Session
from grader.submission.program import Program


class Sandbox:
    """`library` is the folder of the package that students import, where drivers live too.

    `preload` names further modules to import once and for all; one that is not installed is
    passed over. Entering starts a warm process and does not wait for it.
    """

    def __init__(
        self, library: Path | None, confined: bool = True, preload: Sequence[str] = ()
    ) -> None:
        in_force = layers.available() if confined else ()
        self.isolation = "+".join(in_force) or "none"
        self._settings = shared_settings(library, preload, in_force)
        self._hosts: list[Host] = []
        self._idle: list[Host] = []

    def __enter__(self) -> Sandbox:
        if not self._hosts:
            self._idle.append(self._new_host())
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._idle.clear()
        while self._hosts:
            self._hosts.pop().close()

    def load(self, program: Program, limits: Limits) -> Session:
        """Sessions that are open at the same time each get a warm process of their own."""
        try:
            host = self._idle.pop()
        except IndexError:
            host = self._new_host()
        try:
            return Session(host, program, limits, self._release)
        except BaseException:
            self._hosts.remove(host)
            host.close()
            raise

    def _release(self, host: Host) -> None:
        if host in self._hosts:
            self._idle.append(host)

    def _new_host(self) -> Host:
        host: Host
        try:
            from grader.sandbox.forking import ForkingHost

            host = ForkingHost(self._settings)
        except OSError as error:
            raise SandboxError(f"The sandbox did not start: {error}") from error
        self._hosts.append(host)
        return host
