"""What a copier changes must leave a function's structure as it was, and nothing else may."""

import pytest

from grader.similarity.code.passages import passages
from grader.similarity.code.surface import read_line


def steps(body, below=""):
    source = "def f(xs, k):\n" + "".join(f"    {line}\n" for line in body.split("\n")) + below
    return {found.traits[0] for found in passages(source)[0].structure}


SUM = "t = 0\nfor x in xs:\n  if x > k:\n    t += x\nreturn t"
SAME_AS_SUM = {
    "renamed": "total = 0\nfor y in xs:\n  if y > k:\n    total += y\nreturn total",
    "mirrored": "t = 0\nfor x in xs:\n  if k < x:\n    t = x + t\nreturn t",
    "guarded": "t = 0\nfor x in xs:\n  if x <= k:\n    continue\n  t += x\nreturn t",
    "branches": "t = 0\nfor x in xs:\n  if not x > k:\n    pass\n  else:\n    t += x\nreturn t",
    "indexed": "t = 0\nfor i in range(0, len(xs)):\n  if xs[i] > k:\n    t += xs[i]\nreturn t",
    "counted": "t = i = 0\nwhile i < len(xs):\n  if xs[i] > k:\n    t += xs[i]\n  i += 1\nreturn t",
    "emptied": "t, q = 0, list(xs)\nwhile q:\n  x = q.pop(0)\n  if x > k:\n    t += x\nreturn t",
    "temporaries": "t = 0\nfor x in xs:\n  big = x > k\n  if big:\n    t += x\nr = t\nreturn r",
    "annotated": '"""Adds."""\n' + SUM.replace("t = 0", "t: int = (\n0)  # so far"),
    "unused": "n = []\n" + SUM.replace("  if", "  n.append(x)\n  print(n)\n  if"),
    "never run": "z = 1\nif z > 2:\n  return 0\nif False:\n  k = 9\n" + SUM,
    "checked": "assert xs\nif k is None:\n  raise ValueError\n" + SUM,
    "never true": "if len(xs) < 0 or k is Ellipsis:\n  return 0\nwhile 0:\n  k = 1\n" + SUM,
    "traced": "global N\nN += 1\nSEEN.append(k)\nlog.warning(k)\nstr(xs)\n" + SUM,
    "broken off": "while True:\n  " + SUM.replace("\n", "\n  ") + "\n  break",
    "once": "for _ in range(1):\n  " + SUM.replace("\n", "\n  "),
}


@pytest.mark.parametrize("disguise", SAME_AS_SUM)
def test_a_disguise_changes_no_step(disguise):
    assert len(steps(SUM)) == 5
    assert steps(SAME_AS_SUM[disguise]) == steps(SUM)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("return [x for x in xs if x]", "r = []\nfor x in xs:\n  if x:\n    r += [x]\nreturn r"),
        ("return 1 if k else xs", "if k:\n  return 1\nreturn xs"),
        ("if xs and k:\n  return 1", "if len(xs) > 0:\n  if k:\n    return 1\nreturn None"),
        ("heappush(xs, k)", "hq.heappush(xs, k)"),
        ("a, b = xs.pop()\nreturn a * b", "e = xs.pop()\nreturn e[1] * e[0]"),
        ("s = {k}\ns.add(1)\nreturn s", "s = set()\ns.add(1)\ns.add(k)\nreturn s"),
        ("for x in xs:\n  k = min(k, x)\nreturn k", "for x in xs:\n  if x < k: k = x\nreturn k"),
    ],
)
def test_two_idioms_for_one_thing_have_the_same_steps(one, other):
    assert steps(one) == steps(other) != set()


def test_a_global_counts_where_it_is_read_or_is_all_that_a_function_changes():
    assert len(steps("SEEN.append(k)")) == 1
    assert len(steps("SEEN.append(k)\nreturn SEEN")) == 2


@pytest.mark.parametrize("body", ["if DEBUG: print(what)", "NOTES.append(what)"])
def test_a_logger_of_ones_own_is_padding(body):
    assert steps("note(k)\n" + SUM, f"def note(what):\n    {body}\n") == steps(SUM)


def test_a_parameter_under_another_name_is_the_parameter():
    body = "while k:\n  k = k // 2\n  xs.append(k)"
    assert steps("n = k\n" + body.replace("k", "n")) == steps(body)


def test_form_survives_parentheses_and_the_renaming_of_a_name_that_python_has_too():
    assert read_line("if (count < max(a, b,)):", False).form == "if$<max$$:"
    assert read_line("xs.count(n)", False).form == "$.count$"


def test_a_condition_moved_into_a_helper_is_still_seen():
    moved = SUM.replace("x > k", "above(k, x)")
    assert steps(moved, "def above(limit, n):\n    return n > limit\n") == steps(SUM)


@pytest.mark.parametrize("edit", [("x > k", "x == k"), ("+=", "*="), ("in xs", "in xs[1:]")])
def test_another_computation_has_other_steps(edit):
    assert steps(SUM.replace(*edit)) != steps(SUM)


@pytest.mark.parametrize("broken", ["%time 1\n", "oops = = 1\n", "print(“hello”)\n", "z = (\n"])
def test_a_line_that_python_refuses_costs_only_itself(broken):
    assert steps(broken + SUM) == steps(SUM)
