"""Staff mark written answers against their rubric, a question at a time."""

from __future__ import annotations

from contextlib import ExitStack

from flask import request
from werkzeug import Response

from grader.classroom import effects, piles
from grader.classroom.answers import AnswerToMark, written_answers
from grader.classroom.gradebook import ClassBook, Grade, marks
from grader.classroom.gradebook.leases import Lease, leases
from grader.classroom.sheets import number_text
from grader.report.markdown import render_statement
from grader.web import forms
from grader.web.access import staff_routes, student_numbered
from grader.web.host import host
from grader.web.marking_text import is_personal, personal_question, without_name
from grader.web.marking_view import Selection, View

routes = staff_routes("marking")
routes.add_app_template_filter(number_text, "exactly")
OTHER_MARKS_SHOWN = 3
# Past this many students, it is quicker for the host to go through the whole class.
MOST_DECIDED_SINGLY = 40


@routes.route("/class/marking", methods=["GET", "POST"])
def unmarked() -> Response:
    return forms.form_page("marking.html", {"mark": _save}, _values)


@routes.post("/class/marking/lease")
def renew_lease() -> Response:
    lease = Lease(host().by, _question_sent(), _student_sent())
    with leases(host().book) as held:
        held[host().marker] = lease
    return Response(status=204)


def answers_of(book: ClassBook, grade: Grade, number: int) -> list[dict[str, object]]:
    """For the student's own page."""
    answers = written_answers(book, [grade.student])
    questions = piles.questions_of(answers, book.settings.outline)
    result = book.results.find(answers[0].attempt.id) if answers else None
    authors = marks.Authors(book, grade.student.key)
    return [
        {
            "title": questions[each.question].title,
            "written": each.within(result)[1],
            "mark": each.mark,
            "given": authors.find(each.student.key, each.mark),
            "url": View(each.question, names="1", mode="one").url(answer=number),
        }
        for each in answers
    ]


def _student_sent() -> str:
    return student_numbered(forms.whole("member", "Student", 1, 2**31 - 1))


def _question_sent() -> str:
    return f"{forms.text('exercise')}.{forms.text('answer')}"


def _save() -> str:
    book, student, by = host().book, _student_sent(), host().by
    exercise, seen = forms.text("exercise"), forms.text("stamp") or marks.UNMARKED
    criteria = range(sum(name.startswith("points-") for name in request.form))
    points = [forms.decimal(f"points-{n}", f"The points of criterion {n + 1}") for n in criteria]
    twins = _twins_sent(book) - {student}
    is_for_all = len(twins) > MOST_DECIDED_SINGLY
    with ExitStack() as deciding:
        deciding.enter_context(host().deciding(None if is_for_all else student))
        try:
            marks.mark(
                book,
                student,
                exercise,
                forms.text("answer"),
                points,
                forms.text("comment"),
                by=by,
                digest=forms.text("digest"),
                seen=seen,
            )
        except marks.MarkedMeanwhile as refusal:
            raise forms.Conflict(str(refusal)) from None
        copied, left = _mark_twins(book, student, twins, seen) if twins else ([], 0)
        for twin in () if is_for_all else copied:
            deciding.enter_context(host().deciding(twin))
    said = f"Saved: {sum(points):g} point{'s' * (sum(points) != 1)}"
    said += f", for each of {len(twins) - left + 1} identical answers." if twins else "."
    cautions = [
        f"Left alone, since the text or its mark has changed: {left}." * bool(left),
        "It has no effect while Settings leaves the written questions out."
        * (not book.settings.policy.counts_written),
        effects.idle_beneath(book.grade(student)),
    ]
    return forms.Caution(" ".join(filter(None, [said, *cautions]))) if any(cautions) else said


def _twins_sent(book: ClassBook) -> set[str]:
    if "alike" not in request.form:
        return set()
    sent = set(request.form.get("twins", "").split())
    return {key for key, number in book.students.numbers().items() if f"{number}" in sent}


def _mark_twins(book: ClassBook, student: str, twins: set[str], seen: str) -> tuple[list[str], int]:
    answers = written_answers(book, book.students.all([student, *twins]))
    question = _question_sent()
    chosen = [each for each in answers if each.question == question]
    pile = piles.Pile(chosen, is_personal(forms.text("exercise")))
    return piles.mark_twins(book, pile, student, twins, seen, by=host().by)


def _values() -> dict[str, object]:
    is_refused = request.method == "POST"
    chosen = Selection(_question_sent() if is_refused else "")
    asked = request.form.get("member") if is_refused else request.args.get("answer")
    question = chosen.view.question
    with leases(chosen.book) as held:
        own = held.pop(host().marker, None)
        shared = chosen.for_page() | {"has_namesake": host().by in {e.by for e in held.values()}}
        taken = [lease for lease in held.values() if lease.question == question]
        answer = chosen.require(asked) if asked else _next(chosen, own, taken)
        if answer:
            held[host().marker] = Lease(host().by, question, answer.student.key)
    if answer:
        return shared | _about(chosen, answer, taken)
    left = chosen.pile.next_free(None, []) if chosen.view.mode != "review" else None
    return shared | {
        "answer": None,
        "left": left and chosen.number_of(left),
        "colleagues": sorted({lease.by for lease in taken}),
        "following": next(
            (key for key, each in chosen.questions.items() if each.waiting and key != question), ""
        ),
    }


def _next(chosen: Selection, own: Lease | None, taken: list[Lease]) -> AnswerToMark | None:
    pile, after = chosen.pile, chosen.numbered(request.args.get("after", ""))
    if chosen.view.mode == "review":
        marked = chosen.marked()
        return pile.following(after, marked) if after else next(iter(marked), None)
    # Whoever comes back to the page finds the answer that they left.
    kept = pile.of(own.student) if own and own.question == chosen.view.question else None
    if kept and kept.is_waiting and not after:
        return kept
    return pile.next_free(after, taken)


def _about(chosen: Selection, answer: AnswerToMark, taken: list[Lease]) -> dict[str, object]:
    book, pile, named = chosen.book, chosen.pile, bool(chosen.view.names)
    exercise, written = answer.within(book.results.find(answer.attempt.id))
    like = pile.like(answer)
    readers = {answer.student.key, *(each.student.key for each in like)}
    others = {each.mark: each for each in like if each.mark not in (None, answer.mark)}
    return {
        "answer": answer,
        "member": chosen.number_of(answer),
        "position": pile.answers.index(answer) + 1,
        "exercise": exercise,
        "statement": render_statement(exercise.statement, 2, exercise.images),
        "written": written if named else without_name(written, answer),
        "personal": personal_question(answer, named=named) if pile.is_personal else [],
        "stamp": marks.stamp(answer.mark),
        "given": marks.Authors(book, answer.student.key).find(answer.student.key, answer.mark),
        "twins": [chosen.number_of(each) for each in pile.twins(book, answer, written)],
        "others": [(chosen.number_of(e), e.mark) for e in others.values()][:OTHER_MARKS_SHOWN],
        "colleagues": sorted({lease.by for lease in taken if lease.student in readers}),
    }
