"""A run's pages and `grader adjust` say what an adjustment did, or why it did nothing."""

import re

from grader.classroom.gradebook import Student
from tests.service.harness import text_of
from tests.support.classroom import SOURCES, invoke

WHY = {"reason": "Agreed"}


def test_an_adjustment_says_what_it_did_to_the_grade(pages):
    site = pages({"sample-001.py": SOURCES[3]})
    marker = site.visit()
    record = marker.page_of("sample-001")

    def adjust(*arguments):
        return invoke("adjust", site.folder, *arguments)

    assert "no effect without a deadline" in marker.configure(percent_per_day="10")
    said = marker.act(record, "extend", deadline="2026-03-01T12:00", **WHY)
    assert "no effect on the grade while the class has no deadline" in said
    said = marker.configure(deadline="2026-03-04T12:00")
    assert "No grade moved" in said and "no time, so no penalty: 1" in said
    assert "no later, and so have no effect: 1" in said
    early = marker.form(record, "extend") | {"deadline": "2026-03-02T12:00"} | WHY
    assert "would have no effect" in text_of(marker.post(record, **early))

    assert "from 3/6 to 2.7/6" in marker.act(record, "time", time="2026-03-05T09:00", **WHY)
    assert "1 grade moved" in marker.configure(percent_per_day="20")
    # The extension is still there, and must not become a deadline of its own.
    assert "2.4/6 -> 3/6" in adjust("deadline", "none")
    assert "no effect without a deadline" in adjust("deadline", "none", "--grace", 5)

    part = {"exercise": "biggest", **WHY}
    assert "checks give the same score" in marker.act(record, "override", score="3", **part)
    stale = marker.form(record, "override") | {"score": "5"} | WHY
    excuse = ("excuse", "sample-001", "--reason", "Ill", "--by", "Sample Colleague")
    assert "3/6 -> excused" in adjust(*excuse)
    assert "Nothing changed" in adjust(*excuse)
    assert "last by Sample Colleague" in text_of(marker.post(record, **stale))
    assert "while the student is excused" in marker.act(record, "override", score="1", **part)
    said = adjust("override", "sample-001", 2, "--exercise", "biggest", "--reason", "Agreed")
    assert "while the student is excused" in said


def test_names_are_found_and_sorted_whatever_their_accents(pages):
    site = pages({"sample-001.py": SOURCES[3]})
    names = ["Dana Strauß", "Élodie Sample", "eve Sample", "Łucja Sample", "Maja Sørensen"]
    site.book.students.enrol(Student(f"k{n}", name) for n, name in enumerate(reversed(names)))
    marker = site.visit()

    def found(query):
        return re.findall(r"<bdi>([^<]*) \(k\d\)", marker.get(f"class/grades?q={query}").text)

    assert found("") == names
    queries = ["STRAUSS", "sample, elodie", "ève", "lucja", "sorensen maja"]
    assert [found(each) for each in queries] == [[name] for name in names]
