import zipfile

import pytest

from grader.lms.timestamps import parse_time_in_words
from tests.support.classroom import SOURCES, invoke, read_rows, scores_in, write_text, write_zip

DEADLINE = ["deadline", "2026-03-04 23:59", "--zone", "Europe/Paris", "--per-day", 10]
TITLES = {
    "en": 'Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (submission)"',
    "fr": 'Identifiant,"Nom complet",Statut,Note,"Note maximale",'
    '"Dernière modification (travail remis)"',
}
ROWS = {
    "en": [
        ("Submitted for grading", "Wednesday, 4 March 2026, 11:58 PM"),
        ("Submitted for grading - 14 secs late", "Wednesday, 4 March 2026, 11:59 PM"),
        ("Draft (not submitted)", "Tuesday, 3 March 2026, 9:00 AM"),
        (
            "Submitted for grading - Extension granted until: Saturday, 7 March 2026, 12:00 PM",
            "Friday, 6 March 2026, 12:30 PM",
        ),
    ],
    "fr": [
        ("Remis pour évaluation", "mercredi 4 mars 2026, 23:58"),
        ("Remis pour évaluation - En retard de 14 s", "mercredi 4 mars 2026, 23:59"),
        ("Brouillon (non remis)", "mardi 3 mars 2026, 09:00"),
        (
            "Remis pour évaluation - Prolongation accordée jusqu’au : samedi 7 mars 2026, 12:00",
            "vendredi 6 mars 2026, 12:30",
        ),
    ],
}


def moodle_zip(path, times):
    with zipfile.ZipFile(path, "w") as archive:
        for number, time in enumerate(times, 1):
            name = f"Sample {number}_{number}_assignsubmission_file/lab.py"
            archive.writestr(zipfile.ZipInfo(name, time), SOURCES[3])
    return path


def worksheet(folder, lang):
    rows = [
        f'"Participant {number}","Sample {number}","{status}",,6.00,"{time}"'
        for number, (status, time) in enumerate(ROWS[lang], 1)
    ]
    return write_text(folder / "worksheet.csv", "\n".join([TITLES[lang], *rows]), "utf-8-sig")


def scores(run):
    return list(scores_in(run).values())


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("given_as", ["roster", "times", "template"])
def test_moodles_worksheet_gives_times_drafts_and_extensions(
    workers, run, tmp_path, lang, given_as
):
    download = moodle_zip(tmp_path / "a.zip", [(2026, 4, 1, 8, 0, 0)] * 4)
    sheet, out = worksheet(tmp_path, lang), tmp_path / "out.csv"
    workers.batch(download, run, sheet if given_as == "roster" else None)
    invoke("adjust", run, *DEADLINE)
    if given_as == "times":
        invoke("adjust", run, "times", sheet)
    if given_as != "template":
        assert scores(run) == ["3", "2.7", "held", "3"]
    said = invoke("export", run, "--to", "moodle", "--template", sheet, "--out", out)
    assert "a draft in the LMS" in said
    written = [row[3].replace(",", ".") for row in read_rows(out)[1:]]
    assert [float(each) if each else None for each in written] == [3, 2.7, None, 3]


def test_moodles_zip_alone_gives_times(workers, run, tmp_path):
    times = [(2026, 3, 4, 23, 0, 0), (2026, 3, 6, 8, 0, 0)]
    workers.batch(moodle_zip(tmp_path / "a.zip", times), run)
    invoke("adjust", run, *DEADLINE)
    assert scores(run) == ["3", "2.4"]


def test_the_worksheet_does_not_undo_a_time_that_staff_gave(workers, run, tmp_path):
    download = moodle_zip(tmp_path / "a.zip", [(2026, 4, 1, 8, 0, 0)] * 4)
    sheet = worksheet(tmp_path, "en")
    workers.batch(download, run, sheet)
    invoke("adjust", run, *DEADLINE)
    invoke("adjust", run, "handed-in", "Sample 2", "2026-03-04 20:00", "--reason", "Site down")
    workers.batch(download, run, sheet)
    invoke("export", run, "--to", "moodle", "--template", sheet, "--out", tmp_path / "out.csv")
    assert scores(run) == ["3", "3", "held", "3"]


