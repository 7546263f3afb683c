"""Practice on the handout's stored questions: one in a notebook, or a session in a terminal."""

from __future__ import annotations

from itertools import islice
from pathlib import Path
from random import Random

import msgspec
from markupsafe import Markup

from grader.errors import GraderError
from grader.handout.selfcheck_backend import pages
from grader.handout.selfcheck_backend.records import PRACTICE, Reply
from grader.handout.selfcheck_backend.student_folder import StudentFolder
from grader.i18n import translator
from grader.practice import Drill, Topic, Verdict, session, terminal
from grader.practice.bank import QUESTIONS_PER_TOPIC, Bank
from grader.practice.drills import answer_line, chosen
from grader.practice.sheet import render_drill, render_sheet
from grader.report.text import printable
from grader.result import Evidence, Table

_ = translator(__file__)


def in_a_terminal(folder: StudentFolder) -> Reply:
    asked, topics = folder.request.practice, _topics(folder, _bank(folder))
    if asked.listing:
        return Reply(True, terminal.list_topics(topics))
    if asked.count < 1:
        raise GraderError(_("--count must be 1 or more."))
    count = min(asked.count, QUESTIONS_PER_TOPIC * len(topics))
    drills = list(islice(session(topics, Random(asked.seed)), count))
    if asked.out:
        page = Path(folder.request.cwd, asked.out)
        if page.suffix not in (".html", ".htm"):
            raise GraderError(_("--out needs the name of a web page, such as practice.html."))
        page.write_text(render_sheet(drills), "utf-8")
        return Reply(True, _("For the questions and their drawings, open {page}", page=page))
    (terminal.ask if asked.ask else terminal.show)(drills)
    return Reply(True, "")


def one_question(folder: StudentFolder) -> Reply:
    """Keeps no state and waits for no input, so that a cell can be run again, or with the rest."""
    asked, bank = folder.request.practice, _bank(folder)
    topics = _topics(folder, bank)
    if not asked.topics or len(topics) > 1:
        return _menu(topics)
    topic = {each.id: each for stored in bank.values() for each in stored}[topics[0].id]
    count = len(topic.drills)
    if asked.number not in map(str, range(1, count + 1)):
        raise GraderError(
            _(
                "Give a question's number, from 1 to {count}, and then any answer: {code}",
                count=count,
                code=f'practice("{topic.id}", 1, answer="…")',
            )
        )
    number = int(asked.number)
    drill = topic.drills[number - 1].restored(folder.course.exercises_dir)
    verdict = drill.mark(asked.answer) if asked.answer and asked.answer.strip() else None
    position = _("Question {number} of {count}", number=number, count=count)
    advice, code = _next_call(topic.id, number, count, drill, verdict)
    card = Markup(render_drill(drill, topic.title, position, verdict, advice, code))
    blocks = [f"{topic.title} · {position}", drill.question.text]
    if verdict:
        blocks.append(verdict.message or _("That is right."))
        blocks += [pages.pictures_text([Evidence(tables=[verdict.rows])])] if verdict.rows else []
        # Text cannot fold a solution away, so it comes only once there is nothing left to try.
        if verdict.status == "right" or (verdict.status == "wrong" and not verdict.correction):
            blocks.append(f"{answer_line(drill)}\n{drill.working}")
    text = printable("\n\n".join(filter(None, [*blocks, advice, code])))
    return Reply(True, text, pages.render("inline.html", content=card))


def _next_call(
    topic: str, number: int, count: int, drill: Drill, verdict: Verdict | None
) -> tuple[str, str]:
    if verdict is None:
        blank = '"""\n…\n"""' if "\n" in drill.answer else '"…"'
        advice = _("To have your answer marked, put it in place of the dots and run this:")
        return advice, f'practice("{topic}", {number}, answer={blank})'
    if verdict.status == "right" and number < count:
        return _("For the next question, run this:"), f'practice("{topic}", {number + 1})'
    return "", ""


def _menu(topics: list[Topic]) -> Reply:
    advice = _("Pick a topic, as in {code}.", code=f'practice("{topics[0].id}")')
    rows = [[topic.id, topic.title] for topic in topics]
    menu = Evidence(advice, tables=[Table("", [_("Topic"), _("What it practises")], rows)])
    return Reply(True, f"{advice}\n\n{terminal.list_topics(topics)}", pages.pictures_html([menu]))


def _bank(folder: StudentFolder) -> Bank:
    bank = msgspec.json.decode((folder.path / PRACTICE).read_bytes(), type=Bank)
    if not bank:
        raise GraderError(
            _(
                "This assignment has no practice questions. You can try your answers as often as "
                "you like with the public checks: check() in a notebook, or python -m selfcheck "
                "check in a terminal."
            )
        )
    return bank


def _topics(folder: StudentFolder, bank: Bank) -> list[Topic]:
    exercises_dir = folder.course.exercises_dir
    offered = {name: [each.restored(exercises_dir) for each in bank[name]] for name in bank}
    return chosen(offered, folder.request.practice.topics)
