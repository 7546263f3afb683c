"""What people who learn Python write in place of what they mean, each with its cost."""

from __future__ import annotations

import sys

COMPARISONS: dict[str, dict[str, float]] = {
    "<": {"<=": 2, ">": 3, ">=": 3.5, "==": 4.5, "!=": 4.5},
    "<=": {"<": 2, ">=": 3, ">": 3.5, "==": 4, "!=": 4.5},
    ">": {">=": 2, "<": 3, "<=": 3.5, "==": 4.5, "!=": 4.5},
    ">=": {">": 2, "<=": 3, "<": 3.5, "==": 4, "!=": 4.5},
    "==": {"!=": 3, "<=": 4, ">=": 4, "<": 4.5, ">": 4.5, "in": 6, "is": 7},
    "!=": {"==": 3, "<": 4, ">": 4, "<=": 4.5, ">=": 4.5, "not in": 6},
    "in": {"not in": 2.5, "==": 6},
    "not in": {"in": 2.5, "!=": 6},
    "is": {"is not": 2.5, "==": 4},
    "is not": {"is": 2.5, "!=": 4},
}
OPERATORS: dict[str, dict[str, float]] = {
    "+": {"-": 3.5, "*": 4.5, "/": 7},
    "-": {"+": 3, "*": 6, "/": 6},
    "*": {"+": 3.5, "/": 4, "-": 6, "//": 6, "**": 7},
    "/": {"*": 3.5, "//": 3, "-": 6, "+": 6, "%": 6},
    "//": {"/": 3, "%": 3, "*": 4.5},
    "%": {"//": 3, "/": 5},
    "**": {"*": 3},
    "^": {"**": 2},
    "&": {"and": 4, "|": 4},
    "|": {"or": 4, "&": 4},
}
FUNCTIONS = {
    "min": ("max", "sum"),
    "max": ("min", "sum"),
    "sum": ("max", "min", "len"),
    "len": ("sum",),
    "any": ("all",),
    "all": ("any",),
    "list": ("tuple", "set", "sorted"),
    "tuple": ("list",),
    "set": ("list", "tuple", "dict"),
    "sorted": ("list",),
    "reversed": ("list",),
    "int": ("round", "float"),
    "round": ("int",),
    "range": ("enumerate",),
    "enumerate": ("list",),
    "Queue": ("LifoQueue", "PriorityQueue"),
    "LifoQueue": ("Queue",),
}
_PUSH, _POP = "heapq.heappush({owner}, {last})", "heapq.heappop({owner})"
# By the name of a function or a method, what may have been meant for the whole call.
CALLS: dict[str, tuple[tuple[float, str], ...]] = {
    "pop": ((3, "{owner}.popleft()"), (3, "{owner}.pop(0)"), (3, "{owner}.pop()"), (4, _POP)),
    "popleft": ((3, "{owner}.pop()"), (4, "{owner}.pop(0)")),
    "append": (
        *((4, _PUSH), (4.5, "{owner}.extend({last})"), (5, "{owner}.add({last})")),
        *((5, "{owner}.insert(0, {last})"), (5, "{owner}.appendleft({last})")),
        *((6, "{owner}.put({last})"), (6, "({owner} + [{last}])")),
    ),
    "appendleft": ((3, "{owner}.append({last})"),),
    "insert": ((4, "{owner}.append({last})"),),
    "extend": ((3, "{owner}.append({last})"), (6, "{owner}.update({last})")),
    "add": ((5, "{owner}.append({last})"), (5, "{owner}.update({last})")),
    "update": ((4, "{owner}.add({last})"),),
    "remove": (
        (5, "{owner}.pop({last})"),
        (5, "{owner}.discard({last})"),
        (6, "{owner}.add({last})"),
    ),
    "discard": ((6, "{owner}.add({last})"),),
    "heappush": ((6, "{first}.append({last})"),),
    "heappop": ((6, "{first}.pop()"), (6, "{first}.pop(0)")),
    "get": (
        (5, "{owner}.pop({all})"),
        (5, "{same}({first}, 0)"),
        (5, "{same}({first}, float('inf'))"),
    ),
    "min": ((8, "{same}({all}, default=float('inf'))"), (8, "{same}({all}, default=0)")),
    "max": ((8, "{same}({all}, default=0)"),),
    "keys": ((4, "{owner}.values()"), (4, "{owner}.items()")),
    "values": ((4, "{owner}.keys()"), (4, "{owner}.items()")),
    "items": ((4, "{owner}.keys()"), (4, "{owner}.values()")),
    "index": ((6, "{owner}.count({last})"),),
    "sort": (
        (3.5, "{same}({all}, reverse=True)"),
        (5, "{owner}.reverse()"),
        (6, "sorted({owner}, {all})"),
    ),
    "sorted": ((3.5, "{same}({all}, reverse=True)"), (6, "{last}[::-1]")),
    "reversed": ((4, "{last}[::-1]"),),
    "reverse": ((4, "{owner}[::-1]"), (6, "{owner}.sort()")),
    "lstrip": ((4, "{owner}.strip({all})"),),
    "rstrip": ((4, "{owner}.strip({all})"),),
    "upper": ((4, "{owner}.lower()"),),
    "lower": ((4, "{owner}.upper()"),),
    "randint": ((4, "{owner}.randrange({all})"), (4.5, "{owner}.uniform({all})")),
    "Queue": ((4, "{owner}.LifoQueue()"), (4, "{owner}.PriorityQueue()")),
    "LifoQueue": ((4, "{owner}.Queue()"),),
    "defaultdict": ((4, "{same}(lambda: float('inf'))"), (4, "{same}(list)"), (4, "{same}(int)")),
    "randrange": ((4, "{owner}.randint({all})"),),
    "choice": ((6, "{owner}.choices({all})[0]"),),
    "choices": ((5, "{same}({all})[0]"), (6, "{owner}.sample({all})")),
    "sample": ((5, "{owner}.choices({all})"),),
    "log": ((5, "{owner}.exp({first})"),),
    "exp": ((5, "{owner}.log({first})"),),
    "log2": ((4, "{owner}.log({first})"),),
    "log10": ((4, "{owner}.log({first})"),),
    "floor": ((4, "{owner}.ceil({first})"),),
    "ceil": ((4, "{owner}.floor({first})"),),
    "nlargest": ((4, "{owner}.nsmallest({all})"),),
    "nsmallest": ((4, "{owner}.nlargest({all})"),),
}
# These change their object, and give None.
IN_PLACE = (
    *("append", "extend", "insert", "remove", "reverse", "sort", "add", "update"),
    *("appendleft", "heappush", "heapify", "shuffle"),
)
# By an expression's type, what may have been forgotten around it.
_OF_SEQUENCES = (
    *((7, "list({})"), (7, "len({})"), (7.5, "{}[0]"), (7.5, "{}[-1]"), (8, "{}[1]")),
    *((7.5, "{}[::-1]"), (8, "tuple({})"), (8.5, "{}[1:]"), (8.5, "{}[:-1]"), (8.5, "[{}]")),
    *((9, "sorted({})"), (9.5, "range(len({}))"), (9.5, "enumerate({})"), (10, "({},)")),
    *((10, "set({})"), (10, "{}[2]"), (10.5, "max({})"), (10.5, "min({})"), (10.5, "sum({})")),
)
WRAPPERS: dict[str, tuple[tuple[float, str], ...]] = {
    "number": (
        *((6, "({} + 1)"), (6, "({} - 1)"), (7, "(-{})"), (8, "abs({})"), (10, "range({})")),
        *((10, "[{}]"), (10, "int({})"), (10, "str({})"), (11, "({},)")),
    ),
    "list": _OF_SEQUENCES,
    "tuple": _OF_SEQUENCES,
    "deque": _OF_SEQUENCES,
    "set": ((7, "list({})"), (8, "set({})"), (8, "len({})"), (8, "sorted({})")),
    "dict": (
        (7, "dict({})"),
        (7, "{}.items()"),
        (7, "{}.values()"),
        (8, "len({})"),
        (8, "list({})"),
    ),
    "function": ((6, "{}()"),),
    "str": (
        *((8, "[{}]"), (9, "({},)"), (10, "int({})"), (10, "{}.lower()"), (10.5, "{}.strip()")),
        *((11, "{}.split()"), (11, "{}.upper()"), (11, "{}[::-1]")),
    ),
    "ndarray": ((7, "{}.copy()"), (8, "{}.T"), (8, "(-{})"), (8, "abs({})")),
    "": (
        *((8, "[{}]"), (8, "list({})"), (9, "{}[0]"), (9, "{}[1]"), (9, "{}[-1]"), (9, "({} + 1)")),
        *((9, "({} - 1)"), (9, "(-{})"), (9.5, "{}[::-1]"), (10, "tuple({})"), (10, "len({})")),
        *((10, "({},)"), (10, "abs({})"), (10.5, "str({})"), (11, "{}.lower()")),
    ),
}
# Ways to bring a forgotten number into an expression.
TERMS = (
    *((8, "({} + {})"), (9, "({} * {})"), (9.5, "({} - {})"), (10.5, "({} / {})")),
    *((10.5, "max({}, {})"), (10.5, "min({}, {})")),
)
CONSTANTS = ("0", "1", "(-1)", "None", "True", "False", "[]", "float('inf')")
_HOMES = {
    "collections": ("deque", "defaultdict", "Counter", "OrderedDict", "namedtuple"),
    "heapq": ("heappush", "heappop", "heapify", "nsmallest", "nlargest"),
    "itertools": ("count", "product", "permutations", "combinations", "chain", "accumulate"),
    "math": ("inf", "exp", "log", "sqrt", "floor", "ceil", "isclose", "hypot", "factorial"),
    "queue": ("PriorityQueue", "Queue", "LifoQueue"),
    "functools": ("lru_cache", "cache", "reduce", "total_ordering"),
    "dataclasses": ("dataclass", "field"),
    "copy": ("deepcopy",),
    "operator": ("itemgetter", "attrgetter"),
    "bisect": ("insort", "bisect_left", "bisect_right"),
    "statistics": ("mean", "median"),
    "typing": ("NamedTuple",),
}
LIBRARY_NAMES = {name for names in _HOMES.values() for name in names}


def homes_of(name: str) -> list[str]:
    return [module for module, names in _HOMES.items() if name in names]


def imports_of(name: str) -> list[str]:
    """The statements that might have been forgotten, for a name that is not defined."""
    found = [f"from {module} import {name}" for module in homes_of(name)]
    found += ["import numpy as np"] * (name == "np")
    return found + [f"import {name}"] * (name in sys.stdlib_module_names and name != "this")
