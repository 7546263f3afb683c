"""Wasmtime's settings, which must be the same for compiling the component and for running it."""

from __future__ import annotations

import platform
import sys
from pathlib import Path

from wasmtime import Config, Engine, WasmtimeError, _ffi
from wasmtime.component import Component

from .layout import UNUSABLE

# For the guest's calls, beside the stack in its own memory. Windows allows a thread under 256 MB.
STACK_BYTES = 230 * 2**20


def new_engine() -> Engine:
    config = Config()
    config.max_wasm_stack = STACK_BYTES
    # No such stack is ever made, but Wasmtime insists that it be the larger.
    _ffi.wasmtime_config_async_stack_size_set(config.ptr(), STACK_BYTES + 2**20)
    config.macos_use_mach_ports = False
    if sys.platform == "linux":  # for any processor, since an image is built on one and run on many
        config.target = f"{platform.machine()}-unknown-linux-gnu"
    return Engine(config)


def load_component(engine: Engine, path: Path) -> Component:
    try:
        if sys.platform == "linux":
            return Component.deserialize_file(engine, str(path))
        # Windows cannot replace a file that is mapped, and macOS may refuse to run one unsigned.
        return Component.deserialize(engine, path.read_bytes())
    except WasmtimeError as error:
        raise ValueError(f"{UNUSABLE} {path}: {error}") from error
