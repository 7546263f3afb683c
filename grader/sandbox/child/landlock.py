"""Landlock decides which files a process may open."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable

from .linux import syscall

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
PATH_BENEATH = 1

WRITE_FILE, READ_FILE, READ_DIR = 1 << 1, 1 << 2, 1 << 3
MAKE_DIR, MAKE_REG, TRUNCATE = 1 << 7, 1 << 8, 1 << 14
ON_FILES = WRITE_FILE | READ_FILE | TRUNCATE
READ = READ_FILE | READ_DIR
WRITE = READ | WRITE_FILE | MAKE_DIR | MAKE_REG | TRUNCATE
# How many kinds of file access each version knows.
KINDS = {1: 13, 2: 14, 3: 15, 4: 15, 5: 16}


def version() -> int:
    try:
        return syscall(CREATE_RULESET, 0, 0, 1)
    except OSError:
        return 0


def ruleset(readable: Iterable[str], writable: Iterable[str]) -> int:
    """A descriptor for rules that refuse everything else. Sockets and signals are for seccomp."""
    handled = (1 << KINDS[min(version(), max(KINDS))]) - 1
    rules = syscall(CREATE_RULESET, handled.to_bytes(8, "little"), 8, 0)
    for paths, access in ((readable, READ), (writable, WRITE)):
        for path in paths:
            try:
                target = os.open(path, os.O_PATH)
            except OSError:
                continue
            allowed = access & (handled if stat.S_ISDIR(os.fstat(target).st_mode) else ON_FILES)
            rule = (allowed & handled).to_bytes(8, "little") + target.to_bytes(4, "little")
            syscall(ADD_RULE, rules, PATH_BENEATH, rule, 0)
            os.close(target)
    return rules


def restrict(rules: int) -> None:
    syscall(RESTRICT_SELF, rules, 0)
    os.close(rules)
