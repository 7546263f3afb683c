"""Runs student code in other processes and brings back only plain data. See docs/isolation.md."""

from grader.sandbox.layers import can_confine
from grader.sandbox.records import (
    Fault,
    FaultKind,
    Limits,
    Opaque,
    Reply,
    Request,
    SandboxError,
    Skipped,
)
from grader.sandbox.sandbox import Sandbox, prepare
from grader.sandbox.session import Session

__all__ = [
    "Fault",
    "FaultKind",
    "Limits",
    "Opaque",
    "Reply",
    "Request",
    "Sandbox",
    "SandboxError",
    "Session",
    "Skipped",
    "can_confine",
    "prepare",
]
