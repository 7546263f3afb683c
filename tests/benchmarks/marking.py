"""How long the marking page takes in a large class: python -m tests.benchmarks.marking"""

import re
import statistics
import tempfile
import time
from contextlib import closing
from html import unescape
from pathlib import Path

from msgspec.structs import replace

from grader.authoring.sample_class import sample_notebook
from grader.classroom.gradebook import Student
from grader.course import Course
from grader.service.context import Service, Settings
from grader.service.store import Store
from grader.service.web import create_app
from grader.workers.records import Job
from grader.workers.runner import Runner
from tests.service.harness import Clock, Site
from tests.service.platforms import Canvas, on_loopback
from tests.support.written import store_results

ASSIGNMENT, SAVES = "heuristic-search", 15


def with_text(result, student, text):
    exercises = [
        replace(e, written=[replace(w, text=text, status="awaiting_review") for w in e.written])
        for e in result.exercises
    ]
    return replace(result, exercises=exercises, student=student, declared_student=student)


def timed(action):
    start = time.process_time()
    reply = action()
    assert reply.status_code == 200
    return reply, 1000 * (time.process_time() - start)


def save(staff, page):
    address = unescape(re.search(r'action="([^"]*)" class="mark-form"', page.text)[1])
    form = staff.form(page, "mark")
    form |= {name: "1" for name in form if name.startswith("points-")}
    return timed(lambda: staff.browser.post(address, data=form, follow_redirects=True))


def measure(site, result, size, attempts):
    staff = site.visit("staff-1", link=f"{size}-{attempts}", assignment=ASSIGNMENT)
    book = site.store.classes()[-1]
    keys = [f"s{number}" for number in range(size)]
    book.students.enrol(Student(key, f"Sample {key}", key) for key in keys)
    texts = {key: "Same" if n < size // 5 else f"Text {n}" for n, key in enumerate(keys)}
    for _attempt in range(attempts):
        store_results(book, {key: with_text(result, key, text) for key, text in texts.items()})
    with book.changing():
        site.service.outbox.refresh(book)
    page = staff.get(f"class/marking?answer={book.students.numbers()['s0']}")
    (page, together), singly = save(staff, page), []
    for _save in range(SAVES):
        page, milliseconds = save(staff, page)
        singly.append(milliseconds)
    _page, listing = timed(lambda: staff.get("class/marking/answers"))
    figures = (size, attempts, statistics.median(singly), together, listing)
    print("|", " | ".join(f"{each:.0f}" for each in figures), "|")


def main():
    course, lms = Course(), Canvas()
    notebook = sample_notebook(course, course.assignment(ASSIGNMENT), "s0")
    with closing(Runner(course, allow_unconfined=True)) as runner:
        job = Job(file="work.ipynb", content=notebook, assignment=ASSIGNMENT, student="s0")
        result = runner.run(job).result
    with tempfile.TemporaryDirectory() as name, on_loopback(lms.app) as port:
        lms.url, data = f"http://localhost:{port}", Path(name, "data")
        with closing(Store(data)) as store:
            app = create_app(Service(course, Settings(data, "https://grader.test"), store))
            app.config.update(SERVER_NAME="grader.test", PREFERRED_URL_SCHEME="https")
            site = Site(app, lms, None, Clock())
            print("Milliseconds of CPU, in the service on SQLite")
            print("| Students | Attempts each | Save and next | A fifth at once | All answers |")
            for size, attempts in ((100, 1), (1000, 1), (1000, 5)):
                measure(site, result, size, attempts)


if __name__ == "__main__":
    main()
