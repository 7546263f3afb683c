"""Plain data as bytes, in both directions. Decoding runs no code and has a bounded cost.

MessagePack cannot tell a tuple from a list, and tagging each value in Python is slow. So values
travel by columns: all the tuples at one depth become their lengths and one column of their items.
The loops over items then run in C.
"""

from __future__ import annotations

import re
import sys
from collections import Counter, OrderedDict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from itertools import chain, compress, islice, repeat
from types import GeneratorType
from typing import Any

import msgspec

MAX_BYTES = 32 * 2**20
MAX_DEPTH = 100
MAX_ITEMS = 10_000_000
BYTES_AN_ITEM = 16
TOO_LARGE = "too large"
MAX_EQUAL_HASHES = 500

ADDRESS = re.compile(r" at 0x[0-9a-fA-F]{6,}")
SCALARS = frozenset({type(None), bool, int, float, str})
CONTAINERS: dict[str, Any] = {each.__name__: each for each in (tuple, list, set, frozenset, dict)}
PLAIN = SCALARS | {bytes, *CONTAINERS.values()}
# What an empty container costs in memory, counted in items.
WEIGHTS = {"tuple": 2, "list": 2, "set": 8, "frozenset": 8, "dict": 8}
FOREIGN_WEIGHT = 8


class Unsendable(Exception):
    """Too large, too deep or self-containing."""


class Column(msgspec.Struct, array_like=True):
    kind: str
    # Empty tuples are shared, so a flood of forged columns costs less than with lists.
    values: Sequence[bool | int | float | str | None] = ()
    parts: Sequence[Column] = ()
    blobs: Sequence[bytes] = ()


class Foreign:
    """An object that is not plain data, reduced to words."""

    def __init__(self, value: object) -> None:
        kind = type(value)
        self.type_name = str(kind.__name__)[:100]
        if issubclass(kind, Iterator) and kind is not GeneratorType:
            self.type_name = f"iterator ({self.type_name})"
        try:
            self.text = ADDRESS.sub("", repr(value)[:300])
        except Exception:
            self.text = f"<{self.type_name} object>"


BASES: tuple[tuple[type, Callable[[Any], Any]], ...] = (
    (int, int.__int__),
    (float, float.__float__),
    (str, str.__str__),
    (bytes, lambda value: bytes.__getitem__(value, slice(None))),
    (bytearray, lambda value: bytes(bytearray.copy(value))),
    (tuple, lambda value: tuple(tuple.__iter__(value))),
    (list, list.copy),
    (set, lambda value: set(set.__iter__(value))),
    (frozenset, lambda value: frozenset(frozenset.__iter__(value))),
    (OrderedDict, lambda value: dict(OrderedDict.items(value))),
    (dict, lambda value: dict(dict.items(value))),
    (deque, lambda value: list(deque.__iter__(value))),
)
VIEWS: tuple[type, ...] = (range, type({}.keys()), type({}.values()), type({}.items()))


def simplify(value: Any, most: int) -> Any:
    """The plain value that `value` stands for, one level deep, or else a Foreign."""
    kind = type(value)
    if kind in PLAIN:
        return value
    try:
        for base, convert in BASES:
            if issubclass(kind, base):
                return convert(value)
        numpy = sys.modules.get("numpy")
        if numpy and issubclass(kind, numpy.ndarray | numpy.generic):
            if issubclass(kind, numpy.floating):
                return float(value)
            _check_size(value.size, most)
            plain = numpy.asarray(value).tolist()
            return plain if type(plain) in PLAIN else Foreign(value)
        if any(base.__module__ in ("fractions", "decimal") for base in kind.__mro__):
            return float(value)
        if issubclass(kind, VIEWS) or kind.__module__ in ("collections", "array", "builtins"):
            if issubclass(kind, Mapping):
                return dict(value)
            if issubclass(kind, (*VIEWS, Sequence, Set)):
                _check_size(len(value), most)
                return list(value)
    except Unsendable:
        raise
    except Exception:
        pass
    return Foreign(value)


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise Unsendable(TOO_LARGE)


def most_bytes(items: int) -> int:
    return min(BYTES_AN_ITEM * items, MAX_BYTES)


class _Encoder:
    def __init__(self, trusted: bool, escape: bool, most: int) -> None:
        self.trusted, self.most = trusted, most
        # Big integers and lone surrogates have no MessagePack form.
        self.escape = escape
        self.scalars = SCALARS - {int, str} if escape else SCALARS
        self.items = 0

    def column(self, values: list[Any], depth: int) -> Column:
        kinds = set(map(type, values))
        if kinds <= self.scalars:
            return Column("scalar", values)
        if not kinds <= PLAIN:
            values = list(map(simplify, values, repeat(self.most)))
            kinds = set(map(type, values))
        if len(kinds) == 1:
            return self.uniform(kinds.pop(), values, depth)
        groups: list[type] = [float, *(kinds - self.scalars)]
        numbers = dict.fromkeys(self.scalars, 0) | {kind: n for n, kind in enumerate(groups)}
        tags: list[Any] = list(map(numbers.__getitem__, map(type, values)))
        parts = [
            self.uniform(kind, list(compress(values, map(n.__eq__, tags))), depth)
            for n, kind in enumerate(groups)
        ]
        return Column("mixed", tags, parts)

    def uniform(self, kind: type, values: list[Any], depth: int) -> Column:
        if kind in self.scalars:
            return Column("scalar", values)
        if kind is bytes:
            return Column("bytes", blobs=values)
        if kind is int:
            return Column("int", list(map(hex, values)))
        if kind is str:
            return Column("str", blobs=[text.encode(errors="backslashreplace") for text in values])
        if kind is Foreign:
            if self.trusted:
                raise Unsendable(f"{values[0].text} is not plain data")
            self.items += FOREIGN_WEIGHT * len(values)
            _check_size(self.items, self.most)
            words = [word for each in values for word in (each.type_name, each.text)]
            return Column("opaque", parts=[self.column(words, depth)])
        if depth >= MAX_DEPTH:
            raise Unsendable("nested too deeply, or it contains itself")
        lengths: list[Any] = list(map(len, values))
        self.items += sum(lengths) + WEIGHTS[kind.__name__] * len(values)
        _check_size(self.items, self.most)
        if self.trusted and kind in (set, frozenset):
            values = [sorted(each, key=repr) for each in values]
        parts = [self.column(list(chain.from_iterable(values)), depth + 1)]
        if kind is dict:
            parts.append(
                self.column(list(chain.from_iterable(map(dict.values, values))), depth + 1)
            )
        return Column(kind.__name__, lengths, parts)


