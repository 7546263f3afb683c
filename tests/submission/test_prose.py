"""Written answers reach the marker as they were typed, and never cost any code."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.course.starters import starter
from grader.handout.selfcheck_backend.history import current_cells
from grader.submission import Wanted
from tests.submission.samples import DOUBLE, RIGHT, SETUP, WANTED, answers, read
from tests.support.course import COURSE

WHY, HOW = (Wanted(name, None, 'r"""\n"""', is_prose=True) for name in ("why", "how"))
ASKED = [*WANTED, WHY, HOW]
BELOW = '''

# The second question.
how = """
Mine.
"""

def shortest_path(graph, start):
    """
    A path.
    """
    return [start, math.floor(graph)]

ratio = 1.5
'''
TYPED = [
    r"$\frac{a}{b}$",
    r"$w \uparrow$, so \x, \N and \U fall",
    r"C:\Users\nina\new\table.txt",
    r"\ud83d\ude00 and \u00e9",
    r"$a \neq b$, $\nu \times \theta \to \beta$",
    r"\begin{pmatrix} a \\ b \end{pmatrix}",
    r"$a \\ b$",
    r"Each row ends in \n, as \t would not do.",
    r'It is in "C:\temp\" now',
    "It ends in a backslash \\",
    "A hard\\\nbreak",
    'She said "no", and it\'s "so"',
    'I tried """this"""\nand $\\underline{that}$',
    "$\\uparrow$\ndouble = 3\nratio = 2\n%time ls",
]
WRITTEN = {
    r'"""$\\frac{a}{b}$' + '\n"""': r"$\frac{a}{b}$",
    r'r"""$\frac{a}{b} \\alpha \n$"""': r"$\frac{a}{b} \\alpha \n$",
    r'"a\nb"': "a\nb",
    r'"a\tb\r\nc \u00e9 \N{DEGREE SIGN}"': "a\tb\r\nc é °",
    r'"$a \neq b$"': r"$a \neq b$",
    r'"C:\new"': r"C:\new",
    r'"\N{nothing} \ud83d\ude00"': r"\N{nothing} \ud83d\ude00",
    r"'it\'s $\alpha$'": r"it's $\alpha$",
    '"""\\\nOne \\\nline, \\"quoted\\".\n"""': 'One line, "quoted".',
    '(\n  "$\\alpha$\\n"  # first\n  "$\\\\beta$ " + r"$\\tau$"\n)': "$\\alpha$\n$\\beta$ $\\tau$",
    r'f"""$\frac{{{double(2)}}}{{3}} \uparrow$"""': r"$\frac{4}{3} \uparrow$",
    r'f"""$\frac{a}{b}$"""': r"$\frac{a}{b}$",
    r'f"""$\frac{}{a b}$"""': r"$\frac{}{a b}$",
    r'"$\frac{a}{b}$ {}".format(2)': r"$\frac{a}{b}$ {}",
    r'"\n".join(["$\beta$", str(double(4))])': "$\\beta$\n8",
    '"a"\nwhy += " $\\beta$"': r"a $\beta$",
    '"""\n$\\beta$\n""".strip()': r"$\beta$",
    "“$\\uparrow$”": r"$\uparrow$",
    '""\ntext = "\\frac \\beta \\theta\\tand"\nwhy = text': "\\frac \\beta \\theta\tand",
    '"half " + chr(0xD83D)': r"half \ud83d",
    '"""She said "no""""': 'She said "no"',
    '"""\nShe said "no""""': 'She said "no"',
    '"""\nIn C:\\temp\\"""': "In C:\\temp\\",
    'r"""In C:\\temp\\"""': "In C:\\temp\\",
    '"It ends in \\"': "It ends in \\",
    '"The "best" one"': 'The "best" one',
    "'It's 2.5'": "It's 2.5",
    '"Two\nlines"': "Two\nlines",
    '"""\nNever closed.\ndouble = 3': "Never closed.\ndouble = 3",
    '"""\n"""After the quotes': "After the quotes",
    "I would take 2.5, since it's cheap": "I would take 2.5, since it's cheap",
}
WRITTEN |= {f'{raw}"""\n{text}\n"""': text for text in TYPED for raw in ("", "r")}


def marked(submission, name="why"):
    namespace = {}
    for statement in submission.program.statements:
        try:
            exec(statement.source, namespace)
        except (NameError, KeyError):
            assert statement.source.startswith("why")
    return submission.prose[name].text(namespace.get(name))


