"""One self-contained page about a whole class, for staff."""

from grader.classroom.dashboard.page import content_security_policy, render_dashboard, render_survey
from grader.classroom.dashboard.survey import Survey

__all__ = ["Survey", "content_security_policy", "render_dashboard", "render_survey"]
