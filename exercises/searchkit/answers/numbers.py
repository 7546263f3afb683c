"""Numbers, with either decimal mark and any grouping of thousands."""

from __future__ import annotations

import math
import re
from numbers import Real

from grader.checking import number, translator
from searchkit.answers.text import folded, given, says_nothing, unreadable

_ = translator(__file__)

_SUPERSCRIPT = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+")
_MIXED_FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
# A name, a sum that is worked out, or a word of caution.
_LEAD_IN = re.compile(r"(?:[a-z][a-z*_ ]* ?[=≈:]|\d[\d., ]*\+[\d.,+ ]+=|[=≈~]|about|environ) ?")
_INFINITE = {"inf", "infinity", "infinite", "infini", "infinie", "∞"}
_DIGITS = r"[\d.,][\d.,'_ ]*?"
_POWER = r" ?(?:\^|\*\*) ?\(?([-+]?\d{1,3})\)?"
_SEPARATOR = re.compile(r"-*>|=>|[→⇒⟶➔➜;|<]|(?<=\d) ?-+ | ?(?<=\d)-+|\b(?:and|then|et|puis)\b")


def read_number(
    value: object,
    name: str,
    *,
    whole: bool = False,
    near: float | None = None,
    percent: bool = False,
) -> float:
    """Read 1.92, "1,92", "1 188", "45 %", "1/3", "1,2e6", "8^8", "∞", or Python's reading of 1,92.

    "1,188" has two readings, a thousand times apart. `whole` (a count is asked for) or `near`
    (the expected value) settles it; with neither it is refused. "45 %" is 0.45, unless `percent`
    says that the question is in per cent.
    """
    value = given(value, name)
    readings = _readings(value, whole, percent)
    if not readings:
        raise unreadable(name, value, _("Write one number, such as 12 or 1.5, with no unit."))
    if len(readings) == 1:
        return readings[0]
    if near is not None:
        return min(readings, key=lambda reading: abs(math.asinh(reading) - math.asinh(near)))
    if whole:
        return readings[-1]
    advice = _(
        "That can mean {small} or {large}. Write it with no quotes and no comma.",
        small=repr(readings[0]),
        large=number(readings[-1]),
    )
    raise unreadable(name, value, advice)


def read_numbers(value: object, name: str, *, whole: bool = False) -> list[float]:
    """Read [8, 9], "8, 9", "8 → 9" or "1,5 ; 2". "8,9" is two numbers only if they are `whole`."""
    value = given(value, name)
    items: list[object] = [value]
    if isinstance(value, list | tuple):
        items = list(value)
    elif isinstance(value, set | frozenset):
        items = sorted(value, key=lambda item: read_number(item, name, whole=whole))
    elif isinstance(value, str):
        text = folded(value)
        if says_nothing(text):
            return []
        text = text.strip("[](){} ").removesuffix(".")
        if not whole and re.fullmatch(r"\d+,\d+", text):
            advice = _("That can be one number or two. Write a list, such as [1.5, 2].")
            raise unreadable(name, value, advice)
        commas_separate = whole or "." in text or re.search(r",\d+,\d", text)
        comma = "," if commas_separate else r",(?!\d)|(?<!\d),"
        items = list(re.sub(comma, " ", _SEPARATOR.sub(" ", text)).split())
    found = [_readings(item, whole, percent=False) for item in items]
    if not all(found):
        raise unreadable(name, value, _("Write a list of numbers, such as [8, 9]."))
    return [read_number(item, name, whole=whole) for item in items]


def _readings(value: object, whole: bool, percent: bool) -> list[float]:
    """Every number that `value` can mean, the smallest in size first."""
    try:
        if isinstance(value, str):
            return _text_readings(value, whole, percent)
        if isinstance(value, tuple):
            return _unquoted_readings(value, whole)
        if isinstance(value, Real) and not isinstance(value, bool) and not math.isnan(value):
            return [value if isinstance(value, int) else float(value)]
    except (OverflowError, ZeroDivisionError):
        pass
    return []


def _unquoted_readings(parts: tuple[object, ...], whole: bool) -> list[float]:
    """Python takes `x = 1,92` for a tuple, and `x = 1,000` for (1, 0)."""
    if not parts or not all(type(part) is int and abs(part) < 10**18 for part in parts):
        return []
    groups = [str(parts[0]), *(str(part) if part else "000" for part in parts[1:])]
    return _text_readings(",".join(groups), whole, percent=False)


def _text_readings(typed: str, whole: bool, percent: bool) -> list[float]:
    text = folded(_MIXED_FRACTION.sub("+", _SUPERSCRIPT.sub(r"^\g<0>", typed)))
    text = text[lead.end() :] if (lead := _LEAD_IN.match(text)) else text
    text = text.removesuffix(".").strip()
    sign = -1 if text.startswith("-") else 1
    text = re.sub(r"^[-+] ?", "", text)
    if text in _INFINITE:
        return [sign * math.inf]
    text, in_percent = re.subn(r" ?(?:%|per ?cent|pour ?cent)$", "", text)
    if len(text) > 100:
        return []
    sizes = [size for size in _sizes(text, whole and not in_percent) if math.isfinite(size)]
    return [sign * (size / 100 if in_percent and not percent else size) for size in sizes]


def _sizes(text: str, whole: bool) -> list[float]:
    if found := re.fullmatch(r"(\d+)\+(\d+)/(\d+)", text):
        return [int(found[1]) + int(found[2]) / int(found[3])]
    if found := re.fullmatch(rf"({_DIGITS}) ?[/÷] ?({_DIGITS})", text):
        tops, bottoms = _decimals(found[1], False), _decimals(found[2], False)
        return sorted({top / bottom for top, bottom in zip(tops * 2, bottoms * 2)})
    if found := re.fullmatch(rf"({_DIGITS}) ?(?:e([-+]?\d{{1,3}})|[x×*·] ?10{_POWER})", text):
        return [float(f"{m:.15f}e{found[2] or found[3]}") for m in _decimals(found[1], False)[:1]]
    if found := re.fullmatch(rf"({_DIGITS}){_POWER}", text):
        return [base ** int(found[2]) for base in _decimals(found[1], False)[:1]]
    return _decimals(text, whole)


def _decimals(text: str, whole: bool) -> list[float]:
    if re.fullmatch(r"\d+", text):
        return [int(text)]
    readings: list[float] = []
    if re.fullmatch(r"\d*[.,](?:\d+|(?:\d{3} )+\d{1,3})", text):
        readings.append(float(text.replace(",", ".").replace(" ", "")))
    grouped = re.fullmatch(r"([1-9]\d{0,2}([ '_.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", text)
    # A lone point is a decimal point, unless a count is asked for.
    if grouped and not (readings and grouped[2] == "." and not whole):
        digits = grouped[1].replace(grouped[2], "")
        readings.append(float(f"{digits}.{grouped[3]}") if grouped[3] else int(digits))
    return readings