@pytest.mark.parametrize(("written", "text"), WRITTEN.items())
@pytest.mark.parametrize("below", ["", BELOW], ids=["last", "above code"])
def test_prose_is_read_as_typed(written, text, below):
    submission = read(f"{SETUP}\n{DOUBLE}\n\nwhy = {written}{below}", wanted=ASKED)
    assert marked(submission) == text
    assert submission.syntax_errors == ()
    assert list(submission.absent) == ([] if below else ["shortest_path", "ratio", "how"])
    assert not below or marked(submission, "how") == "Mine."


@pytest.mark.parametrize(("written", "text"), WRITTEN.items())
def test_the_self_check_reads_the_same_from_a_cell_that_was_partly_replaced(written, text):
    history = [SETUP, f"{DOUBLE}\n\nwhy = {written}", DOUBLE + " + 0"]
    cells = current_cells(history, {each.name: each for each in ASKED})
    assert marked(read(*cells, wanted=ASKED)) == text


@pytest.mark.parametrize(
    "code",
    ["FACTOR = 2", "if True:\n    FACTOR = 2", 'def f():\n    """\n    F.\n    """\nFACTOR = 2'],
)
def test_an_unclosed_answer_ends_where_code_resumes(code):
    submission = read(f'why = """\nSo\n\nw = 2 is best.\n\n{code}\n{DOUBLE}', wanted=ASKED)
    assert marked(submission) == "So\n\nw = 2 is best."
    assert answers(submission) == {"double": 42}
    assert "quoted (cell 1, line 1)" in submission.notes[0]


def test_the_starters_closing_quotes_may_be_left_under_a_closed_answer():
    submission = read(f'{SETUP}\nwhy = """So."""\n"""\n{DOUBLE}{BELOW}', wanted=ASKED)
    assert (marked(submission), answers(submission)) == ("So.", RIGHT)
    assert [error.names for error in submission.syntax_errors] == [()]


def test_a_stray_space_after_prose_costs_nothing():
    submission = read('why = """\nSo.\n"""\n ratio = 1.5', wanted=ASKED)
    assert (marked(submission), answers(submission)) == ("So.", {"ratio": 1.5})


def test_broken_code_that_builds_an_answer_is_still_a_syntax_error():
    (error,) = read('why = "w is " + str(2', wanted=ASKED).syntax_errors
    assert error.names == ("why",)


def test_other_strings_keep_pythons_meaning():
    submission = read('ratio = "\\frac"; why = "\\frac"', wanted=ASKED)
    assert (answers(submission), marked(submission)) == ({"ratio": "\frac"}, r"\frac")


@pytest.mark.parametrize("blank", ['"""\n"""', 'r"""\n"""', '"""', '""'])
def test_a_released_starter_is_blank_and_so_is_a_new_one(blank):
    assert "still the empty starter" in read(f"why = {blank}", wanted=ASKED).absent["why"]


def test_python_itself_takes_latex_in_the_new_starter():
    namespace = {}
    blank = starter(COURSE.exercise("pareto_knee").spec).rpartition("\n\n")[2]
    exec(blank.replace('"""\n"""', '"""\n\\uparrow \\frac\n"""'), namespace)
    assert namespace["knee_reason"] == "\n\\uparrow \\frac\n"


WORDS = [*"\n\n \"'#(){}=%$é", "a", "nu", "x", "ratio = 2", "import a"]


@given(st.lists(st.sampled_from(WORDS)).map("".join).filter(lambda text: '"""' not in text))
def test_prose_with_no_backslash_reads_as_python_reads_it(text):
    assert marked(read(f'why = """\n{text}\n"""{BELOW}', wanted=ASKED)) == text.strip()


@given(
    st.lists(st.sampled_from([*"\n \\\\\"'#({}%u", '"""', "So"])).map("".join),
    st.sampled_from(['"""', 'r"""', '"', "'"]),
    st.sampled_from(['"""', '\n"""', '"', ""]),
)
def test_no_prose_costs_the_code_around_it(text, opening, closing):
    source = f"{SETUP}\n{DOUBLE}\n\nwhy = {opening}So {text}{closing}{BELOW}"
    submission = read(source, wanted=ASKED)
    assert not {*RIGHT, "how"} & submission.absent.keys()
    assert submission.prose["how"].string == "\nMine.\n"
