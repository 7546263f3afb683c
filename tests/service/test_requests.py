from io import BytesIO
from zipfile import ZipFile

from tests.service.harness import EXPLAINED, RIGHT, WRONG, on_one_database, text_of
from tests.service.platforms import CLAIM

REQUESTS = "class/requests"
MARKUP = "<img src=x onerror=alert(1)>"


def ask(student, question, exercise="largest"):
    return student.post("work", action="ask", exercise=exercise, question=question)


def test_a_student_asks_and_staff_answer_and_rescore_in_one_step(site):
    student = site.graded(WRONG + 'why = "One pass."')
    first, second = site.visit("staff-1"), site.visit("staff-2")
    assert [ask(student, f"Nearly {MARKUP}").status_code for _click in range(2)] == [200, 200]
    record, listed = first.page_of("student-1"), first.get(REQUESTS)
    assert "Requests (1)" in first.read("class") and "Nearly" in first.read(record)
    assert f"{record}/attempts/1/work" in listed.text
    stale = second.form(REQUESTS, "answer") | {"answer": "It stands."}
    form = first.form(listed, "answer") | {"answer": f"Agreed {MARKUP}", "score": "2,5"}
    form |= {"points-why-0": "1", "points-why-1": "0.5"}

    refused = first.post(REQUESTS, **form | {"score": "4"})
    assert "between 0 and 3" in text_of(refused) and "Agreed" in text_of(refused)
    assert "Agreed" not in student.read()
    assert "went from 2/5 to 4/5" in text_of(first.post(REQUESTS, **form))
    assert "Nothing changed" in text_of(first.post(REQUESTS, **form))
    late = second.post(REQUESTS, **stale)
    assert late.status_code == 409 and "last by Staff 1" in text_of(late)
    assert second.form(late, "answer")["answer"] == "It stands."

    site.deliver()
    assert site.lms.grades == {"student-1": (4, 5)}
    assert f"Agreed {MARKUP}" in student.read() and "No request is waiting" in first.read(REQUESTS)
    history = first.read(record).partition("History")[2]
    assert history.count("request The largest value: attempt 1 Nearly") == 1
    assert history.count("answer The largest value: to the request Agreed") == 1
    for page in (student.get(), listed, first.get(record)):
        assert "<img src=x" not in page.text


@on_one_database
def test_a_french_student_reads_french_titles_and_staff_the_courses(site):
    student = site.graded(WRONG, change={CLAIM + "launch_presentation": {"locale": "fr"}})
    staff = site.visit("staff-1")
    ask(student, "Pourquoi ?")
    assert "The largest value" in staff.read(REQUESTS)
    staff.post(REQUESTS, **staff.form(REQUESTS, "answer") | {"answer": "Oui.", "score": "3"})
    with ZipFile(BytesIO(staff.get("class/export/reports.zip").data)) as reports:
        handed_back = reports.read("student-1/grade.txt").decode()
    for text in (student.read(), student.read("attempts/1"), handed_back):
        assert "La plus grande valeur" in text and "The largest value" not in text


@on_one_database
def test_requests_are_bounded_and_a_refused_one_keeps_its_text(site):
    student, staff = site.visit(), site.visit("staff-1")

    def refusal(question="As typed", **fields):
        response = ask(student, question, **fields)
        assert response.status_code == 400
        assert student.form(response, "ask")["question"] == question
        return text_of(response)

    assert "of your graded work" in refusal()
    site.graded(RIGHT)
    assert "of your graded work" in refusal(exercise="other")
    assert "Say what" in refusal(" ")
    assert "Shorten it to 2000" in refusal("é" * 6000)
    staff.act(REQUESTS, "close")
    assert "has closed regrade requests" in refusal()
    staff.act(REQUESTS, "open")
    for _turn in range(3):
        assert ask(student, "Why?").status_code == 200
        assert "Wait for the answer" in refusal()
        staff.post(REQUESTS, **staff.form(REQUESTS, "answer") | {"answer": "So."})
    assert "3 times" in refusal()


@on_one_database
def test_a_request_reaches_only_its_classs_staff(site):
    french = {CLAIM + "launch_presentation": {"locale": "fr"}}
    student, other = site.graded(EXPLAINED, change=french), site.visit("student-2")
    staff = site.graded(RIGHT, "staff-1")
    assert "Votre demande est envoyée" in text_of(ask(student, "Pourquoi"))
    assert "On trial" in text_of(ask(staff, "On trial"))
    assert "Pourquoi" not in other.read() and "On trial" not in staff.read(REQUESTS)
    form = staff.form(REQUESTS, "answer") | {"answer": "No."}
    assert student.post(REQUESTS, **form | {"csrf": student.csrf}).status_code == 403
    assert student.post("work", **form | {"csrf": student.csrf}).status_code == 400
    stranger = site.visit("staff-1", course="2")
    assert "Pourquoi" not in stranger.read(REQUESTS)
    assert stranger.post(REQUESTS, **form | {"csrf": stranger.csrf}).status_code == 404
    assert "En attente de réponse" in student.read()


@on_one_database
def test_an_answers_score_does_not_stand_over_an_upload_that_staff_never_saw(site):
    student, staff = site.graded(WRONG), site.visit("staff-1")
    ask(student, "Nearly")
    form = staff.form(REQUESTS, "answer") | {"answer": "Agreed", "score": "2.5"}
    student.upload(RIGHT)
    refused = staff.post(REQUESTS, **form)
    assert refused.status_code == 409 and "The latest attempt" in text_of(refused)
    site.grade()
    site.deliver()
    assert site.lms.grades == {"student-1": (3, 5)}
