from collections.abc import Callable

from grader.checking import Failure, Student, check
from searchkit.answers import UNREADABLE, Blank, Unreadable, read_number, read_numbers, read_states

from .judge import SEARCHES, read_table
from .judge_maps import TOWNS


@check(points=0, personal=True)
def test_readable(student: Student) -> None:
    """Every answer that is given can be read."""
    readers: dict[str, Callable[[object, str], object]] = {}
    for search in SEARCHES:
        readers[f"{search}_table"] = _read_whole_table
        readers[f"{search}_route"] = lambda value, name: read_states(value, name, TOWNS)
        readers[f"{search}_route_cost"] = lambda value, name: read_number(value, name, whole=True)
    readers["ida_thresholds"] = lambda value, name: read_numbers(value, name, whole=True)
    messages = []
    for name in filter(student.has, readers):
        try:
            readers[name](student.value(name), name)
        except Blank:
            continue
        except Unreadable as failure:
            messages.append(failure.message)
    if messages:
        raise Failure("\n".join(messages), mistake=UNREADABLE)


def _read_whole_table(value: object, name: str) -> None:
    if failure := read_table(value, name).unread:
        raise failure
