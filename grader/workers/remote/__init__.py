"""Workers on other machines, through Celery and Redis.

Celery carries a ticket's id to a free worker. The job, the reply and the workers' heartbeats are
JSON under keys of our own, so that the sender can tell a slow job from a lost one.
"""

from importlib.util import find_spec

from grader.errors import GraderError


def require_extra() -> None:
    if not all(map(find_spec, ("celery", "redis"))):
        raise GraderError("--broker needs: pip install 'search-grader[celery]'")
