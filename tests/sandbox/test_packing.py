"""The guest's MessagePack, against msgspec's."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.sandbox.child.guest import packing

EDGES = [
    sign * (2**bits + near)
    for bits in (5, 7, 8, 15, 16, 31, 32)
    for near in (-1, 0, 1)
    for sign in (1, -1)
]
LENGTHS = (0, 15, 16, 31, 32, 255, 256, 65_535, 65_536)
SCALARS = st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text()


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(st.recursive(SCALARS | st.binary(), lambda inner: st.lists(inner) | st.tuples(inner)))
def test_any_value_is_written_alike(value):
    assert packing.encode(value) == msgspec.msgpack.encode(value)


def test_values_at_the_edge_of_each_form_are_written_alike():
    sized = [each * length for each in ("x", b"x", [0]) for length in LENGTHS]
    for value in (*EDGES, -(2**63), 2**64 - 1, *sized, [1, 1.0, True], [0.0, -0.0]):
        assert packing.encode(value) == msgspec.msgpack.encode(value)


@pytest.mark.parametrize(
    ("value", "error"),
    [(2**64, OverflowError), (-(2**63) - 1, OverflowError), ("\ud800", UnicodeEncodeError)],
)
def test_what_has_no_form_raises_the_same_error(value, error):
    for encode in (packing.encode, msgspec.msgpack.encode):
        with pytest.raises(error):
            encode([value])
