import pytest

from grader.importing.packages import needed_packages
from tests.support.importing import Read, code, hidden, question, raw, solution, text

ASKED = [code(solution("x = 1")), code("assert x")]


def under(read, folder):
    names = (path.removeprefix(folder) for path in read.files if path.startswith(folder))
    return set(names) - {"homework.ipynb"}


def public(read):
    return under(read, "student_template/lab/")


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        (code("open('data/a.csv')"), {"data/a.csv"}),
        (code("open(os.path.join('data', 'a.csv'))"), {"data/a.csv"}),
        (code("open(Path('data') / 'a.csv')"), {"data/a.csv"}),
        (code("open(f'data/{name}.csv')"), {"data/a.csv", "data/b.csv"}),
        (code("glob('./data/*.txt')"), {"data/c.txt"}),
        (code("os.listdir('data')"), {"data/a.csv", "data/b.csv", "data/c.txt"}),
        (code("table['data']"), set()),
        (code("!head data/b.csv"), {"data/b.csv"}),
        (code("import tools"), {"tools.py", "more.py", "data/c.txt"}),
        (text("![](une%20image.png)"), {"une image.png"}),
        (text('<img src="une image.png">'), {"une image.png"}),
        (text("See [this](other.ipynb), `marked.py` and solutions.pdf."), set()),
        (code("glob('*')"), set()),
    ],
)
def test_only_what_the_notebook_refers_to_goes_out(tmp_path, cell, expected):
    names = ["data/a.csv", "data/b.csv", "data/c.txt", "data/answers.csv", "data/.secret"]
    files = dict.fromkeys([*names, "une image.png", "other.ipynb", "solutions.pdf", "more.py"], "")
    files |= {"tools.py": "import more\nopen('data/c.txt')", "marked.py": solution("x = 1")}
    assert public(Read(tmp_path, [cell, *ASKED], files)) == expected


def test_what_only_hidden_tests_or_solutions_use_stays_back(tmp_path):
    names = ["data/train.csv", "data/labels.csv", "words.txt", "table.json", "out.csv", "notes.txt"]
    cells = [
        text("The folder `data/` has what you need, with words.txt. Save out.csv."),
        code(solution("x = open('words.txt'), open('table.json')\nframe.to_csv('out.csv')")),
        code("assert x\n" + hidden("assert open('data/labels.csv')")),
    ]
    read = Read(tmp_path, cells, dict.fromkeys(names, ""))
    assert public(read) == {"data/train.csv", "words.txt"}
    assert under(read, "exercises/lab_x/hidden_files/") == {"data/labels.csv"}
    assert "2: table.json is not handed out. Only a solution uses it." in read.remarks
    assert "left behind: notes.txt, out.csv." in read.remarks


def test_a_package_goes_out_without_the_module_that_only_hidden_tests_import(tmp_path):
    files = {"kit/__init__.py": "from . import answers", "kit/answers.py": "", "kit/cases.py": ""}
    test = code(hidden("from kit import answers, cases\nassert x in cases.ALL"))
    read = Read(tmp_path, [code("import kit"), ASKED[0], test], files)
    assert public(read) == {"kit/__init__.py", "kit/answers.py"}
    assert under(read, "exercises/lab_x/hidden_files/") == {"kit/cases.py"}


def test_otters_lists_of_files(tmp_path):
    settings = raw("# ASSIGNMENT CONFIG\nfiles: [pictures, gone.txt]\nautograder_files: [key.txt]")
    tests = [code("assert x"), code("assert x == open('key.txt').read()")]
    cells = [settings, *question("name: q", "", [code("x = 1 # SOLUTION")], tests)]
    read = Read(tmp_path, cells, {"pictures/a.png": "", "key.txt": ""})
    assert public(read) == {"pictures/a.png"}
    assert under(read, "exercises/lab_q/hidden_files/") == {"key.txt"}
    assert [check.is_hidden for check in read.checks] == [False, True]
    assert "gone.txt, which is missing" in read.remarks


