"""What a notebook's kernel gives its code: `get_ipython()`, `_` and `Out`, `%run` and `%reset`."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from typing import Any

from .standins import Inert
from .student_modules import StudentModuleFinder

Namespace = dict[str, Any]
_LATEST = ("_", "__", "___")
_VARIABLE = re.compile(r"\$(\w+(?:\.\w+)*)|\$?\{([^{}]+)\}")
_WORD = re.compile(r""""([^"]*)"|'([^']*)'|((?:\\ |[^\s#])+)|#.*""")


class ZMQInteractiveShell(Inert):
    """Code tells a notebook from a terminal by this name."""

    def __init__(
        self,
        namespace: Namespace,
        helpers: StudentModuleFinder,
        run: Callable[[str, Namespace], None],
    ) -> None:
        self.user_ns, self._helpers, self._run = namespace, helpers, run
        self._home = os.getcwd()
        self._lenders: dict[str, Namespace] = {}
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

    def run_line_magic(self, magic: str, line: str = "") -> None:
        """Only the magics that change what the notebook holds do anything."""
        found = _WORD.findall(_VARIABLE.sub(self._expanded, line))
        words = [word for each in found if (word := "".join(each).replace("\\ ", " "))]
        options = list(takewhile(lambda word: word.startswith("-"), words))
        match magic, words[len(options) :]:
            case "run", [file, *arguments]:
                self._run_file(file, options, arguments)
            case "reset", []:
                self.reset()
            case "reset_selective", [pattern]:
                for name in [*self.user_ns]:
                    if not name.startswith("_") and name != "Out" and re.search(pattern, name):
                        del self.user_ns[name]
            case "cd", [folder] if os.path.abspath(folder).startswith(self._home):
                with suppress(OSError):
                    os.chdir(folder)
            case "env" | "set_env", [_, *_] if setting := re.match(
                r"(\w+)[= ]+(.+)", " ".join(words)
            ):
                os.environ[setting[1]] = setting[2]

    def borrowed(self, name: str, file: str) -> Any:
        """An answer that was written in another file, unless this one has brought it in."""
        if name in self.user_ns:
            return self.user_ns[name]
        if file not in self._lenders:
            self._lenders[file] = {"__name__": "__main__", "__file__": os.path.abspath(file)}
            self._run(file, self._lenders[file])
        return eval(name, self._lenders[file])

    def keep_output(self, count: int, value: Any) -> None:
        if value is None or value is self._outputs:
            return
        names = self.user_ns
        # Once the notebook has a `_` of its own, a kernel leaves all three alone.
        is_taken = any(names.get(n, old) is not old for n, old in zip(_LATEST, self._latest))
        self._latest = [value, *self._latest[:-1]]
        names.update(() if is_taken else zip(_LATEST, self._latest))
        names[f"_{count}"] = self._outputs[count] = value

    def _expanded(self, variable: re.Match[str]) -> str:
        try:
            return str(eval(variable[1] or variable[2], self.user_ns))
        except Exception:
            return variable[0]

    def _run_file(self, name: str, options: list[str], arguments: list[str]) -> None:
        """A script has names of its own, which the notebook gets afterwards."""
        file = self._helpers.script(name.replace(".", "/") if "-m" in options else name)
        if file is None:
            raise FileNotFoundError(name)
        if file in self._running:
            return
        own = {
            "__name__": name if "-n" in options else "__main__",
            "__file__": os.path.abspath(name),
        }
        namespace = self.user_ns if "-i" in options or file.endswith(".ipynb") else dict(own)
        self._running.add(file)
        before, sys.argv = sys.argv, [name, *arguments]
        try:
            self._run(file, namespace)
        finally:
            sys.argv = before
            self._running.remove(file)
        self.user_ns.update({key: namespace[key] for key in namespace if key not in own})
