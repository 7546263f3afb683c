import pytest

from tests.support.classroom import SOURCES, invoke, scores_in, write_text, write_zip

ROSTER = "Username,Full name\none,Sample One\ntwo,Sample Twin\nsampletwin,Sample Twin\n"
WORK = {
    "Lab_one_attempt_2026-03-04-12-00-00_lab.py": SOURCES[3],
    "Lab_one_attempt_2026-03-05-00-10-00_lab.py": SOURCES[2],
    "Lab_two_attempt_2026-03-07-00-30-00_lab.py": SOURCES[3],
}
DEADLINE = ["deadline", "2026-03-04 23:59", "--zone", "America/Toronto", "--per-day", 10]
WHY = ["--reason", "Agreed"]


@pytest.fixture
def adjust(tmp_path, workers):
    roster = write_text(tmp_path / "roster.csv", ROSTER)
    workers.batch(write_zip(tmp_path / "a.zip", WORK), tmp_path / "run", roster)

    def adjust(*arguments, fails=False):
        said = invoke("adjust", tmp_path / "run", *arguments, fails=fails)
        return said if fails else list(scores_in(tmp_path / "run").values())

    return adjust


def test_lateness_follows_the_zone_the_grace_and_the_cap(adjust):
    assert adjust(*DEADLINE) == ["1.8", "2.1", "missing"]
    assert adjust(*DEADLINE[:2], "--grace", 15, "--cap", 25) == ["2", "2.25", "missing"]
    assert adjust("count", "best") == ["3", "2.25", "missing"]
    assert adjust("handed-in", "two", "2026-03-05 06:00 Z", *WHY)[1] == "2.7"
    assert adjust("deadline", "none") == ["3", "3", "missing"]


def test_an_extension_never_costs_its_holder(adjust):
    adjust(*DEADLINE)
    assert "must end after" in adjust("extend", "two", "2025-03-06 23:59", *WHY, fails=True)
    assert adjust("extend", "two", "2026-03-06 23:59", *WHY)[1] == "2.7"
    assert adjust("deadline", "2026-03-08 23:59")[1] == "3"
    adjust(*DEADLINE)
    assert adjust("extend", "two", "none", *WHY)[1] == "2.1"


def test_decisions_survive_a_regrade_and_are_logged(adjust, tmp_path, workers):
    adjust(*DEADLINE)
    adjust("override", "One, sample", "2,5", "--exercise", "biggest", *WHY, "--by", "marker")
    adjust("override", "two", 1, *WHY)
    assert adjust("excuse", "sampletwin", *WHY) == ["2.25", "1", "excused"]
    assert workers.batch(tmp_path / "a.zip", tmp_path / "run", everything=True) == 3
    assert adjust("override", "sampletwin", "none", *WHY) == ["2.25", "1", "missing"]
    log = invoke("adjust", tmp_path / "run", "log", "one")
    assert log.endswith("marker | Sample One (one) | override biggest: 2.5 of 3 | Agreed\n")
    assert "Points taken off: 0.25." in (tmp_path / "run/reports/one/grade.txt").read_text("utf-8")


def test_a_slip_changes_nothing(adjust, tmp_path):
    for arguments, cause in [
        (["override", "one", 7, *WHY], "between 0 and 6"),
        (["override", "one", "2/3", *WHY], "a number of points"),
        (["override", "one", 2, "--reason", " "], "Give a reason"),
        (["override", "one", "none", *WHY], "has no override"),
        (["override", "one", 2, "--exercise", "astar", *WHY], "There are: biggest"),
        (["excuse", "Sample Twin", *WHY], "Sample Twin (two), Sample Twin (sampletwin)"),
        (["excuse", "sampletwn", *WHY], "Did you mean Sample Twin (sampletwin)?"),
        (["extend", "one", "2026-03-09 12:00", *WHY], "deadline first"),
        (["deadline", "03/04/2026", "--zone", "UTC"], "is not a time"),
        (DEADLINE[:2], "which time zone"),
        ([*DEADLINE[:2], "--zone", "Paris"], "not a time zone"),
        ([*DEADLINE, "--cap", 120], "between 0 and 100"),
    ]:
        assert cause in adjust(*arguments, fails=True)
    assert invoke("adjust", tmp_path / "run", "log") == "No deadline. The latest attempt counts.\n"
