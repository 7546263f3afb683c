"""An autograder: file → submission → sandbox ⇄ checks → result → report, gradebook, LMS."""

import sys

__version__ = "0.1.0"

# From Python 3.12, `platform` asks Windows's WMI, and a slow answer can crash the process
# (CPython's gh-130727). Wasmtime and SQLAlchemy call it. Without this module it does not ask.
if sys.platform == "win32":
    sys.modules.setdefault("_wmi", None)  # type: ignore[arg-type]
