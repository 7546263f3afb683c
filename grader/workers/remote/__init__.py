"""Workers on other machines, through Celery and Redis.

The jobs, their order, the replies and the workers' heartbeats are under Redis keys of our own, so
that the sender can tell a slow job from a lost one. A Celery task only tells a free worker to take
the next job.
"""

from importlib.util import find_spec

from grader.errors import GraderError


def require_extra() -> None:
    if not all(map(find_spec, ("celery", "redis"))):
        raise GraderError('--broker needs: pip install ".[celery]" in the grader\'s folder.')
