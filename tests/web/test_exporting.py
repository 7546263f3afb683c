import io
import re
from base64 import b64decode

from axe_playwright_python.sync_playwright import Axe

from tests.service.harness import text_of
from tests.support.classroom import SOURCES, invoke

EXPLAINED = SOURCES[3] + 'why = "Once each."\n'
WORK = {"one_4001_801_lab.py": EXPLAINED, "two_4002_802_lab.docx": "PK"}
TEMPLATE = "Student,ID,Section,Lab (1)\nPoints Possible,,,12\n<b>One,4001,A,\nTwo,4002,A,\n"


def fill(marker, template=TEMPLATE, **fields):
    upload = (io.BytesIO(template.encode()), "<i>export.csv")
    return marker.post(
        "class/export", **{"template": upload, "lms": "canvas", "action": "fill"} | fields
    )


def filled_file(response):
    return b64decode(re.search(r'href="data:[^",]*;base64,([^"]*)"', response.text)[1]).decode()


def test_the_page_gives_the_commands_files_and_remarks(pages, tmp_path):
    site, out = pages(WORK, TEMPLATE), tmp_path / "out"
    marker, title = site.visit(), site.book.settings.outline.exercises[0].title
    shown = marker.read("class/export")
    assert "<b>One" not in marker.get("class/export").text
    for path, options in {
        "grades.csv": ["csv", "--points-so-far"],
        "reports.zip": ["reports"],
        "canvas-feedback.zip": ["canvas-feedback"],
        "all-attempts.zip": ["submissions", "--all-attempts"],
    }.items():
        said = invoke("export", site.folder, "--out", out, "--to", *options)
        with marker.get(f"class/export/{path}") as response:
            assert response.data == out.read_bytes()
        listed = re.findall("\n  (.*)", said.replace("biggest.why", title))
        assert all(line in shown for line in listed)
    assert f"<b>One (4001): {title}" in shown
    assert marker.get("class/export/staff.zip").status_code == 404


def test_a_template_that_cannot_be_filled_is_refused_in_the_pages_words(pages):
    marker = pages(WORK).visit()
    for response, cause in [
        (fill(marker), "not marked yet (1)"),
        (fill(marker, ""), "<i>export.csv has no row of column titles"),
        (fill(marker, column="Quiz"), "Name one as the column: Lab (1)"),
        (fill(marker, maximum="-1"), "above 0"),
        (fill(marker, lms="other"), "Choose the LMS"),
        (marker.post("class/export", lms="csv"), "Choose the file"),
    ]:
        assert response.status_code == 400 and cause in text_of(response)
        assert "<i>" not in response.text


def test_a_draft_in_moodles_worksheet_is_held(pages):
    site = pages({f"Sample {n}_{n}_assignsubmission_file/lab.py": SOURCES[3] for n in (5, 6)})
    sheet = "Identifier,Status,Grade,Maximum Grade,Last modified (submission)\n"
    sheet += "Participant 5,Submitted,,6,2030-03-04 17:05\n"
    sheet += "Participant 6,Draft,,6,2030-03-04 17:05\n"
    response = fill(site.visit(), sheet, lms="moodle")
    assert [line.split(",")[2] for line in filled_file(response).splitlines()] == ["Grade", "3", ""]
    assert site.book.grade("6").held == ["draft"]


def test_a_template_is_filled_in_a_browser(pages, page):
    with pages(WORK).served() as address:
        page.goto(address)
        page.get_by_role("link", name="Export").click()
        upload = {"name": "export.csv", "mimeType": "text/csv", "buffer": TEMPLATE.encode()}
        page.get_by_label("The LMS’s export").set_input_files(upload)
        page.get_by_label("Give the points so far").check()
        page.get_by_role("button", name="Fill it in").click()
        with page.expect_download() as saving:
            page.get_by_role("link", name="Download the filled file").click()
        assert saving.value.path().read_text() == TEMPLATE.replace("4001,A,", "4001,A,6")
        assert "two (4002): unreadable" in page.inner_text(".filled")
        assert not Axe().run(page).response["violations"]
