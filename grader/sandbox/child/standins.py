"""Modules that only show things in a notebook. Here they can be imported, and they do nothing."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Container, Iterator
from importlib.machinery import ModuleSpec
from types import FunctionType, ModuleType
from typing import Any

STAND_INS = frozenset(
    {"IPython", "ipywidgets", "marimo", "tqdm", "selfcheck"}
    | {"import_ipynb", "importnb", "ipynb", "nbimporter"}  # notebooks can be imported anyway
)
_STARRED = {
    "IPython": "display clear_output HTML Image Markdown Latex Math SVG Code IFrame JSON Video",
    "ipywidgets": "interact interactive interact_manual fixed",
    "selfcheck": "check show hand_in",
}


class Inert:
    """Takes any call or attribute. It keeps its keyword arguments, such as a slider's value."""

    def __init__(self, /, *arguments: Any, **options: Any) -> None:
        vars(self).update(options)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return Inert()

    def __call__(self, /, *arguments: Any, **options: Any) -> Any:
        is_decorating = arguments and isinstance(arguments[0], FunctionType | type)
        return arguments[0] if is_decorating else Inert(**options)

    def __enter__(self) -> Inert:
        return self

    def __exit__(self, *exception: object) -> None:
        return None

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (Inert,)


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
    "tenumerate": lambda items, start=0, **_: enumerate(items, start),
    "product": lambda *items, repeat=1, **_: itertools.product(*items, repeat=repeat),
}


class StandInFinder:
    """Gives way to the real package, where the course offers it."""

    def __init__(self, offered: Container[str], get_ipython: Callable[[], object]) -> None:
        self._names = {name for name in STAND_INS if name not in offered}
        self._get_ipython = get_ipython

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        # Under `ipynb` there are only the student's notebooks, and a missing one must be told.
        if name.partition(".")[0] not in self._names or name.startswith("ipynb."):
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
