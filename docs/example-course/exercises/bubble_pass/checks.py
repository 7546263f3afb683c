"""Public checks can judge only the answer's form, since the handout has no solver."""

from grader.checking import Failure, Student, check, show
from grader.i18n import translator
from grader.result import Evidence

from .display import list_for

_ = translator(__file__)


@check(points=1)
def test_same_values(student: Student) -> None:
    """Holds the values of your list."""
    values, got = list_for(student.id), student.value("after_one_pass")
    if not isinstance(got, list) or len(got) != len(values) or any(v not in got for v in values):
        raise Failure(
            _("The answer must be a list of the same values as yours."),
            evidence=Evidence(text=show(values), got=show(got)),
        )
