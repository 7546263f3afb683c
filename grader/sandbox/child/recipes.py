"""The library values that cross as copies: how the child takes each apart, and the check joins it.

A recipe is a name and some parts. Joining calls one constructor on parts that cannot be trusted, so
it must run no code of theirs and take no more room than they do.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

Recipe = tuple[Any, ...]

MOST_ELEMENTS, MOST_CELLS = 3_000_000, 500_000
_MOST_BYTES = 24 * 2**20
_CONSTANTS = {"...": ..., "NotImplemented": NotImplemented}
_LARGEST_EXPONENT = 10_000


def recipe_for(value: Any) -> Recipe | None:
    """None of a value that has to stay where it is."""
    kind = type(value)
    library, name = str(kind.__module__).partition(".")[0], kind.__name__
    if value is ... or value is NotImplemented:
        return "constant", "..." if value is ... else "NotImplemented"
    if library in ("numpy", "pandas"):
        return (_of_numpy if library == "numpy" else _of_pandas)(value, sys.modules[library])
    match library, name:
        case "builtins", "complex":
            return name, value.real, value.imag
        case "builtins", "slice":
            return name, value.start, value.stop, value.step
        case "builtins", "range" if not value[MOST_ELEMENTS:]:
            return name, value.start, value.stop, value.step
        case "builtins", "dict_keys" | "dict_values" | "dict_items":
            return name, *value
        case "fractions", "Fraction":
            return name, value.numerator, value.denominator
        case "decimal", "Decimal" if abs(value.adjusted()) < _LARGEST_EXPONENT:
            return name, str(value)
        case "datetime", "date" | "time" | "datetime":
            return "moment", name, value.isoformat()
        case "datetime", "timedelta":
            return name, value.days, value.seconds, value.microseconds
    return None


def _of_numpy(value: Any, numpy: Any) -> Recipe | None:
    if isinstance(value, numpy.dtype):
        return None if value.kind == "V" else ("dtype", value.str)
    is_scalar = isinstance(value, numpy.generic)
    if not is_scalar and type(value) not in (numpy.ndarray, numpy.matrix):
        return None
    array = numpy.asarray(value)
    if array.size > MOST_ELEMENTS or array.nbytes > _MOST_BYTES or array.dtype.kind in "VT":
        return None
    data = tuple(array.flat) if array.dtype.kind == "O" else array.tobytes()
    return "scalar" if is_scalar else type(value).__name__, array.dtype.str, array.shape, data


def _of_pandas(value: Any, pandas: Any) -> Recipe | None:
    kind = type(value)
    if value is pandas.NA or value is pandas.NaT:
        return "missing", value is pandas.NA
    if kind is pandas.CategoricalDtype:
        return "CategoricalDtype", value.categories, value.ordered
    if isinstance(value, pandas.api.extensions.ExtensionDtype):
        return ("pandas_dtype", str(value)) if joined("pandas_dtype", str(value)) == value else None
    if kind is pandas.Timestamp:
        return "Timestamp", value.asm8, value.tz and str(value.tz)
    if kind is pandas.Timedelta:
        return "Timedelta", value.asm8
    if kind is pandas.Period:
        return "Period", value.ordinal, value.freqstr
    if kind is pandas.Interval:
        return "Interval", value.left, value.right, value.closed
    if kind is pandas.DataFrame and value.size <= MOST_CELLS:
        columns = (_column(value.iloc[:, n]) for n in range(value.shape[1]))
        return "DataFrame", value.index, value.columns, *columns
    is_column = isinstance(value, pandas.Index | pandas.api.extensions.ExtensionArray)
    if not (is_column or kind is pandas.Series) or len(value) > MOST_ELEMENTS:
        return None
    if kind is pandas.Series:
        return "Series", value.index, value.name, _column(value)
    if kind is pandas.RangeIndex:
        return "RangeIndex", range(value.start, value.stop, value.step), value.name
    if kind is pandas.MultiIndex:
        return "MultiIndex", tuple(value.names), *map(value.get_level_values, range(value.nlevels))
    if isinstance(value, pandas.Index):
        return "Index", _column(value), value.name, getattr(value, "freqstr", None)
    if kind is pandas.Categorical:
        return "Categorical", value.codes, value.categories, value.ordered
    return "array", str(value.dtype), tuple(value.to_numpy(object))


def _column(values: Any) -> Any:
    is_numpys = isinstance(values.dtype, sys.modules["numpy"].dtype)
    return values.to_numpy() if is_numpys else values.array


def joined(name: str, *parts: Any) -> Any:
    return _MAKERS[name](*parts)


def _range(*bounds: int) -> range:
    if (made := range(*bounds))[MOST_ELEMENTS:]:
        raise ValueError("too long")
    return made


def _decimal(text: str) -> Any:
    if abs((made := import_module("decimal").Decimal(text)).adjusted()) >= _LARGEST_EXPONENT:
        raise ValueError("too large")
    return made


def _moment(name: str, text: str) -> Any:
    module = import_module("datetime")
    kinds = {each.__name__: each for each in (module.date, module.time, module.datetime)}
    return kinds[name].fromisoformat(text)


def _dtype(text: str) -> Any:
    if (made := import_module("numpy").dtype(str.__str__(text))).kind == "V":
        raise ValueError("not a plain type")
    return made


def _array(dtype: str, shape: tuple[int, ...], data: Any) -> Any:
    numpy, kind = import_module("numpy"), _dtype(dtype)
    if kind.kind == "O":
        return numpy.fromiter(data, kind, tuple.__len__(data)).reshape(shape)
    return numpy.frombuffer(data, kind).reshape(shape).copy()


def _pandas() -> Any:
    return import_module("pandas")


def _index(values: Any, name: Any, frequency: str | None) -> Any:
    index = _pandas().Index(values, values.dtype, name=name, tupleize_cols=False)
    # A label is also an attribute, and NumPy reads memory at the address that this one gives.
    if index.dtype.kind in "OUT" and "__array_interface__" in index:
        raise ValueError("a reserved label")
    return type(index)(index, freq=frequency) if frequency and index.dtype.kind in "Mm" else index


def _series(index: Any, name: Any, values: Any) -> Any:
    if not isinstance(index, _pandas().Index) or len(values) != len(index):
        raise ValueError("not a column")
    return _pandas().Series(values, index, values.dtype, name)


def _frame(index: Any, labels: Any, *columns: Any) -> Any:
    pandas = _pandas()
    rows = pandas.RangeIndex(len(index))
    frame = pandas.DataFrame({n: _series(rows, n, each) for n, each in enumerate(columns)}, rows)
    frame.index, frame.columns = pandas.Index.view(index), pandas.Index.view(labels)
    return frame


def _timestamp(moment: Any, zone: str | None) -> Any:
    return _pandas().Timestamp(moment, tz="UTC").tz_convert(zone)


_MAKERS: dict[str, Callable[..., Any]] = {
    "constant": _CONSTANTS.__getitem__,
    "complex": complex,
    "slice": slice,
    "range": _range,
    "dict_keys": lambda *keys: dict.fromkeys(keys).keys(),
    "dict_values": lambda *values: dict(enumerate(values)).values(),
    "dict_items": lambda *items: dict(items).items(),
    "Fraction": lambda top, bottom: import_module("fractions").Fraction(top, int(bottom)),
    "Decimal": _decimal,
    "moment": _moment,
    "timedelta": lambda *parts: import_module("datetime").timedelta(*parts),
    "dtype": _dtype,
    "ndarray": _array,
    "matrix": lambda *parts: import_module("numpy").asmatrix(_array(*parts)),
    "scalar": lambda *parts: _array(*parts)[()],
    "missing": lambda is_na: _pandas().NA if is_na else _pandas().NaT,
    "CategoricalDtype": lambda *parts: _pandas().CategoricalDtype(*parts),
    "pandas_dtype": lambda name: _pandas().api.types.pandas_dtype(str.__str__(name)),
    "Timestamp": _timestamp,
    "Timedelta": lambda length: _pandas().Timedelta(length),
    "Period": lambda ordinal, frequency: _pandas().Period(ordinal=ordinal, freq=frequency),
    "Interval": lambda *parts: _pandas().Interval(*parts),
    "RangeIndex": lambda span, name: _pandas().RangeIndex.from_range(span, name),
    "MultiIndex": lambda names, *levels: _pandas().MultiIndex.from_arrays(levels, names=names),
    "Index": _index,
    "Categorical": lambda *parts: _pandas().Categorical.from_codes(*parts),
    "array": lambda dtype, values: _pandas().array(list(values), str.__str__(dtype)),
    "Series": _series,
    "DataFrame": _frame,
}
