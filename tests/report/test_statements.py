"""A statement's images and simple HTML, in a report, in statements.html and in a notebook."""

import io
import json
import random

import pytest
from markdown_it import MarkdownIt
from PIL import Image

from grader.authoring.completeness import gaps
from grader.authoring.scaffolding import scaffold
from grader.checking.images import image_paths, images_of
from grader.course import Course
from grader.errors import GraderError
from grader.grading import Grader
from grader.handout import handout_files
from grader.report import disclose, render, render_markdown
from grader.report.markdown import notebook_markdown, render_statement

SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7" onload="alert(1)">
<script>alert(2)</script><image href="https://example.org/a.png"/></svg>"""
PICTURES = """![A grid](grid.png "The grid") and ![][map], but not `![](code.png)`.

<center>
    <IMG SRC='figures/carte été.png' style="width: 20px" onerror="alert(3)">
</center>

> [!HINT] ![](<a drawing.svg>)

<!-- ![](old.png) -->

[map]: figures/carte%20%C3%A9t%C3%A9.png
"""


def png(size):
    pixels = random.Random(0).randbytes(3 * size[0] * size[1])
    Image.frombytes("RGB", size, pixels).save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


@pytest.fixture
def course(tmp_path):
    scaffold(tmp_path, "biggest")
    folder, figures = tmp_path / "exercises/biggest", tmp_path / "student_template/lab/figures"
    spec = json.loads((folder / "spec.json").read_bytes()) | {"material": "lab"}
    (folder / "spec.json").write_text(json.dumps(spec))
    (folder / "statement.en.md").write_text(PICTURES, "utf-8")
    (folder / "grid.png").write_bytes(png((5, 5)))
    (folder / "a drawing.svg").write_text(SVG)
    figures.mkdir(parents=True)
    (figures / "carte été.png").write_bytes(png((6, 6)))
    return Course(tmp_path)


def test_every_page_shows_the_images_and_loads_and_runs_nothing(course, page):
    files = handout_files(course, course.select(), "en")
    with Grader(course, course.select(), allow_unconfined=True) as grader:
        result = grader.grade(course.reference_dir / "biggest/solution.py")
    cell = "".join(json.loads(files["homework.ipynb"])["cells"][3]["source"])
    reader = MarkdownIt("commonmark")
    reader.validateLink = bool
    pages = [render(disclose(result, "examples")), files["statements.html"].decode()]
    events = []
    page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
    page.route("**/*", lambda route: (events.append(route.request.url), route.abort()))
    for html in (*pages, reader.render(cell)):
        page.goto("about:blank")
        page.set_content(html)
        widths = page.evaluate("[...document.images].map(each => each.naturalWidth)")
        assert (widths, events) == ([5, 6, 6, 7], [])
        assert page.locator("center img").get_attribute("width") == "20px"
        assert "![](code.png)" in page.content()
    assert "selfcheck/kit/exercises/biggest/grid.png" in files


def test_a_large_image_is_shrunk(course):
    exercise = course.exercise("biggest")
    (exercise.folder / "grid.png").write_bytes(photo := png((2400, 100)))
    assert len(images_of(exercise)["grid.png"]) < len(photo) / 8


def test_a_missing_image_is_named_and_costs_no_grade(course):
    exercise = course.exercise("biggest")
    (exercise.folder / "grid.png").unlink()
    with pytest.raises(GraderError, match=r"biggest shows grid\.png, but"):
        handout_files(course, course.select(), "en")
    assert any("grid.png" in gap for gap in gaps(course, exercise, []))
    assert "[A grid]" in render_statement(exercise.statement, 1, images_of(exercise))


def test_only_public_images_are_read(course):
    exercise = course.exercise("biggest")
    (exercise.folder / "hidden_files").mkdir()
    names = ["hidden_files/a.png", "../b.png", str(course.root / "c.png"), "hidden_checks.py"]
    for name in names:
        (exercise.folder / name).touch()
    (exercise.folder / "statement.en.md").write_text("".join(f"![](<{n}>)" for n in names))
    assert image_paths(exercise) == dict.fromkeys(names)


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("a<br>b</br><B>c</b>", "<p>a<br>b<br><b>c</b></p>"),
        ("<font color=red size=9>a", '<p><font color="red">a</font></p>'),
        ('a <span style="color: #00f">b</span>', '<p>a <font color="#00f">b</font></p>'),
        ("a <!-- b -->\n\n<!-- c\n\nd -->\n<style>p {}</style>", "<p>a </p>"),
        (
            "<table>\n    <tr><td colspan=2>`a`</table>",
            '<table><tr><td colspan="2"><code>a</code></td></tr></table>',
        ),
        ("<pre>\n a*b* &lt;\n</pre>", "<pre><code> a*b* &lt;</code></pre>"),
        ("</div><div class=card>\n\n- a</div>", "<div><ul><li>a</li></ul></div>"),
        ("if a<b>c, in <state>", "<p>if a&lt;b&gt;c, in &lt;state&gt;</p>"),
        ('<a href="javascript:f()" onclick="f()">a</a>', "<p><a>a</a></p>"),
        (
            '<a href="java&#9;script:f()">a</a> [b](data:image/svg+xml,c)',
            "<p><a>a</a> <a>b</a></p>",
        ),
        ("<script>f()</script>\n\na <iframe src=b>", "<p>a &lt;iframe src=b&gt;</p>"),
        ("![a](https://example.org/b)", '<p><a href="https://example.org/b">[a]</a></p>'),
    ],
)
def test_simple_html_is_read_and_the_rest_does_nothing(text, html):
    assert render_statement(text).replace("\n", "") == html


def test_formulas_are_read_as_a_notebook_reads_them():
    html = render_statement("$ a $\n\n\\begin{align*}b &= c\\end{align*}\n\n<div>$d$</div>")
    assert html.count("<math") == 3


def test_a_notebook_keeps_the_same_html():
    text = "<b>a</b><br> <state> <!-- b -->\n\n```\n<!-- <c> -->\n```"
    assert notebook_markdown(text) == "<b>a</b><br> &lt;state> \n\n```\n<!-- <c> -->\n```"


def test_other_peoples_html_stays_text():
    assert render_markdown("<b>a</b>") == "<p>&lt;b&gt;a&lt;/b&gt;</p>\n"


def test_a_missing_statement_is_named_before_any_grading(course):
    for path in course.exercises_dir.glob("biggest/statement.*"):
        path.unlink()
    with pytest.raises(GraderError, match=r"statement\.en\.md is missing"):
        Grader(course, course.select(), allow_unconfined=True).__enter__()
