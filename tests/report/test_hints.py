"""A statement's hints, as a page and as a notebook's reader show them."""

import pytest
from markdown_it import MarkdownIt

from grader.i18n import language
from grader.report import render_markdown
from grader.report.hints import Passage, passages
from grader.report.markdown import notebook_markdown, render_statement

STATEMENT = """Sort it, with <b id=planted> and `a<b`.

> [!HINT] A nudge, with a [link][book].
> [!hint]
> A plan: </details><img id=planted src=x>
that runs on.
>
> - `x<y`

> A quotation.

```
> [!HINT] An example.
<code>
```

[book]: #book
"""
READERS = {
    "page": render_markdown,
    "statement": render_statement,
    "notebook": lambda text: MarkdownIt("commonmark").render(notebook_markdown(text)),
}


@pytest.mark.parametrize("read", READERS.values(), ids=READERS)
def test_each_hint_opens_on_its_own_and_html_stays_text(page, read):
    page.set_content(read(STATEMENT))
    body = page.locator("body")
    assert page.locator("summary").all_inner_texts() == ["Hint 1 of 2", "Hint 2 of 2"]
    for shown in ("<b id=planted> and a<b", "A quotation.", "> [!HINT] An example.\n<code>"):
        assert shown in body.inner_text()
    assert not any(word in body.inner_text() for word in ("nudge", "plan:", "runs on", "x<y"))

    page.get_by_text("Hint 1 of 2").click()
    assert page.get_by_role("link", name="link").is_visible()
    assert "A plan" not in body.inner_text()
    page.get_by_text("Hint 2 of 2").click()
    assert "A plan: </details><img id=planted src=x> that runs on." in body.inner_text()
    assert page.locator("details li").inner_text() == "x<y"
    assert page.locator("#planted").count() == 0


@pytest.mark.parametrize("read", READERS.values(), ids=READERS)
def test_the_label_follows_the_language(read):
    assert "Hint 1 of 1" in read("> [!HINT] A")
    with language("fr"):
        assert "Indice 1 sur 1" in read("> [!HINT] A")


def test_an_empty_hint_is_left_out():
    assert passages("A\n> [!HINT]\n\n> [!HINT] B") == [Passage("A"), Passage("B", "Hint 1 of 1")]


@pytest.mark.parametrize(
    "text", ["$a<b$ and $$c<d$$", "1 < 2", "<https://example.org>", "``a`<b``", "    <b>", r"\<b>"]
)
def test_a_notebook_keeps_what_is_no_tag(text):
    assert notebook_markdown(text) == text