def dumps(value: Any, most: int = MAX_ITEMS) -> bytes:
    try:
        data = _encode(_Encoder(False, False, most).column([value], 0))
    except (OverflowError, UnicodeEncodeError):
        data = _encode(_Encoder(False, True, most).column([value], 0))
    _check_size(len(data), most_bytes(most))
    return data


def to_columns(value: Any) -> tuple[Any, ...]:
    """For the grader's side, which must send plain data. Its sets are sent sorted."""

    def as_tuple(column: Column) -> tuple[Any, ...]:
        return column.kind, column.values, [*map(as_tuple, column.parts)], column.blobs

    return as_tuple(_Encoder(True, False, MAX_ITEMS).column([value], 0))


def from_columns(columns: tuple[Any, ...]) -> Any:
    def as_column(parts: tuple[Any, ...]) -> Column:
        kind, values, inner, blobs = parts
        return Column(kind, values, [*map(as_column, inner)], blobs)

    return _Decoder(lambda type_name, text: text, MAX_ITEMS).column(as_column(columns), 0)[0]


class _Decoder:
    def __init__(self, opaque: Callable[[str, str], Any], most: int) -> None:
        self.opaque, self.most = opaque, most
        self.items = 0

    def column(self, column: Column, depth: int) -> list[Any]:
        kind = column.kind
        values: list[Any] = list(column.values)
        if kind == "scalar":
            return values
        if depth > 2 * MAX_DEPTH + 2:
            raise Unsendable("nested too deeply")
        parts = [self.column(part, depth + 1) for part in column.parts]
        if kind in CONTAINERS:
            self.items += len(parts[0]) + WEIGHTS[kind] * len(values)
            _check_size(self.items, self.most)
            return self.containers(kind, values, parts)
        if kind == "mixed":
            sources = list(map(iter, parts))
            return list(map(next, map(sources.__getitem__, values)))
        if kind == "int":
            return [int(digits, 16) for digits in values]
        if kind == "str":
            return [blob.decode(errors="replace") for blob in column.blobs]
        if kind == "opaque":
            self.items += FOREIGN_WEIGHT * (len(parts[0]) // 2)
            _check_size(self.items, self.most)
            words = (printable(str.__str__(word)[:300]) for word in parts[0])
            return list(map(self.opaque, words, words))
        if kind == "bytes":
            return list(column.blobs)
        raise ValueError(kind)

    def containers(self, kind: str, lengths: list[int], parts: list[list[Any]]) -> list[Any]:
        if sum(lengths) != len(parts[0]) or min(lengths) < 0:
            raise ValueError("lengths do not add up")
        if kind not in ("tuple", "list") and max(lengths) > MAX_EQUAL_HASHES:
            refuse_collisions(parts[0], lengths)
        items: Iterable[Any] = zip(*parts, strict=True) if kind == "dict" else iter(parts[0])
        if len(lengths) == 1:
            return [CONTAINERS[kind](items)]
        if kind == "tuple" and lengths[0] and lengths.count(lengths[0]) == len(lengths):
            return list(zip(*[items] * lengths[0]))
        return list(map(CONTAINERS[kind], map(islice, repeat(items), lengths)))


def refuse_collisions(keys: list[Any], lengths: list[int]) -> None:
    """Keys built to share a hash would make a set or dict take quadratic time."""
    hashes = map(hash, keys)
    for length in lengths:
        if max(Counter(islice(hashes, length)).values(), default=0) > MAX_EQUAL_HASHES:
            raise Unsendable("too many keys with one hash")


def loads(data: bytes, opaque: Callable[[str, str], Any], most: int = MAX_ITEMS) -> Any:
    """Decodes a value. Whatever the bytes, it raises nothing but Unsendable."""
    return loads_with_size(data, opaque, most)[0]


def loads_with_size(data: bytes, opaque: Callable[[str, str], Any], most: int) -> tuple[Any, int]:
    """Like `loads`, but also returns the value's size in items."""
    _check_size(len(data), most_bytes(most))
    decoder = _Decoder(opaque, most)
    try:
        (value,) = decoder.column(_decode(data), 0)
    except (ValueError, TypeError, LookupError, RecursionError, OverflowError) as error:
        raise Unsendable("not plain data, such as a key that becomes a list") from error
    return value, max(decoder.items, len(data) // BYTES_AN_ITEM)


def printable(text: str) -> str:
    """Lone surrogates cannot be written as UTF-8."""
    return text.encode(errors="replace").decode()


_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Column).decode
