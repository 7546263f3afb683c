"""The only data that crosses between the grader and student code."""

from collections import Counter, deque, namedtuple
from contextlib import suppress
from fractions import Fraction

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.sandbox import Opaque
from grader.sandbox.child import plain

scalars = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False)
    | st.text(st.characters(), max_size=5)
    | st.binary(max_size=5)
)
keys = scalars | st.tuples(scalars, scalars) | st.frozensets(st.integers(0, 7))
values = st.recursive(
    keys,
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(keys, inner),
    max_leaves=12,
)


def carried(value):
    return plain.loads(plain.dumps(value), Opaque)


@given(values)
def test_plain_data_arrives_unchanged(value):
    assert carried(value) == value
    assert type(carried(value)) is type(value)


@given(values, st.integers(0), st.integers(0, 255))
def test_damaged_bytes_decode_or_are_refused(value, place, byte):
    data = bytearray(plain.dumps(value))
    data[place % len(data)] = byte
    with suppress(plain.Unsendable):
        assert type(plain.loads(bytes(data), Opaque)) in {*plain.PLAIN, Opaque}


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (deque("ab"), ["a", "b"]),
        (namedtuple("Cell", "row column")(1, 2), (1, 2)),
        (Counter("aa"), {"a": 2}),
        (Fraction(1, 4), 0.25),
        (range(2), [0, 1]),
        (numpy.array([[1, 2]]), [[1, 2]]),
        ([numpy.int64(1), numpy.bool_(True), float("inf")], [1, True, float("inf")]),
        ([2**100, "\ud800", {1}], [2**100, "\\ud800", {1}]),
    ],
)
def test_other_containers_and_numbers_become_plain(value, expected):
    assert repr(carried(value)) == repr(expected)


@pytest.mark.parametrize("base", [object, list, str, float])
def test_a_students_own_equality_stays_behind(base):
    agreeable = type("Agreeable", (base,), {"__eq__": lambda *_: True})()
    assert agreeable == ["S", "G"]
    assert carried(agreeable) != ["S", "G"]


def test_self_containing_and_exploding_values_are_refused():
    loop, doubling = [], []
    loop.append(loop)
    for _ in range(60):
        doubling = [doubling] * 50
    for value in (loop, doubling, range(10**12)):
        with pytest.raises(plain.Unsendable):
            plain.dumps(value)


@pytest.mark.parametrize("value", [[0] * 1001, [[]] * 400, [object()] * 120, ["x" * 16_001]])
def test_the_reader_does_not_trust_the_sender_to_keep_to_a_size(value):
    with pytest.raises(plain.Unsendable, match=plain.TOO_LARGE):
        plain.loads(plain.dumps(value), Opaque, most=1000)


def test_keys_built_to_collide_are_refused():
    with pytest.raises(plain.Unsendable, match="one hash"):
        carried({n * (2**61 - 1) for n in range(600)})