def test_work_that_canvas_marks_late_is_held_until_it_has_a_time(workers, run, tmp_path):
    names = ["onesample_41_881_lab.py", "twosample_LATE_42_882_lab.py"]
    workers.batch(write_zip(tmp_path / "a.zip", dict.fromkeys(names, SOURCES[3])), run)
    invoke("adjust", run, *DEADLINE)
    assert scores(run) == ["3", "held"]
    sheet = write_text(
        tmp_path / "t.csv", "LMS id;Handed in\n42;2026-03-06 08:00\n7;2026-03-01 08:00"
    )
    assert "matched nobody's work (1)" in invoke("adjust", run, "times", sheet)
    assert scores(run) == ["3", "2.4"]


@pytest.mark.parametrize(("deadline", "score"), [("2026-03-04", "held"), ("2999-03-04", "3")])
def test_work_added_after_the_deadline_is_held(workers, run, tmp_path, deadline, score):
    workers.batch(write_zip(tmp_path / "a.zip", {"one.py": SOURCES[3]}), run)
    invoke("adjust", run, "deadline", f"{deadline} 23:59", "--zone", "UTC", "--per-day", 10)
    workers.batch(write_zip(tmp_path / "b.zip", {"one.py": SOURCES[3], "two.py": SOURCES[3]}), run)
    assert scores(run) == ["3", score]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("one,04/03/2026 10:00", "row 2: “04/03/2026 10:00” is not a time"),
        ("one,2026-03-09 10:00\none,2026-03-01 10:00", "another time"),
    ],
)
def test_an_ambiguous_sheet_changes_nothing(workers, run, tmp_path, rows, cause):
    workers.batch(write_zip(tmp_path / "a.zip", {"one.py": SOURCES[3]}), run)
    invoke("adjust", run, *DEADLINE)
    sheet = write_text(tmp_path / "times.csv", f"Student ID,Handed in\n{rows}\n")
    assert cause in invoke("adjust", run, "times", sheet, fails=True)
    assert scores(run) == ["3"]


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("Tuesday, 29 December 2026, 12:05\N{NARROW NO-BREAK SPACE}AM", "2026-12-29 00:05"),
        ("Tuesday, December 29, 2026, 12:05 PM", "2026-12-29 12:05"),
        ("samedi 1er août 2026 à 9h05", "2026-08-01 09:05"),
        ("4 juil. 2026, 17:05", "2026-07-04 17:05"),
        ("4 jui 2026, 17:05", None),
        ("31 February 2026, 17:05", None),
    ],
)
def test_times_in_words(text, time):
    found = parse_time_in_words(text)
    assert (found and f"{found:%Y-%m-%d %H:%M}") == time


def test_an_extension_that_covers_the_download_ends_a_late_hold(workers, run, tmp_path):
    workers.batch(write_zip(tmp_path / "a.zip", {"twosample_LATE_42_882_lab.py": SOURCES[3]}), run)
    invoke("adjust", run, *DEADLINE)
    for until, score in [("2026-03-05 12:00", "held"), ("2999-01-01 12:00", "3")]:
        invoke("adjust", run, "extend", "42", until, "--reason", "Agreed")
        assert scores(run) == [score]


def test_a_template_tells_that_a_draft_was_submitted(workers, run, tmp_path):
    sheet = worksheet(tmp_path, "en")
    workers.batch(moodle_zip(tmp_path / "a.zip", [(2026, 3, 1, 8, 0, 0)] * 4), run, sheet)
    assert scores(run)[2] == "held"
    sheet.write_bytes(sheet.read_bytes().replace(b"Draft (not submitted)", b"Submitted"))
    invoke("export", run, "--to", "moodle", "--template", sheet, "--out", tmp_path / "out.csv")
    assert scores(run)[2] == "3"
