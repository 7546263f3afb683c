"""Builds the component: CPython with `child` already imported, compiled for this machine."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import Any

import componentize_py
from wasmtime import wat2wasm
from wasmtime.component import Component

from .engine import new_engine
from .layout import COMPILED, STANDARD_LIBRARY

HERE = Path(__file__).parent
# The interface of memory.wat, in the form that the linker looks for in a library.
MEMORY_INTERFACE = r"""
(component
  (@custom "wit-component-encoding" "\04\00")
  (type (component
    (type (component
      (type (func (result u32)))
      (export "save" (func (type 0)))
      (export "restore" (func (type 0)))))
    (export "grader:sandbox/memory" (component (type 0)))))
  (export "memory" (type 0)))
"""


def main(settings: dict[str, Any]) -> None:
    folder = Path(settings["scratch"])
    sources, component = folder / "sources", folder / "sandbox.wasm"
    shutil.copytree(
        HERE.parent / "child", sources / "child", ignore=shutil.ignore_patterns("__pycache__")
    )
    shutil.copy(sources / "child/guest/packing.py", sources / "msgspec.py")
    (sources / "wasm_memory.cpython-314-wasm32-wasi.so").write_bytes(_memory_library())
    componentize_py.componentize(
        wit_path=[HERE / "sandbox.wit"],
        worlds=["sandbox"],
        features=[],
        all_features=False,
        world_module=None,
        python_path=[str(sources)],
        module_worlds=[],
        app_name="child.guest.main",
        output_path=component,
        stub_wasi=False,
        import_interface_names=[],
        export_interface_names=[],
        full_names=False,
        intersect_world=None,
    )
    (folder / COMPILED).write_bytes(Component.from_file(new_engine(), component).serialize())
    (sources / "compiled").rename(folder / STANDARD_LIBRARY)  # the guest has written it
    shutil.rmtree(sources)
    component.unlink()


def _memory_library() -> bytearray:
    interface = "".join(f"\\{byte:02x}" for byte in wat2wasm(MEMORY_INTERFACE))
    text = (HERE / "memory.wat").read_text(encoding="utf-8")
    return wat2wasm(text.replace('"component-type" ""', f'"component-type" "{interface}"'))
