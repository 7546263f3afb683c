"""Modules that only show things in a notebook. Here they can be imported, and they do nothing."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Container, Iterator
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import FunctionType, ModuleType
from typing import Any, NoReturn

STAND_INS = frozenset(
    {"IPython", "ipywidgets", "marimo", "tqdm", "selfcheck"}
    | {"import_ipynb", "importnb", "nbimporter"}  # notebooks can be imported anyway
    | {"otter", "client", "gofer", "nose"}  # other graders' tests: `client` is okpy's
)
_STARRED = {
    "IPython": "display clear_output HTML Image Markdown Latex Math SVG Code IFrame JSON Video",
    "ipywidgets": "interact interactive interact_manual fixed",
    "nose": "ok_ eq_ raises assert_equal assert_equals assert_not_equal assert_almost_equal "
    "assert_true assert_false assert_raises assert_in assert_not_in assert_is_instance",
    "selfcheck": "check show hand_in practice watch",
}


class Inert:
    """Takes any call or attribute. It keeps its keyword arguments, as a widget does."""

    def __init__(self, /, *arguments: Any, **options: Any) -> None:
        vars(self).update(options)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if name == "value":
            _lacking()
        return ProgressBar if name == "progress_bar" else Unknown(_name=name)

    def __enter__(self) -> Inert:
        return self

    def __exit__(self, *exception: object) -> None:
        return None

    def __call__(self, /, *arguments: Any, **options: Any) -> Any:
        if arguments and isinstance(arguments[0], FunctionType | type):
            return arguments[0]  # as a decorator
        return Inert(**(options | _first_value(vars(self).get("_name", ""), arguments, options)))

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (Inert,)


def _lacking(*_: Any) -> NoReturn:
    raise ImportError("the grader has only a stand-in for this library, which cannot do that")


class Unknown(Inert):
    """An attribute of a stand-in. Code that computes with it must fail, and not go on wrongly."""

    __bool__ = __iter__ = __getitem__ = __len__ = __float__ = __index__ = _lacking
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __lt__ = __gt__ = _lacking


def _first_value(
    widget: str, arguments: tuple[Any, ...], options: dict[str, Any]
) -> dict[str, Any]:
    """What the commonest widgets of ipywidgets and marimo hold before anybody touches them."""
    choices: Any = options.get("options", arguments[0] if arguments else None)
    if widget in ("dropdown", "radio") and "value" in options and isinstance(choices, dict):
        return {"value": choices[options["value"]]}
    if "value" in options:
        return {}
    if widget in ("Dropdown", "RadioButtons", "Select", "ToggleButtons") and options.get("options"):
        first = next(iter(choices.items() if isinstance(choices, dict) else choices))
        return {"value": first[1] if isinstance(first, tuple) else first}
    if re.fullmatch("(Int|Float)(Slider|Progress|Text)", widget):
        zero = max(options.get("min", 0), min(0, options.get("max", 0)))
        return {"value": arguments[0] if arguments else zero}
    if widget in ("slider", "number") and (arguments or "start" in options):
        return {"value": arguments[3] if arguments[3:] else options.get("start", choices)}
    if widget in ("Checkbox", "ToggleButton", "checkbox", "switch", "run_button"):
        return {"value": arguments[0] if arguments else False}
    return {}


class ProgressBar(Inert):
    write = staticmethod(lambda text, *_, **__: print(text))

    def __init__(self, iterable: Any = None, *_: Any, total: Any = None, **options: Any) -> None:
        self.iterable, self.total, self.n = iterable, total, options.get("initial", 0)

    def __iter__(self) -> Iterator[Any]:
        yield from self.iterable

    def __len__(self) -> int:
        return int(self.total or 0) if self.iterable is None else len(self.iterable)

    def __bool__(self) -> bool:
        return True

    @property
    def format_dict(self) -> dict[str, Any]:
        return {"n": self.n, "total": self.total, "elapsed": 0.0, "rate": None}

    @staticmethod
    def pandas(**options: Any) -> None:
        pandas = import_module("pandas")
        for kind in (pandas.DataFrame, pandas.Series):
            kind.progress_apply, kind.progress_map = kind.apply, getattr(kind, "map", None)

    def update(self, n: float = 1) -> None:
        self.n += n


def display(*objects: Any, **options: Any) -> Inert | None:
    return Inert() if options.get("display_id") else None


def _without_options(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments, **options: function(*arguments)


def _progress(*bounds: int, **options: Any) -> ProgressBar:
    return ProgressBar(range(*bounds))


_TQDM: dict[str, Any] = {
    **dict.fromkeys(("tqdm", "tqdm_notebook"), ProgressBar),
    **dict.fromkeys(("trange", "tnrange"), _progress),
    **{f"t{each.__name__}": _without_options(each) for each in (zip, map)},
    **dict.fromkeys(("thread_map", "process_map"), lambda f, *items, **_: [*map(f, *items)]),
    "tenumerate": lambda items, start=0, **_: enumerate(items, start),
    "product": lambda *items, repeat=1, **_: itertools.product(*items, repeat=repeat),
}


class StandInFinder:
    """Gives way to the real package, where the course offers it."""

    def __init__(self, offered: Container[str], get_ipython: Callable[[], object]) -> None:
        self._names = {name for name in STAND_INS if name not in offered}
        self._get_ipython = get_ipython

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in self._names:
            return None
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True)

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        package, names = module.__name__.partition(".")[0], vars(module)
        if package == "tqdm":
            names.update(_TQDM)
            return
        names.update(
            __getattr__=Inert().__getattr__,
            __all__=_STARRED.get(package, "").split(),
            # Matplotlib asks for these.
            __version__="9.0.0",
            version_info=(9, 0, 0),
            get_ipython=self._get_ipython,
            clear_output=display,
        )
        if module.__name__ != "IPython":  # where `display` is the module
            names["display"] = display
