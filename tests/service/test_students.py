import io
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta, timezone

from grader.service.tables import queue
from tests.service.harness import RIGHT, WRONG, text_of
from tests.service.platforms import CLAIM


def hours_ago(hours):
    return f"{datetime.now(timezone.utc) - timedelta(hours=hours):%Y-%m-%dT%H:%M}"


def test_a_student_uploads_waits_and_reads_each_report(site):
    site.visit("student-2").upload(RIGHT)
    student = site.visit()
    assert student.upload(WRONG).location == student.home + "attempts/1"
    assert "1 upload is ahead of yours" in student.read("attempts/1")
    assert student.get("attempts/1/status").json["done"] is False
    student.upload(RIGHT, "../Devoirs/été 1.py")
    site.grade()
    assert student.get("attempts/1/status").json["done"] is True
    assert "0 wins, though it is not in the list" in student.read("attempts/1")
    overview = student.read()
    assert "Report 2 3 / 5 counts" in overview and "Report 1 2 / 5" in overview
    assert " été 1.py" in overview
    assert student.get("attempts/2/file").text == RIGHT


def test_the_handout_has_the_schools_id_filled_in(site):
    student = site.visit(change={CLAIM + "lis": {"person_sourcedid": "sample-4021"}})
    response = student.get("handout")
    assert response.headers["Content-Disposition"] == "attachment; filename=homework.zip"
    with zipfile.ZipFile(io.BytesIO(response.data)) as handout:
        notebooks = [handout.read(name) for name in handout.namelist() if name.endswith(".ipynb")]
    assert any(b"sample-4021" in each for each in notebooks)


def test_two_students_never_share_an_id(site):
    same = {CLAIM + "lis": {"person_sourcedid": 4021}}
    assert "Your id, 4021," in site.visit(change=same).read()
    assert "Your id, student-2," in site.visit("student-2", change=same).read()


def test_the_launchs_locale_gives_french_pages_and_reports(site):
    student = site.graded(RIGHT, change={CLAIM + "launch_presentation": {"locale": "fr-CA"}})
    assert "Rendre votre travail" in student.read()
    assert '<html lang="fr">' in student.get("attempts/1").text
    assert "Ce fichier est vide" in text_of(student.upload(""))


def test_students_get_the_assignments_disclosure_and_staff_get_everything(site):
    student = site.graded(WRONG, assignment="exam")
    staff = site.visit("staff-1", assignment="exam")
    assert "0 wins" not in student.read("attempts/1")
    assert "0 wins" in staff.read(staff.page_of("student-1") + "/attempts/1")


def test_bad_uploads_are_explained_and_not_stored(open_site):
    site = open_site(upload_mb=1)
    student = site.visit()
    for response, status, cause in [
        (student.post("attempts"), 400, "Choose one file"),
        (student.upload(""), 400, "is empty"),
        (student.upload(b"#" * (2**20 + 1)), 413, "larger than 1 MB"),
        (student.upload(b"#" * 2**21), 413, "larger than 1 MB"),
    ]:
        assert response.status_code == status and cause in text_of(response)
    assert site.store.count(queue) == 0
    assert student.upload(b"#" * 2**20).status_code == 303


def test_neither_a_double_click_nor_an_unreadable_file_spends_an_attempt(site):
    staff = site.visit("staff-1")
    staff.configure(attempts="1")
    student = site.visit()
    student.upload(b"%PDF-1.7\n\0\xff", "homework.pdf")
    site.grade()
    assert "Could not be read no attempt used" in student.read()
    assert student.upload(WRONG, key="form").location == student.upload(WRONG, key="form").location
    refused = student.upload(RIGHT, key="form")
    assert refused.status_code == 403 and "used all your attempts" in text_of(refused)
    staff.act(staff.page_of("student-1"), "allow", extra="1", reason="Wrong file")
    assert student.upload(RIGHT).status_code == 303


def test_simultaneous_uploads_keep_to_the_limit(site):
    site.visit("staff-1").configure(attempts="2")
    tabs = [site.visit() for _ in range(5)]
    assert all(tab.csrf for tab in tabs)
    with ThreadPoolExecutor(5) as threads:
        got = sorted(threads.map(lambda tab: tab.upload(RIGHT).status_code, tabs))
    assert got == [303, 303, 403, 403, 403]


def test_the_hourly_limit_and_a_full_queue_say_when_to_come_back(open_site):
    site = open_site(queue_limit=1)
    site.visit("staff-1").configure(uploads_per_hour="1")
    first, second = site.visit(), site.visit("student-2")
    first.upload(RIGHT)
    hourly, full = first.upload(RIGHT), second.upload(RIGHT)
    assert hourly.status_code == 429 and 3000 < int(hourly.headers["Retry-After"]) <= 3600
    assert (full.status_code, full.headers["Retry-After"]) == (503, "30")
    site.grade()
    assert second.upload(RIGHT).status_code == 303


def test_a_late_upload_is_warned_about_and_an_extension_lifts_its_penalty(site):
    staff = site.visit("staff-1")
    staff.configure(deadline=hours_ago(30), percent_per_day="12,5")
    student = site.graded(RIGHT)
    assert "An upload now loses 25% of its score. It replaces" in student.read()
    site.deliver()
    assert site.lms.grades == {"student-1": (2.25, 5)}
    staff.configure(closes_at_deadline="on")
    assert "uploads are closed" in text_of(student.upload(RIGHT))
    staff.act(staff.page_of("student-1"), "extend", deadline=hours_ago(-24), reason="Illness")
    site.deliver()
    assert site.lms.grades == {"student-1": (3, 5)} and "Your deadline" in student.read()
    assert student.upload(RIGHT).status_code == 303
