"""One instance of the component, with its limit on memory and what stands in for a fork."""

from __future__ import annotations

import marshal
from typing import Any

from wasmtime import Store
from wasmtime.component import Component, Linker

PAGE, ADDRESS_SPACE = 2**16, 2**32
# Memory never shrinks, so what forgotten calls took stays taken until there is a new instance.
MOST_WASTED = 128 * 2**20
# The command that only asks whether the memory holds the guest's whole state.
NOTHING = marshal.dumps(())


class Instance:
    """Its methods raise WasmtimeError once the guest has exited or crashed."""

    def __init__(self, linker: Linker, component: Component, store: Store) -> None:
        self.store, self._instance = store, linker.instantiate(store, component)
        self._handle = self._export("handle")
        self.limit = self._soft = self._soft_when_copied = self._hard = ADDRESS_SPACE
        self.has_dated_files = self._has_forked = False
        self._lost = self._copy_size = 0

    def _export(self, name: str) -> Any:
        return self._instance.get_func(self.store, name)

    def handle(self, command: bytes) -> bool:
        return bool(self._handle(self.store, command.decode("latin-1")))

    def fork(self) -> bool:
        """Brings back the state that loading left, if that can be done."""
        is_first, self._has_forked = not self._has_forked, True
        self.store.set_limits(memory_size=self._hard + self._lost)
        is_in_memory = self.handle(NOTHING)
        if is_first and is_in_memory:
            self.store.set_limits(memory_size=ADDRESS_SPACE)
            self._lost = self._copy_size = PAGE * self._export("save")(self.store)
            self._soft_when_copied = self._soft
        elif not is_first:
            if not (is_in_memory and self._copy_size):
                return False
            self._lost = PAGE * self._export("restore")(self.store)
            self._soft = self._soft_when_copied
        self.limit_memory(self._soft, self._hard)
        return self._lost - self._copy_size <= MOST_WASTED

    def limit_memory(self, soft: int, hard: int) -> None:
        self._soft, self._hard = soft, min(hard, self._hard)
        self.limit = min(soft, self._hard) + self._lost
        self.store.set_limits(memory_size=self.limit)
