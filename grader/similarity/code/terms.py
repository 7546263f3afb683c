"""Expressions and statements with the differences that mean nothing taken out."""

from __future__ import annotations

import builtins
import collections
import functools
import heapq
import itertools
import math
import queue
import random
from dataclasses import dataclass, field
from typing import TypeAlias

# Nobody can rename these, so they are part of the code's shape. Any other name is a variable.
_LIBRARIES = (builtins, collections, functools, heapq, itertools, math, queue, random)
_TYPES = (list, dict, set, str, collections.deque, queue.Queue)
FUNCTIONS = frozenset(name for each in _LIBRARIES for name in dir(each) if len(name) > 2)
METHODS = frozenset(name for each in _TYPES for name in dir(each))
FIXED_WORDS = FUNCTIONS | METHODS


@dataclass(eq=False, slots=True)
class Name:
    """A name in one function. It `varies` if some read of it may see either of two assignments."""

    is_local: bool = False
    varies: bool = False
    is_outer: bool = False


@dataclass(eq=False, slots=True)
class Variable:
    """One assignment of a name, or the value that it had on entry."""

    name: Name = field(default_factory=Name)
    value: Term | None = None
    reads: int = 0
    # For a loop's index: the sequence that it goes over, and the item that it stands for.
    indexes: tuple[Term, Variable] | None = None


@dataclass(slots=True)
class Node:
    label: str
    parts: tuple[Term, ...]


Term: TypeAlias = str | Variable | Node


@dataclass(eq=False, slots=True)
class Step:
    """A simple statement, a loop's head, or one comparison of a condition.

    `guards` are the nearest loops and comparisons that lead to it, each with its outcome. A step
    that has no effect matters only if the variable that it `changes` does.
    """

    term: Term
    lines: tuple[int, int]
    guards: tuple[Guard, ...]
    changes: Variable | None = None
    assigns: bool = False
    has_effect: bool = False
    habits: list[str] = field(default_factory=list)


Guard: TypeAlias = tuple[Step, bool]


def node(label: str, *parts: Term) -> Node:
    return Node(label, parts)


def alias_of(term: Term) -> Variable:
    """A temporary that stands for the term."""
    return term if isinstance(term, Variable) else Variable(Name(is_local=True), term, reads=1)


def negated(term: Term) -> Term:
    return term.parts[0] if isinstance(term, Node) and term.label == "not" else node("not", term)


def argument_of(label: str, term: Term) -> Term | None:
    """`x`, if the term is `label(x)` or a variable that was given that value."""
    if isinstance(term, Variable) and term.value is not None:
        term = term.value
    if isinstance(term, Node) and term.label == label and len(term.parts) == 1:
        return term.parts[0]
    return None


def owner(term: Term) -> Variable | None:
    """The variable that changes when this item or attribute does."""
    while isinstance(term, Node) and term.parts:
        term = term.parts[0]
    return term if isinstance(term, Variable) else None
