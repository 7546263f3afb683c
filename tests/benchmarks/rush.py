"""A deadline rush on `grader serve`, on loopback: python -m tests.benchmarks.rush

Each sample student is launched from a mock Canvas beforehand. Then the clients upload one
notebook a student as fast as the service answers, and come back when it tells them to.
Exits 1 unless every acknowledged upload was stored once, graded, and delivered with its score.
"""

import os
import platform
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from urllib.parse import parse_qsl, urljoin, urlsplit

import click
import requests

from grader.authoring.sample_class import sample_notebook
from grader.course import Course
from grader.service.store import Store
from tests.service.harness import Visitor, text_of
from tests.service.platforms import Canvas, on_loopback
from tests.service.server import Server
from tests.support.broker import RedisServer, WorkerProcess

SECONDS_FOR_A_REQUEST = 120


class TimedCanvas(Canvas):
    def __init__(self):
        super().__init__()
        self.allowed_attempts = float("inf")
        self.arrivals = {}

    def score(self, link):
        answer = super().score(link)
        for user in self.grades.keys() - self.arrivals.keys():
            self.arrivals[user] = time.time()
        return answer


class Browser(requests.Session):
    """Closes each connection: a thousand idle ones would fill the server's table."""

    def __init__(self):
        super().__init__()
        self.trust_env = False
        self.headers["Connection"] = "close"

    def request(self, method, url, follow_redirects=False, **options):
        options |= {"allow_redirects": follow_redirects, "timeout": SECONDS_FOR_A_REQUEST}
        return super().request(method, url, **options)


@dataclass
class Student:
    """Times are by the wall clock, which the service's log shares."""

    user: str
    visitor: Visitor
    form: dict
    notebook: bytes
    first_try: float = 0.0
    last_try: float = 0.0
    acknowledged: float = 0.0
    refusals: int = 0


def launch(lms, course, assignment, user):
    browser = Browser()
    login = browser.post(f"{lms.tool_url}/lti/login", {"iss": lms.url, "login_hint": user})
    asked = dict(parse_qsl(urlsplit(login.headers["Location"]).query))
    token = lms.sign(lms.claims(user, asked["nonce"], assignment=assignment.name))
    sent = browser.post(f"{lms.tool_url}/lti/launch", {"state": asked["state"], "id_token": token})
    assert sent.status_code == 303, text_of(sent)
    visitor = Visitor(browser, urljoin(lms.tool_url, sent.headers["Location"]))
    return Student(user, visitor, visitor.fields("work"), sample_notebook(course, assignment, user))


def upload(student, deadline):
    browser, url = student.visitor.browser, student.visitor.home + "attempts"
    student.first_try = time.time()
    while time.time() < deadline:
        student.last_try = time.time()
        answer = browser.post(url, student.form, files={"file": ("work.ipynb", student.notebook)})
        if answer.status_code == 303:
            student.acknowledged = time.time()
            return
        said = text_of(answer)
        if answer.status_code != 503 or "used no attempt. Try again in" not in said:
            raise click.ClickException(f"{student.user} got {answer.status_code}: {said}")
        student.refusals += 1
        time.sleep(int(answer.headers["Retry-After"]))


def audit(students, lms, server, data):
    """When each student's upload was graded, and whatever went wrong."""
    logged = {}
    for event in server.events("graded"):
        moment = datetime.fromisoformat(event["time"]).timestamp()
        logged.setdefault(event["attempt"], []).append(moment)
    with closing(Store(data)) as store:
        grades = {grade.student.key: grade for book in store.classes() for grade in book.grades()}
    graded, faults = {}, []
    for student in students:
        grade = grades.get(student.user)
        attempts = grade.attempts if grade else ()
        if not student.acknowledged:
            faults.append(f"{student.user}: never acknowledged")
        elif len(attempts) != 1:
            faults.append(f"{student.user}: stored {len(attempts)} times")
        elif grade.status != "graded" or len(logged.get(attempts[0].id, ())) != 1:
            faults.append(f"{student.user}: not graded exactly once ({grade.status})")
        elif (held := lms.grades.get(student.user)) != (grade.score, grade.max_score):
            faults.append(f"{student.user}: scored {grade.score}, but the LMS has {held}")
        else:
            [graded[student.user]] = logged[attempts[0].id]
    return graded, faults


