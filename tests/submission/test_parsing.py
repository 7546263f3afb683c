import pytest

from tests.submission.samples import (
    CELLS,
    DOUBLE,
    MODULE,
    RATIO,
    RIGHT,
    SETUP,
    SHORTEST,
    answers,
    read,
    read_bytes,
)


@pytest.mark.parametrize(
    "line",
    [
        "!pip install numpy",
        "!echo it's (open",
        "!ls \\\n  -l",
        "%matplotlib inline",
        "%timeit double(2)",
        "files = !ls",
        "here = %pwd",
        "double?",
        "??double",
        "pip install numpy",
        "for name in 'ab':\n    !echo {name}",
        "get_ipython().system('pip install numpy')",
    ],
)
def test_magic_in_an_answers_cell_is_passed_over(line):
    submission = read(SETUP, f"{line}\n{DOUBLE}", SHORTEST, RATIO)
    assert (answers(submission), submission.notes) == (RIGHT, ())
    (double,) = (each for each in submission.program.statements if "double" in each.binds)
    assert double.line == line.count("\n") + 2


@pytest.mark.parametrize("magic", ["%%time", "%%capture out", "%%timeit -n 1", "# mine\n%%time"])
def test_answer_under_a_cell_magic_is_kept(magic):
    submission = read(SETUP, f"{magic}\n{DOUBLE}", SHORTEST, RATIO)
    assert (answers(submission), submission.notes) == (RIGHT, ())


@pytest.mark.parametrize(
    "cell",
    [
        "ratio = %time double(0.75)",
        "%time ratio = double(\n    0.75)",
        "%%bash\nratio=3\n",
        "    ratio = 3\n    ratio /= 2",
        ">>> ratio = (1 +\n... 0.5)",
        "ratio = (7.5\n% 2)\n%ls",
        "async def half(x):\n    return x / 2\nratio = await half(3)",
        "print(1); ratio = 1.5; input('é')",
        "if __name__ == '__main__':\n    input()\n    oops(\n    ratio = 1.5",
    ],
)
def test_what_a_notebook_accepts_is_accepted(cell):
    first = RATIO if cell.startswith("%%bash") else "ratio = None"
    assert answers(read(SETUP, DOUBLE, SHORTEST, first, cell)) == RIGHT


@pytest.mark.parametrize("indent", ["", "if __name__ == '__main__':\n    "])
def test_nothing_inside_a_string_is_touched(indent):
    text = "\n!ls\n%time x\n    ratio = 1,5\n“a”\xa0\tb?\ndef double(x):\n"
    submission = read(f'%ls\n{indent}ratio = """{text}"""\n%ls')
    assert answers(submission) == {"ratio": text}


def test_writefile_cells_become_modules_and_data(tmp_path):
    submission = read(
        f"%%writefile helper.py\n{SETUP}\n{DOUBLE}",
        f"%%writefile -a helper.py\n{SHORTEST}",
        "%%writefile ratio.txt\n1.5",
        "%%writefile ../outside.txt\nx",
        "%run helper.py\nratio = float(open('ratio.txt').read())",
    )
    assert answers(submission) == RIGHT
    assert list(submission.program.files) == ["ratio.txt", "helper.py"]


def test_exported_scripts_keep_the_answers_under_magics(tmp_path):
    jupyter = f"get_ipython().run_cell_magic('time', '', {DOUBLE!r})"
    colab = "# Commented out IPython magic to ensure Python compatibility.\n# %%time\n"
    colab += "".join(f"# {line}\n" for line in SHORTEST.split("\n"))
    timed = "ratio = get_ipython().run_line_magic('time', 'double(0.75)')"
    script = "\n\n".join([SETUP, jupyter, colab, timed])
    assert answers(read_bytes(tmp_path, script, "hw.py")) == RIGHT


BROKEN = {
    "no colon": ("def double(x)\n    return 2 * x", 1),
    "open bracket": ("def double(x):\n    return (2 * x", 2),
    "open string": ("def double(x):\n    return 'x", 2),
    "open docstring": ('def double(x):\n    """Twice.\n    return 2 * x', 2),
    "indentation": ("def double(x):\n    y = x\n      return 2 * y", 3),
    "return at the margin": ("def double(x):\n    y = x\nreturn 2 * y", 3),
    "break outside a loop": ("def double(x):\n    break", 2),
    "no body": ("def double(x):", 1),
    "no def": ("double(x):\n    return 2 * x", 1),
    "decorated": ("@staticmethod\ndef double(x):\n    return 2 x", 3),
    "Python 2": ("def double(x):\n    print x", 2),
}


