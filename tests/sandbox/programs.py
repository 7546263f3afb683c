from textwrap import dedent

from grader.sandbox import Limits, Request
from grader.submission.program import Program, Statement

AMPLE = Limits(seconds=20, memory_mb=128)
BRIEF = Limits(seconds=0.1, memory_mb=128)


def statements(*sources, file="homework.ipynb"):
    """One cell for each source."""
    return tuple(
        Statement(file, cell, 1, dedent(source).strip()) for cell, source in enumerate(sources, 1)
    )


def program(*sources, **parts):
    return Program(statements(*sources), **parts)


def call(session, name, *arguments, limits=AMPLE):
    return session.call(Request((name,), arguments), limits)


def read(session, name):
    reply = session.call(Request((name,)), AMPLE)
    assert reply.fault is None
    return reply.value