def report(students, graded, arrivals):
    seconds = max(arrivals.values()) - min(each.first_try for each in students)
    turned_away = [each.refusals for each in students if each.refusals]
    click.echo(
        f"{len(students)} uploads acknowledged, graded and delivered in {seconds:.0f} s "
        f"({len(students) / seconds:.1f} a second).\n"
        f'"Try again" was said {sum(turned_away)} times, to {len(turned_away)} students.\n'
    )
    waits = {
        "Upload to acknowledgement": [s.acknowledged - s.last_try for s in students],
        "Accepted upload to grade": [graded[s.user] - s.last_try for s in students],
        "Grade to the LMS": [arrivals[s.user] - graded[s.user] for s in students],
        "First try to the LMS": [arrivals[s.user] - s.first_try for s in students],
    }
    click.echo("| Wait | Median | 95th percentile |\n|---|---|---|")
    for name, values in waits.items():
        high = statistics.quantiles(values, n=20, method="inclusive")[-1]
        click.echo(f"| {name} | {statistics.median(values):.2f} s | {high:.2f} s |")


def start_service(stack, course, folder, queue_limit, jobs, through_redis):
    options = [f"--queue-limit={queue_limit}", f"--jobs={jobs}"]
    if through_redis:
        url = stack.enter_context(RedisServer(folder)).url
        options.append(f"--broker={url}")
        worker = stack.enter_context(WorkerProcess(url, course, folder / "worker.log", jobs))
        worker.wait_until_ready()
    return stack.enter_context(Server(course, folder, options=options))


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--uploads", type=click.IntRange(2, 10_000), default=1000)
@click.option("--clients", type=click.IntRange(1, 200), default=50)
@click.option("--queue-limit", type=click.IntRange(min=1), default=500)
@click.option("--assignment", "name", default="heuristic-search")
@click.option("--jobs", type=click.IntRange(min=1), default=os.cpu_count())
@click.option("--through-redis", is_flag=True, help="Grade in a `grader worker` on loopback.")
@click.option("--minutes", type=click.FloatRange(min=0), default=30, help="Give up after this.")
def main(uploads, clients, queue_limit, name, jobs, through_redis, minutes):
    os.environ.pop("GRADER_BROKER_URL", None)
    os.environ.pop("GRADER_DATABASE_URL", None)
    os.environ.pop("GRADER_URL", None)
    course, lms = Course(), TimedCanvas()
    assignment = course.assignment(name)
    click.echo(
        f"{uploads} uploads of {name} from {clients} clients, queue limit {queue_limit}, "
        f"{jobs} jobs on {os.cpu_count()} {platform.machine()} cores."
    )
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="grader-rush-")))
        lms.url = f"http://localhost:{stack.enter_context(on_loopback(lms.app))}"
        server = start_service(stack, course, folder, queue_limit, jobs, through_redis)
        keys = Browser().get(f"{server.url}/lti/jwks.json").json()
        lms.tool_url, lms.tool_keys = server.url, lambda: keys
        server.register(lms.registration)
        users = [f"sample-{number:04}" for number in range(uploads)]
        students = [launch(lms, course, assignment, user) for user in users]

        click.echo("Everyone has the page open. Uploading.")
        deadline = time.time() + 60 * minutes
        with ThreadPoolExecutor(clients) as crowd:
            list(crowd.map(lambda student: upload(student, deadline), students))
        health = f"{server.url}/health"
        while time.time() < deadline and is_busy(Browser().get(health).json()):
            time.sleep(1)
        graded, faults = audit(students, lms, server, folder / "data")
    if faults:
        raise click.ClickException("\n".join([f"{len(faults)} uploads went wrong.", *faults[:20]]))
    report(students, graded, lms.arrivals)


def is_busy(health):
    return health["queued"] or health["undelivered"]


if __name__ == "__main__":
    main()
