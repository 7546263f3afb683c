"""Answers what a student asks for: above all to check, to show and to hand in."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from grader.course import Assignment
from grader.errors import GraderError
from grader.handout.selfcheck_backend import pages, practising, watching
from grader.handout.selfcheck_backend.feedback import Feedback, complaint
from grader.handout.selfcheck_backend.history import last_definitions
from grader.handout.selfcheck_backend.material import copy_borrowed
from grader.handout.selfcheck_backend.records import REPORT, STATEMENTS, Reply, Request
from grader.handout.selfcheck_backend.student_folder import StudentFolder
from grader.handout.selfcheck_backend.work import Work
from grader.i18n import language, number, translator
from grader.report import disclose, outline, render
from grader.result import Result
from grader.submission import Unreadable
from grader.submission.notes import listed
from grader.zips import zipped

_ = translator(__file__)


def answer(request: Request) -> Reply:
    folder = StudentFolder(request)
    actions = {
        "check": _check,
        "show": _show,
        "hand-in": _hand_in,
        "practice": practising.one_question,
        "practice-session": practising.in_a_terminal,
        "draw": watching.draw,
        "watch": watching.watch,
    }
    with language(folder.manifest.lang):
        try:
            copy_borrowed(folder.manifest.borrowed, folder.path, folder.course.root)
            return actions[request.action](folder)
        except (GraderError, Unreadable) as error:
            return Reply(False, str(error))
        except OSError as error:
            return Reply(False, _explained(error))


def _explained(error: OSError) -> str:
    if not error.filename:
        return str(error)
    if isinstance(error, PermissionError):
        return _(
            "{file} is locked or read-only. Close any program that has it open, and try again.",
            file=error.filename,
        )
    return f"{error.filename}: {error.strerror}"


def _check(folder: StudentFolder) -> Reply:
    chosen, live = folder.chosen(), folder.live_work()
    result = folder.grade(live or folder.saved_work(), chosen)
    is_brief = live and len(chosen.exercises) == 1 and result.score is not None
    return _feedback(folder, result, chosen, [] if is_brief else [_headline(result)])


def _show(folder: StudentFolder) -> Reply:
    chosen = folder.chosen()
    work = folder.live_work() or folder.saved_work()
    student = folder.declared_student(work) or folder.manifest.student
    handout = folder.handout_of(work)
    shown = [(each, pages.pictures_of(each, student, handout)) for each in chosen.exercises]
    blocks = [pages.pictures_text(cases, exercise.title) for exercise, cases in shown if cases]
    if folder.request.writes_page:
        page = folder.path / STATEMENTS
        page.write_text(pages.statements_page(folder.assignment, student, handout), "utf-8")
        blocks.append(_("For the statements with their pictures, open {page}", page=page))
    if not blocks:
        return Reply(True, _("This exercise has no picture."))
    html = pages.pictures_html([case for _exercise, cases in shown for case in cases])
    return Reply(True, "\n\n\n".join(blocks), html)


def _hand_in(folder: StudentFolder) -> Reply:
    work = folder.saved_work()
    result = folder.grade(work, folder.assignment)
    opening = [_headline(result)]
    if result.status == "unreadable":
        return _feedback(folder, result, folder.assignment, [*opening, _("Nothing was packed.")])
    if live := folder.live_work():
        opening += _differences(folder, live, work, result)
    packed = folder.path / f"{folder.manifest.name}-hand-in.zip"
    packed.write_bytes(work.files[work.name] if work.name.endswith(".zip") else zipped(work.files))
    opening.append(
        _("Hand in {zip}. It holds: {files}.", zip=packed, files=", ".join(work.files)),
    )
    reply = _feedback(folder, result, folder.assignment, opening)
    reply.ok, reply.packed = True, str(packed)
    return reply


def _differences(folder: StudentFolder, live: Work, saved: Work, result: Result) -> Iterator[str]:
    """What the kernel has that the saved file lacks."""
    if not (live.parsed and saved.parsed):
        return
    ran, kept = (last_definitions(work.parsed[0], folder.wanted) for work in (live, saved))
    if changed := [name for name, code in ran.items() if kept.get(name) != code]:
        yield _(
            "Warning: the saved file differs from the cells that you ran, for {names}. "
            "Save the notebook, then run this cell again.",
            names=listed(changed),
        )
    elif any(each.status in ("failed", "partial") for each in result.exercises):
        running = folder.grade(live, folder.assignment, seeks_slips=False)
        pairs = zip(running.exercises, result.exercises)
        if better := [now.title for now, then in pairs if now.score > then.score]:
            yield _(
                "Warning: these do better in the running notebook than in the saved file: "
                "{titles}. They rely on a cell that was deleted, changed or not saved. Save, "
                "restart the kernel and run every cell to see which.",
                titles=listed(better),
            )


def _headline(result: Result) -> str:
    if result.score is None:
        return outline.headline(result)
    if not result.max_score:
        return _("{file}: the public checks award no points here.", file=result.file)
    score = outline.points(result.score, result.max_score)
    return _("{file}: {score} on the public checks.", file=result.file, score=score)


def _feedback(
    folder: StudentFolder, result: Result, chosen: Assignment, opening: Sequence[str]
) -> Reply:
    closing = []
    hidden = round(chosen.points - result.max_score, 2)
    if hidden > 0 and result.max_score:
        closing.append(
            _(
                "These are the public checks. Hidden ones decide the other {hidden} of {total} "
                "points, after you hand in.",
                hidden=number(hidden),
                total=number(chosen.points, 2),
            )
        )
    refusal = ""
    if result.lacking:
        refusal = _(
            "Warning: the grader could not run your answers, as it lacks {things}.",
            things=listed(result.lacking),
        )
        opening = [refusal, *opening]
    is_brief = folder.request.action == "hand-in" and result.score is not None
    failing = [each.id for each in result.exercises if each.status in ("failed", "partial")]
    if is_brief and failing and not folder.request.writes_page:
        closing.insert(0, _('For the details of an exercise, run check("{id}").', id=failing[0]))
    feedback = Feedback(result, opening, closing, is_brief)
    html = feedback.html()
    if folder.request.writes_page:
        page = folder.path / REPORT
        try:
            page.write_text(render(disclose(result, "full")), "utf-8")
            closing.append(_("For the details and drawings, open {page}", page=page))
        except OSError as error:
            closing.append(_explained(error))
    complaints = {
        f"{exercise.id}-{check.name}": complaint(exercise, check)
        for exercise in result.exercises
        for check in exercise.checks
    } | ({"grader": refusal} if refusal else {})
    ok = result.status == "graded" and not any(complaints.values())
    return Reply(ok, feedback.text(), html, complaints)
