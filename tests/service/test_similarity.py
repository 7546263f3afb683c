"""The Similarity pages: whose work they compare, and that they hold nobody up."""

import re
import threading

from grader.service.tables import members, visits
from grader.similarity import background
from grader.similarity.comparison import Comparison
from grader.web import similarity
from tests.service.harness import RIGHT, on_one_database, wait_until
from tests.service.platforms import Moodle
from tests.support.similarity import ESSAY

PAGE = "class/similarity"
COPIED = f'{RIGHT}why = "{ESSAY}"\n'


def compared(staff):
    wait_until(lambda: "being compared" not in staff.read(PAGE))
    return staff.read(PAGE)


def test_another_class_is_compared_only_for_those_who_can_open_it_now(site, open_site):
    site.graded(COPIED, "student-1", course="last year")
    site.graded(COPIED, "student-2")
    both, outsider = site.visit("staff-1"), site.visit("staff-2")
    site.visit("staff-1", course="last year")
    assert "1 pair stands out" in compared(both)
    pair = re.search(rf"{PAGE}/[\w-]+/[\w-]+", both.get(PAGE).text)[0]
    assert "Student 1" in both.read(pair) and "Student 1" in both.get(f"{PAGE}.csv").text

    def sees_nothing(staff):
        assert "Student 1" not in compared(staff) + staff.get(f"{PAGE}.csv").text
        assert staff.get(pair).status_code == 404

    sees_nothing(outsider)
    assert "Your other classes" not in outsider.read(PAGE)
    sees_nothing(open_site(Moodle).visit("staff-1"))
    site.store.run(visits.update().values(expires=0))
    again = site.visit("staff-1")
    sees_nothing(again)
    assert "Your other classes" in again.read(PAGE)
    site.visit("staff-1", course="last year")
    assert "Student 1" in compared(again)
    first = site.store.first(members.select().where(members.c.sub == "student-1")).course
    site.store.run(members.update().filter_by(sub="staff-1", course=first).values(role="student"))
    sees_nothing(again)


@on_one_database
def test_it_is_made_once_in_the_background_and_again_for_new_work(site, monkeypatch):
    made, may_go = [], threading.Event()

    def slowly(*arguments):
        assert may_go.wait(20)
        made.append(Comparison(*arguments))
        return made[-1]

    monkeypatch.setattr(similarity, "Comparison", slowly)
    monkeypatch.setattr(background, "SECONDS_TO_WAIT", 0.05)
    site.graded(COPIED, "student-3")
    staff = site.visit("staff-1")
    assert "being compared" in staff.read(PAGE) and "Student 3" in staff.read("class/grades")
    may_go.set()
    assert "Nothing stands out" in compared(staff) and len(made) == 1
    may_go.clear()
    site.graded(COPIED, "student-4")
    assert "Newer work is being compared" in staff.read(PAGE)
    may_go.set()
    assert "1 pair stands out" in compared(staff) and len(made) == 2
