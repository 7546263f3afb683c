"""What a notebook's kernel gives its code: `get_ipython()`, `_` and `Out`, `%run` and `%reset`."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from typing import Any

from .standins import Inert

Namespace = dict[str, Any]
_LATEST = ("_", "__", "___")


class ZMQInteractiveShell(Inert):
    """Code tells a notebook from a terminal by this name."""

    def __init__(self, namespace: Namespace, run: Callable[[str, Namespace], None]) -> None:
        self.user_ns, self._run = namespace, run
        self.config: dict[str, Any] = {"IPKernelApp": {}}
        self._running: set[str] = set()
        self._given = dict(namespace)
        self.reset()
        namespace.update(zip(_LATEST, self._latest))

    def reset(self, *arguments: Any, **options: Any) -> None:
        self._outputs: dict[int, Any] = {}
        self._latest: list[Any] = [""] * len(_LATEST)
        self.user_ns.clear()
        self.user_ns.update(self._given, Out=self._outputs)

    def reset_selective(self, pattern: str) -> None:
        for name in [*self.user_ns]:
            if not name.startswith("_") and name != "Out" and re.search(pattern, name):
                del self.user_ns[name]

    def keep_output(self, count: int, value: Any) -> None:
        if value is None or value is self._outputs:
            return
        names = self.user_ns
        # Once the notebook has a `_` of its own, a kernel leaves all three alone.
        is_taken = any(names.get(n, old) is not old for n, old in zip(_LATEST, self._latest))
        self._latest = [value, *self._latest[:-1]]
        names.update(() if is_taken else zip(_LATEST, self._latest))
        names[f"_{count}"] = self._outputs[count] = value

    def run_file(self, file: str, shares_names: bool) -> None:
        """A script has names of its own, which the notebook gets afterwards."""
        if file in self._running:
            return
        own = {"__name__": "__main__", "__file__": os.path.abspath(file)}
        namespace = self.user_ns if shares_names else dict(own)
        self._running.add(file)
        try:
            self._run(file, namespace)
        finally:
            self._running.remove(file)
        self.user_ns.update({name: namespace[name] for name in namespace if name not in own})
