import pytest
from axe_playwright_python.sync_playwright import Axe

from grader.report import disclose, write
from grader.report.templating import environment
from tests.report import samples
from tests.support.course import graded, grader_for

MARKUP = "</pre></script><img src=x onerror=alert(1)><b id=planted>"
OPEN_ALL = "document.querySelectorAll('details').forEach(each => each.open = true)"


def visit(page, result, folder):
    page.goto(write(result, folder).as_uri())
    return page


@pytest.fixture(scope="module")
def early_stop():
    return disclose(graded("astar", "goal_test_on_generation"), "full")


def test_a_real_replay_steps_by_buttons_and_keys(page, early_stop, tmp_path):
    replay = visit(page, early_stop, tmp_path).locator(".diagnosis .replay")
    shown = replay.locator(".step:visible")
    assert "Step 1 of 2" in shown.inner_text()
    assert replay.locator("[data-key][data-state=wrong]").count() == 0

    replay.get_by_role("button", name="Next").click()
    assert "First wrong step" in shown.inner_text()
    assert shown.locator("th").all_inner_texts() == ["Frontier", "g", "h", "f"]
    assert replay.locator("[data-key][data-state=wrong]").count() == 1

    page.keyboard.press("ArrowLeft")
    assert "Step 1 of 2" in shown.inner_text()
    replay.get_by_role("button", name="First wrong step").click()
    assert "Step 2 of 2" in shown.inner_text()


def test_the_replay_follows_their_line_and_marks_what_changed(page, tmp_path):
    page.set_viewport_size({"width": 375, "height": 700})
    replay = visit(page, samples.mixed(), tmp_path).locator(".diagnosis .replay")
    current, shown = replay.locator("[aria-current]"), replay.locator(".step:visible")
    assert "problem.successors" in current.inner_text()
    assert shown.locator(".changed").count() == 0
    assert "is_goal" in replay.locator(".suspect").inner_text()

    replay.get_by_role("button", name="First wrong step").click()
    assert "return path" in current.inner_text()
    assert shown.locator(".changed dd").all_inner_texts() == ["2"]
    assert shown.locator(".own dd").all_inner_texts() == ["{'S'}", "2"]
    assert "not your variables" in shown.locator(".ours").inner_text()


def test_a_notebooks_replays_step_without_a_script_and_apart(browser):
    shown = environment.from_string(
        '{% from "replay.html" import replay %}<style>{{ resources.stylesheet()|safe }}</style>'
        '<div class="grader-report">{{ replay(run, false) }}{{ replay(run, false) }}</div>'
    ).render(run=samples.replay())
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.set_content(shown)
        for button in (".forth", ".forth", ".back"):
            page.locator(f"{button}:visible").first.click()
        page.keyboard.press("ArrowRight")
        first, second = page.locator(".step:visible").all()
        assert "Step 3 of 4" in first.inner_text()
        assert "return path" in first.locator("[aria-current]").inner_text()
        assert first.locator("[data-key][data-state=wrong]").count() == 1
        assert "Step 1 of 4" in second.inner_text()


@pytest.mark.parametrize("scripted", [True, False])
def test_a_step_may_have_a_picture_of_its_own(scripted):
    run = samples.replay()
    run.steps[1].figure, run.figure = run.figure, None
    template = '{% from "replay.html" import replay %}{{ replay(run, scripted) }}'
    steps = environment.from_string(template).render(run=run, scripted=scripted).split("Step ")
    assert [each[:6] for each in steps if "<figure>" in each] == ["2 of 4"]


def test_without_javascript_every_step_shows(browser, early_stop, tmp_path):
    with browser.new_context(java_script_enabled=False) as context:
        page = visit(context.new_page(), early_stop, tmp_path)
        assert page.locator(".diagnosis .step:visible").count() == 2
        assert page.locator("button:visible").count() == 0


@pytest.mark.parametrize(("lang", "scheme"), [("en", "light"), ("fr", "dark")])
def test_axe_finds_nothing_serious(page, lang, scheme, tmp_path):
    page.emulate_media(color_scheme=scheme)
    for result in (samples.mixed(lang), samples.ungraded("unreadable", "Empty.", lang=lang)):
        visit(page, result, tmp_path).evaluate(OPEN_ALL)
        found = Axe().run(page).response["violations"]
        assert [each for each in found if each["impact"] in ("serious", "critical")] == []


def test_it_fits_a_phone_and_fetches_nothing(page, tmp_path):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 340, "height": 700})
    visit(page, samples.mixed("fr"), tmp_path).evaluate(OPEN_ALL)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    assert requests == [page.url]


def test_a_statements_formulas_are_set(page, tmp_path):
    visit(page, samples.mixed(), tmp_path).evaluate(OPEN_ALL)
    base, exponent = (each.bounding_box() for each in page.locator("msup >> nth=0 >> > *").all())
    assert exponent["y"] < base["y"]
    assert "$" not in page.locator(".prose").first.inner_text()


def test_a_students_markup_stays_text(page, tmp_path):
    cells = [
        f"def astar(problem, h):\n    print('printed', {MARKUP!r})\n"
        f"    held = 'held ' + {MARKUP[:30]!r}\n    return [{MARKUP!r}]",
        f"def ucs(problem):\n    raise type({MARKUP!r}, (Exception,), {{}})('raised {MARKUP}')",
    ]
    with grader_for("astar", "ucs") as grader:
        result = grader.grade_cells(cells, f"file {MARKUP}", f"name {MARKUP}")
    text = visit(page, result, tmp_path).locator("body").text_content()
    assert page.locator("#planted, img").count() == 0
    for place in ("file ", "name ", "printed ", "raised ", "['"):
        assert place + MARKUP in text
    assert f"held {MARKUP[:30]}" in page.locator(".variables").first.text_content()
