"""One self-contained page about a whole class, for staff."""

from grader.classroom.dashboard.overview import ClassOverview
from grader.classroom.dashboard.page import (
    content_security_policy,
    render_dashboard,
    render_overview,
)

__all__ = ["ClassOverview", "content_security_policy", "render_dashboard", "render_overview"]
