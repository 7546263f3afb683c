"""Two people decide about one class at once, and neither loses anything."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timezone

from grader.classroom.gradebook import decisions
from grader.classroom.policy import Policy
from tests.service.harness import RIGHT, on_one_database, text_of
from tests.service.test_browser import complaints, live, login_url  # noqa: F401

SETTINGS = "class/settings"


def test_of_two_saves_at_once_one_is_refused_and_then_keeps_the_others_change(site):
    first, second = site.visit("staff-1"), site.visit("staff-2")
    forms = [
        (first, first.settings() | {"deadline": "2030-03-04T17:00"}),
        (second, second.settings() | {"attempts": "3", "closes_at_deadline": "on"}),
    ]
    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(lambda p: p[0].post(SETTINGS, action="save", **p[1]), forms))
    assert sorted(each.status_code for each in answers) == [200, 409]
    loser = [each.status_code for each in answers].index(409)
    assert f"last by Staff {2 - loser}" in text_of(answers[loser])
    again = forms[loser][0].form(answers[loser], "save")
    assert "are saved" in text_of(forms[loser][0].post(SETTINGS, **again))
    saved = first.settings()
    assert (saved["deadline"], saved["attempts"]) == ("2030-03-04T17:00", "3")
    assert saved["closes_at_deadline"] == "on"


@on_one_database
def test_a_mistyped_form_is_still_compared_with_what_its_author_saw(site):
    first, second = site.visit("staff-1"), site.visit("staff-2")
    stale = first.settings()
    second.configure(deadline="2030-03-04T17:00")
    mistyped = first.post(SETTINGS, action="save", **stale | {"percent_per_day": "ten"})
    assert mistyped.status_code == 400
    mended = first.post(SETTINGS, **first.form(mistyped, "save") | {"percent_per_day": "10"})
    assert "Deadline: was none, is now “2030-03-04 17:00”" in text_of(mended)
    assert second.settings()["deadline"] == "2030-03-04T17:00"


@on_one_database
def test_saving_settings_keeps_what_the_form_cannot_show(site):
    staff = site.visit("staff-1")
    book = site.store.classes()[0]
    # Paris has 02:30 twice on that night, and this is the second.
    due = datetime(2030, 10, 27, 1, 30, 59, tzinfo=timezone.utc)
    decisions.set_policy(book, Policy(due, "Europe/Paris", percent_per_day=100 / 3), by="a script")
    assert "Nothing changed" in staff.configure()
    staff.configure(grace_minutes="5")
    assert book.settings.policy == Policy(due, "Europe/Paris", 5, 100 / 3)
    staff.configure(zone="UTC")
    assert book.settings.policy.deadline == due.replace(hour=2)


@on_one_database
def test_every_form_about_a_student_is_guarded_and_takes_a_double_click(site):
    site.graded(RIGHT)
    first, second = site.visit("staff-1"), site.visit("staff-2")
    first.configure(attempts="2", deadline="2030-03-04T17:00")
    record = first.page_of("student-1")
    book = site.store.classes()[0]
    part = {"exercise": "largest"}
    for action, mine, (their_action, theirs) in [
        ("override", part | {"score": "1"}, ("override", part | {"score": "2"})),
        ("restore", {}, ("override", part | {"score": "2.5"})),
        ("excuse", {}, ("override", {"score": "4"})),
        ("extend", {"deadline": "2030-03-05T17:00"}, ("extend", {"deadline": "2030-03-09T17:00"})),
        ("allow", {"extra": "1"}, ("allow", {"extra": "2"})),
    ]:
        stale = first.form(record, action) | mine | {"reason": "As typed"}
        second.act(record, their_action, reason="Theirs", **theirs)
        history = book.audit.events()
        refused = first.post(record, **stale)
        assert refused.status_code == 409 and "last by Staff 2" in text_of(refused), action
        assert book.audit.events() == history
        again = first.form(refused, action)
        assert again | {"seen": ""} == stale | {"seen": ""}
        assert [first.post(record, **again).status_code for _click in range(2)] == [200, 200]
        assert len(book.audit.events()) == len(history) + 1


@on_one_database
def test_in_a_browser_nothing_typed_is_lost(live, page, complaints):  # noqa: F811
    student = live.graded(RIGHT)
    colleague = live.visit("staff-2")
    record = colleague.page_of("student-1")

    def open_record():
        page.goto(login_url(live, "staff-1"), wait_until="commit")
        page.wait_for_url("**/visit/**", wait_until="commit")
        page.goto(page.url.removesuffix("class") + record)

    def save(form, answer):
        form.get_by_role("button", name="Save").click()
        page.locator("[data-notice]", has_text=answer).wait_for()

    override, extend = (page.locator(f"form:has([value={a}])") for a in ("override", "extend"))
    page.set_viewport_size({"width": 800, "height": 400})
    open_record()
    override.get_by_label("Score").fill("4")
    override.get_by_label("Reason").fill("Nearly right")
    extend.get_by_label("Own deadline").fill("2030-03-05T17:00")
    extend.get_by_label("Reason").fill("Ill")
    colleague.act(record, "override", score="1", reason="Copied")

    page.context.set_offline(True)
    save(extend, "No answer came")
    page.context.set_offline(False)
    save(extend, "extension is saved")
    assert 0 <= page.locator("[data-notice]").bounding_box()["y"] < 400 < page.evaluate("scrollY")
    assert override.get_by_label("Reason").input_value() == "Nearly right"

    page.context.clear_cookies()
    save(override, "kept in this tab")
    open_record()
    assert extend.get_by_label("Reason").input_value() == ""
    # The text that was kept was typed before the colleague's override was on the page.
    save(override, "last by Staff 2")
    assert "1 / 5" in colleague.read(record)
    save(override, "override is saved")
    assert "4 of 5 Nearly right" in colleague.read(record)

    # As in a frame that may keep nothing.
    page.add_init_script("Object.defineProperty(window, 'sessionStorage', {get() { throw 0 }})")
    student.act("work", "ask", exercise="largest", question="Why?")
    page.reload()
    page.get_by_label("Answer, which").fill("Half written")
    override.get_by_label("Score").fill("9")
    override.get_by_label("Reason").fill("Too much")
    save(override, "between 0 and 5")
    assert page.get_by_label("Answer, which").input_value() == "Half written"
    assert complaints == []
