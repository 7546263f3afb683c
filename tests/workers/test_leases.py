import pytest

import grader.course.loading
from grader.course import Course
from grader.errors import GraderError
from grader.workers import Job
from grader.workers.remote.address import Address
from grader.workers.remote.edition import Edition
from grader.workers.remote.leases import MOST_STARTS, Leases, Ticket
from tests.support.classroom import tiny_course


def leases_of(*names):
    leases = Leases(seconds=10)
    leases.tickets = {name: Ticket(Job(file=name, content=b""), name, seen=0) for name in names}
    return leases


def lose(leases, names, living=()):
    """The ids to send again and to abandon, after a worker began these and nothing came back."""
    for name in names:
        leases.started(name, "worker", 0)
    return tuple([ticket.id for ticket in group] for group in leases.expire(living, 11))


def test_only_a_ticket_that_nobody_has_is_sent_again():
    leases = leases_of("slow", "lost")
    assert leases.expire([], 10) == ([], [])
    leases.renew({"slow"}, 99)
    assert leases.expire([], 100) == ([leases.tickets["lost"]], [])
    assert leases.tickets["lost"].killed == [] and leases.expire([], 101) == ([], [])


def test_a_deadly_job_does_not_take_its_neighbours_with_it():
    everyone = ["before", "deadly", "after"]
    leases = leases_of(*everyone)
    assert lose(leases, everyone) == (everyone, [])
    assert lose(leases, everyone) == (["before"], [])
    assert lose(leases, []) == ([], [])
    del leases.tickets["before"]
    assert lose(leases, []) == (["deadly"], [])
    assert lose(leases, ["deadly"]) == (["after"], ["deadly"])


def test_lost_replies_are_not_deaths_but_have_a_cap_too():
    leases = leases_of("job")
    for _ in range(MOST_STARTS - 1):
        assert lose(leases, ["job"], living=["worker"]) == (["job"], [])
    assert lose(leases, ["job"], living=["worker"]) == ([], ["job"])


@pytest.mark.parametrize("changed", ["engine/a.py", "course/exercises/biggest/checks.py"])
def test_the_edition_follows_the_grader_and_the_course(tmp_path, monkeypatch, changed):
    course = tiny_course(tmp_path / "course")
    (tmp_path / "engine").mkdir()
    monkeypatch.setattr(grader.course.loading, "_ENGINE", tmp_path / "engine")
    before = Edition.of(course)
    assert Edition.of(Course(course.root)) == before
    (tmp_path / changed).write_text("# another version\n")
    assert Edition.of(Course(course.root)).queue != before.queue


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
