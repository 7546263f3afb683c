"""Makes again what a check lends, where the grader's Python is not this one.

`checking/live/translating.py` takes them apart. A request names these functions by `MAKERS`.
"""

from __future__ import annotations

import ast
import pickle
from collections.abc import Callable
from functools import lru_cache
from types import CodeType
from typing import Any


@lru_cache(maxsize=256)
def code_from(tree: bytes, flags: int, name: str) -> CodeType:
    """The code of the one function in a pickled tree, below the scopes that stand around it."""
    module, depth = pickle.loads(tree)
    code: CodeType = compile(
        ast.fix_missing_locations(module), "<dynamic-code>", "exec", flags, dont_inherit=True
    )
    for _scope in range(depth):
        code = next(each for each in code.co_consts if type(each) is CodeType)
    return code.replace(co_name=name)


def make_dataclass(kind: Any, parts: tuple[Any, ...]) -> None:
    """Gives an empty class the methods that `dataclass` writes, and then its own members."""
    import dataclasses

    options, fields, has_post_init, set_members, members = parts
    if "__dataclass_fields__" not in vars(kind):
        before, annotations = set(vars(kind)), {}
        for name, (_type, is_passing, settings) in fields.items():
            annotations[name] = dataclasses.InitVar if is_passing else object
            setattr(kind, name, dataclasses.field(**settings))
        kind.__annotations__ = annotations
        if has_post_init:
            kind.__post_init__ = None  # only whether there is one matters yet
        dataclasses.dataclass(kind, **options)
        kind.__annotations__ = {}
        for name in (vars(kind).keys() - before) & {*fields, "__post_init__"}:
            delattr(kind, name)
        for name, (annotation, *_rest) in fields.items():
            kind.__dataclass_fields__[name].type = annotation
    set_members(kind, members)


MAKERS: dict[str, Callable[..., Any]] = {
    each.__name__: each for each in (code_from, make_dataclass)
}
