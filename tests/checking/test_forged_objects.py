"""The student's code can write any description, so none may give it a hold on the check."""

import sys
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

from grader.checking.failures import Failure
from grader.checking.live.bridge import Bridge, Guest
from grader.checking.live.stand_ins import is_stand_in
from grader.checking.outcome import Outcome
from grader.sandbox.child.describing import BUILTINS
from grader.sandbox.child.recipes import _MAKERS


def read(description, changes=(), lent=None):
    session = SimpleNamespace(python=sys.version_info[:2], isolation="none")
    bridge = Bridge(Guest(lambda *_: Outcome((list(changes), description, [], "")), session, []))
    return bridge.do(None, "nothing", lent)


def mirror_of(module, name, own=()):
    return "class", 1, module, name, ("tuple", ("builtin", "object")), ("tuple", *own), True


@pytest.mark.parametrize("name", ["open", "eval", "type", "memoryview", "SystemExit"])
def test_only_harmless_built_ins_can_be_named(name):
    with pytest.raises(Failure):
        read(("builtin", name))


@pytest.mark.parametrize(
    ("module", "name"), [("pathlib", "Path"), ("grader.checking.failures", "Failure")]
)
def test_a_class_is_never_the_real_one(module, name):
    kind = read(mirror_of(module, name))
    assert is_stand_in(kind) and not any(
        each.__name__ == name for each in kind.__mro__ if not is_stand_in(each)
    )


def test_numpy_is_given_no_address_to_read():
    stand_in = read(("object", 2, mirror_of("m", "A", ["__array_interface__"]), "", None))
    assert not hasattr(stand_in, "__array_interface__")
    assert np.asarray(stand_in).dtype == object
    labels = "recipe", 0, "ndarray", "|O", ("tuple", 1), ("tuple", "__array_interface__")
    with pytest.raises(Failure):
        read(("recipe", 0, "Index", labels, None, None))


def test_only_what_was_passed_in_can_be_changed():
    values = [1]
    read(None, [(-1, ("tuple", 2))], values)
    assert values == [2]
    with pytest.raises(Failure):
        read(None, [(-2, ("tuple", 3))], values)


def test_any_description_gives_a_harmless_value_or_a_failure():
    rng, values = Random(0), 0
    heads = [("recipe", 0, name) for name in _MAKERS]
    heads += [("tuple",), ("frozenset",), ("held", "dict", 5), ("object", 6), ("known",), ("part",)]
    leaves = [None, 1, -1, 2**70, "x", "<i8", "|O", b"12345678", ("builtin", "int"), ("tuple",)]

    def forged(depth):
        if not depth or rng.random() < 0.3:
            return rng.choice(leaves)
        return *rng.choice(heads), *(forged(depth - 1) for _ in range(rng.randrange(4)))

    for _ in range(1500):
        try:
            value = read(forged(2))
        except Failure:
            continue
        values += 1
        assert not callable(value) or value in BUILTINS.values()
    assert values > 300