def test_an_absolute_path_or_a_link_that_leaves_the_folder_is_refused(tmp_path):
    (tmp_path / "source").mkdir()
    (tmp_path / "outside.csv").write_text("")
    (tmp_path / "source" / "link.csv").symlink_to(tmp_path / "outside.csv")
    reading = code(f"open('link.csv'), open('{tmp_path}/outside.csv')")
    read = Read(tmp_path, [reading, *ASKED])
    assert not any("csv" in path for path in read.files)
    assert "outside.csv is not handed out. Its path is absolute" in read.remarks
    assert "1: link.csv is not handed out. It is a link" in read.remarks


ABOVE = ["../data/a.csv", "../data/exam.csv", "../img/a b.png", "../lib/kit.py", "../lib/other.py"]
ABOVE += ["../top.py", "../solutions/a.csv", "../ps2/lab.ipynb", "../ps2/b.csv", "../exam.pdf"]


@pytest.mark.parametrize(
    ("source", "becomes", "taken"),
    [
        ("open('../data/a.csv')", "open('outside/data/a.csv')", "data/a.csv"),
        ("os.path.join('..', 'data', 'a.csv')", "join('outside', 'data', 'a.csv')", "data/a.csv"),
        ("Path('..') / 'data' / 'a.csv'", "Path('outside') / 'data' / 'a.csv'", "data/a.csv"),
        ("top = '../data'\nopen(join(top, 'a.csv'))", "'outside/data'", "data/a.csv"),
        ("sys.path.append('../lib')\nimport kit", "append('outside/lib')", "lib/kit.py"),
        ("up = abspath('..')\nsys.path.append(up)\nimport top", "abspath('outside')", "top.py"),
        ("![](../img/a%20b.png)", "![](outside/img/a%20b.png)", "img/a b.png"),
        ("open('../solutions/a.csv'), open('../ps2/lab.ipynb')", "'../solutions/a.csv'", ""),
        ("os.listdir('../ps2'), os.listdir('..')", "'../ps2'", ""),
        ("![](../exam.pdf) See `../data/`.", "(../exam.pdf)", ""),
    ],
)
def test_files_above_the_notebook_move_into_the_material(tmp_path, source, becomes, taken):
    cell = text(source) if source.startswith("!") else code(source)
    read = Read(tmp_path, [cell, *ASKED], dict.fromkeys(ABOVE, ""))
    assert public(read) == ({f"outside/{taken}"} if taken else set())
    assert becomes in read.blank[0]
    assert (f"lead there: ../{taken}." in read.remarks) == bool(taken)


def test_what_only_a_hidden_test_reads_above_the_notebook_stays_hidden(tmp_path):
    test = code(hidden("assert x == open('../data/exam.csv').read()"))
    read = Read(tmp_path, [ASKED[0], test], dict.fromkeys(ABOVE, ""))
    assert public(read) == set()
    assert under(read, "exercises/lab_x/hidden_files/") == {"outside/data/exam.csv"}
    assert "'outside/data/exam.csv'" in read.checks[0].source


def test_an_imported_module_goes_out_without_its_solutions(tmp_path):
    module = "\n".join(["GIVEN = 1", solution("def crop(): return 'leak'")])
    cells = [code("sys.path.append('./code')\nfrom mine import *\ncrop()"), *ASKED]
    read = Read(tmp_path, cells, {"code/mine.py": module})
    assert read.files["student_template/lab/code/mine.py"] == b"GIVEN = 1\n# YOUR CODE HERE\n"
    assert "without its solutions and hidden tests. The notebook uses crop from" in read.remarks


def test_tracebacks_guarded_imports_and_own_modules_make_no_noise(tmp_path):
    cells = [
        text('```\nTraceback (most recent call last):\nopen("../Data/a.csv")\n```'),
        text('File "/usr/lib/decorator.py", line 3'),
        code("if is_colab:\n    from google.colab import drive\n    import not_here"),
        code("sys.path.append('code')\nimport tools, lacking"),
    ]
    layout = Read(tmp_path, [*cells, *ASKED], {"code/tools.py": ""}).layout
    assert needed_packages(layout.notebook, layout.material, ()) == []
    assert layout.notebook.remarks == [
        (4, "lacking is not installed. Install it, and import again.")
    ]
