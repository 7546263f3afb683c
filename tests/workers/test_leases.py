import pytest

import grader.course.loading
from grader.course import Course
from grader.errors import GraderError
from grader.workers import Job
from grader.workers.remote.address import Address
from grader.workers.remote.edition import Edition
from grader.workers.remote.leases import Leases, Ticket
from grader.workers.retries import MOST_TRIES
from tests.support.classroom import tiny_course


def ticket(name, try_number=1):
    return Ticket(Job(file=name, content=b"", try_number=try_number), name)


def test_only_a_ticket_that_nobody_began_is_sent_again():
    leases = Leases(seconds=10)
    slow, forgotten, begun = tickets = [*map(ticket, ["slow", "forgotten", "begun"])]
    for each in tickets:
        assert leases.add(each) == [each]
        each.seen = 0
    leases.started("begun", "worker", 0)
    assert leases.expire(10) == ([], [])
    leases.renew({"slow"}, 99)
    assert leases.expire(100) == ([forgotten], [begun])
    assert leases.expire(101) == ([], []) and [*leases.tickets.values()] == [slow, forgotten]


def test_a_deadly_job_does_not_take_its_neighbours_with_it():
    leases = Leases(seconds=10)
    before, deadly, after = (ticket(name, MOST_TRIES) for name in ["before", "deadly", "after"])
    assert [leases.add(each) for each in (before, deadly, after)] == [[before], [], []]
    assert leases.add(other := ticket("other", MOST_TRIES - 1)) == [other]
    assert leases.expire(11) == ([], [])
    del leases.tickets["before"]
    assert leases.expire(11) == ([deadly], [])
    leases.started("deadly", "worker", 0)
    assert leases.expire(11) == ([after], [deadly])


@pytest.mark.parametrize("changed", ["engine/a.py", "course/exercises/biggest/checks.py"])
def test_the_edition_follows_the_grader_and_the_course(tmp_path, monkeypatch, changed):
    course = tiny_course(tmp_path / "course")
    (tmp_path / "engine").mkdir()
    monkeypatch.setattr(grader.course.loading, "_ENGINE", tmp_path / "engine")
    before = Edition.of(course)
    assert Edition.of(Course(course.root)) == before
    (tmp_path / changed).write_text("# another version\n")
    assert Edition.of(Course(course.root)).id != before.id


@pytest.mark.parametrize(
    "url",
    [
        "hunter2",
        "amqp://:hunter2@host",
        "redis://:hunter2",
        "redis://:hunter2@",
        "redis://:hunter2@host:port",
        "redis://:hunter2@host..name",
        "redis://:hunter2@host/first",
        "redis://user:12/hunter2@host",
        "redis://user:12#hunter2@host",
        "redis://user:12?hunter2@host",
        "redis://:[hunter2@host",
        "redis://host?password=hunter2",
        "rediss://:hunter2@host?ssl_cert_reqs=none",
    ],
)
def test_a_malformed_address_is_refused_and_not_repeated(url):
    with pytest.raises(GraderError, match="Write the broker as") as refusal:
        Address.parse(url)
    assert "hunter2" not in str(refusal.value)


def test_an_address_is_shown_without_its_login():
    address = Address.parse(" rediss://user:hunter2@[::1]:6380/2?ssl_ca_certs=/ca.pem\n")
    assert (address.shown, address.tls) == ("rediss://[::1]:6380/2", {"ssl_ca_certs": "/ca.pem"})
    assert "hunter2" in address.url and "hunter2" not in repr(address)
