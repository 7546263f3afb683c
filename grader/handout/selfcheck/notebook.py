"""What the running notebook can tell and show. Outside one, each function gives nothing."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any


def _shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def history() -> list[str] | None:
    """The source of every cell that was run, as typed."""
    shell = _shell()
    return list(shell.history_manager.input_hist_raw[1:]) if shell else None


def path() -> str | None:
    """The notebook's file, as VS Code or Jupyter named it when the kernel started."""
    shell = _shell()
    names = shell.user_ns if shell else {}
    found = names.get("__vsc_ipynb_file__") or names.get("__session__")
    return found or (os.environ.get("JPY_SESSION_NAME") if shell else None)


def cell_number(file: str) -> int | None:
    """The number shown beside the cell whose code has this file name."""
    shell = _shell()
    # IPython has no public way to ask this in every version.
    numbers: dict[str, int] = getattr(shell.compile, "_filename_map", {}) if shell else {}
    return numbers.get(file)


def colab_copy() -> Any:
    """Colab keeps the notebook off the machine that runs it, and gives it on request."""
    if "google.colab" in sys.modules:
        # The interface is private. Without it, the student is asked to upload the notebook.
        with suppress(Exception):
            messages = import_module("google.colab._message")
            return messages.blocking_request("get_ipynb", timeout_sec=60)["ipynb"]
    return None


def offer_download(file: str) -> None:
    if "google.colab" in sys.modules:
        import_module("google.colab.files").download(file)


def display(text: str, html: str) -> bool:
    if not (html and _shell()):
        return False
    import_module("IPython.display").display({"text/plain": text, "text/html": html}, raw=True)
    return True