@pytest.mark.parametrize("kind", BROKEN)
def test_syntax_error_costs_only_its_own_function(kind, tmp_path):
    source, line = BROKEN[kind]
    documented = SHORTEST.replace(":\n", ':\n    """A path."""\n')
    in_cell = read(SETUP, f"{source}\n{documented}", RATIO)
    in_module = read_bytes(tmp_path, "\n".join([SETUP, source, documented, RATIO]), "hw.py")
    for submission, place in [(in_cell, f"cell 2, line {line}"), (in_module, f"line {line + 2}")]:
        assert answers(submission) == {"shortest_path": ["S", 3], "ratio": 1.5}
        assert f"syntax error ({place})" in submission.absent["double"]
        assert submission.notes == ()


def test_stray_space_before_a_definition_spares_both_functions():
    submission = read(f"{SETUP}\n{DOUBLE}\n {SHORTEST}\n{RATIO}\n print(ratio)")
    assert answers(submission) == RIGHT


def test_syntax_error_in_a_helper_is_told_to_the_answer_that_calls_it():
    submission = read("def twice(x)\n    return 2 * x", "def double(x):\n    return twice(x)")
    assert "relies on has a syntax error (cell 1, line 1)" in submission.remarks["double"][0]


def test_failing_name_in_an_import_list_spares_the_others():
    assert answers(read("import no_such_module, math\nFACTOR = 2", *CELLS[1:])) == RIGHT


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("ratio = “S → l’été”", "S → l’été"),
        ("ratio = ‘l’été’", "l’été"),
        ("ratio = «\xa0S-G\xa0»", "S-G"),
        ('ratio = "S-G”', "S-G"),
        ("ratio = [“a”, '“b”']  # “", ["a", "“b”"]),
        ("ratio\xa0=\u200b −2", -2),
        ("if True:\n\xa0\xa0ratio = 2", 2),
        ("if True:\n    a = 2\n\tratio = a", 2),
    ],
)
def test_word_processor_damage_is_repaired_with_a_note(source, value):
    submission = read(source)
    assert answers(submission) == {"ratio": value}
    assert "cell 1, line 1" in submission.notes[0]


def test_tabs_with_two_readings_are_not_guessed():
    source = "def double(x):\n    if x:\n        x = 1\n\treturn x"
    assert "syntax error" in read(source).absent["double"]


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("1,92", "1,92"),
        ("1,05  # about", "1,05"),
        ("1,50", "1,50"),
        ("1,5", "1,5"),
        ("-0,5", "-0,5"),
        ("1, 5", (1, 5)),
        ("1,5,7", (1, 5, 7)),
        ("[1,5]", [1, 5]),
        ("{'a': 1,05, 'b': [1,5],\n'c': 2,5}", {"a": "1,05", "b": [1, 5], "c": "2,5"}),
        ("dict(a=1,5)", {"a": "1,5"}),
        ("{}\nratio['a'] = 1,50", {"a": "1,50"}),
        ("0\npair = 1,5\nratio = pair", (1, 5)),
    ],
)
def test_decimal_comma_is_never_misread(typed, value):
    assert answers(read(f"ratio = {typed}")) == {"ratio": value}


@pytest.mark.parametrize(
    ("typed", "student"),
    [
        ('""', ""),
        ('" ab12 "', "ab12"),
        ("20417", "20417"),
        ("00417  # mine", "00417"),
        ("e20417", "e20417"),
        ("“ab12”", "ab12"),
        ('"ab12"\nSTUDENT_ID = ""', "ab12"),
        ("input()", ""),
    ],
)
def test_student_id_is_read_without_running_anything(typed, student):
    assert read(f"STUDENT_ID = {typed}", MODULE).declared_student == student


@pytest.mark.parametrize("source", ["1+" * 50_000 + "1", "(" * 5_000, "lambda: " * 900 + "1", "\0"])
def test_code_past_the_parsers_own_limits_spares_the_rest(source):
    assert answers(read(*CELLS, f"other = {source}")) == RIGHT


def test_a_future_import_holds_for_later_cells():
    cells = ["from __future__ import annotations", "def f(x: int): pass"]
    assert answers(read(*cells, "ratio = f.__annotations__")) == {"ratio": {"x": "int"}}
