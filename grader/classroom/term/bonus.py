"""Read bonus points from a sheet, and refuse it whole if a row is in doubt."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path

from grader.classroom.people import Person, id_key, match
from grader.classroom.roster import EXPECTED, is_title, people_in
from grader.classroom.sheets import Sheet, parse_number, plain, read_sheet
from grader.classroom.term.assignments import exact
from grader.classroom.term.doubts import namesakes
from grader.classroom.term.matching import find_member, names_clash
from grader.classroom.term.members import Member
from grader.classroom.term.scheme import MOST_POINTS_ADDED
from grader.errors import GraderError

MOST_PROBLEMS_SHOWN = 20
_WORDS_FOR_BONUS = ("bonus", "bonification", "extracredit", "extrapoints")
_WORDS_FOR_REASON = ("reason", "why", "comment", "note", "remar", "motif", "raison")
_UNIT = re.compile(r"(%|pts?\.?|points?)$", re.IGNORECASE)


def read_bonus(path: Path, members: Sequence[Member]) -> dict[Member, Fraction]:
    sheet = read_sheet(
        path, lambda text: is_title(text) or _is_bonus(text), f"“Bonus”, and {EXPECTED}"
    )
    column = _bonus_column(sheet)
    cells = {index: row[column] for index, row in sheet.records() if row[column] not in ("", "-")}
    people = dict(people_in(sheet))
    naming = [at for at, title in enumerate(sheet.titles) if is_title(title)]
    problems = {
        index: "it has a bonus, but no student."
        for index, row in sheet.records()
        if index in cells and index not in people and not any(plain(row[at]) for at in naming)
    }
    problems |= _split_decimals(sheet, column)
    rows: dict[Member, int] = {}
    points: dict[Member, Fraction] = {}
    for index, owner in _owners({i: people[i] for i in cells if i in people}, members):
        number = _points(cells[index])
        if isinstance(owner, str):
            problems[index] = owner
        elif number is None or not 0 <= number <= MOST_POINTS_ADDED:
            problems[index] = f"“{cells[index]}” is not a number from 0 to {MOST_POINTS_ADDED}."
        elif (first := rows.setdefault(owner, index)) != index:
            problems[index] = f"{owner.student.mention} is in row {first + 1} too. Keep one row."
        else:
            points[owner] = exact(number)
        if len(problems) > MOST_PROBLEMS_SHOWN:
            break
    if problems:
        lines = [f"  row {index + 1}: {problems[index]}" for index in sorted(problems)]
        lines[MOST_PROBLEMS_SHOWN:] = ["  and more"] * (len(lines) > MOST_PROBLEMS_SHOWN)
        raise GraderError("\n".join([f"Nothing was written. Correct {path}:", *lines]))
    return points


def _is_bonus(title: str) -> bool:
    is_one_cell = not any(separator in title for separator in ",;\t|")
    return is_one_cell and any(word in plain(title) for word in _WORDS_FOR_BONUS)


def _is_reason(title: str) -> bool:
    return plain(title).removeprefix("bonus").startswith(_WORDS_FOR_REASON)


def _holds_reasons(sheet: Sheet, column: int) -> bool:
    """The title alone does not tell: in French, a “note” is a mark."""
    cells = (row[column] for _, row in sheet.records())
    return _is_reason(sheet.titles[column]) and all(_points(each) is None for each in cells)


def _points(cell: str) -> float | None:
    return parse_number(_UNIT.sub("", cell).strip())


def _bonus_column(sheet: Sheet) -> int:
    titles = dict(enumerate(sheet.titles))
    found = (
        [at for at, title in titles.items() if plain(title) in ("bonus", "bonuspoints")]
        or [
            at for at, title in titles.items() if _is_bonus(title) and not _holds_reasons(sheet, at)
        ]
        or [at for at, title in titles.items() if plain(title) == "points"]
    )
    if len(found) != 1:
        how_many = "several columns hold" if found else "no column holds"
        raise sheet.error(sheet.header, f"{how_many} the points. Title exactly one “Bonus”.")
    return found[0]


def _split_decimals(sheet: Sheet, column: int) -> dict[int, str]:
    """Typed between commas, 1,5 reads as a bonus of 1 whose reason is 5."""
    title = "".join(sheet.titles[column + 1 : column + 2])
    if sheet.form.separator != "," or (title and not _is_reason(title)):
        return {}
    return {
        index: f"if the bonus is {typed}, write it with a point. If not, empty the cell after it."
        for index, row in sheet.records()
        if re.fullmatch(r"\d+,\d+%?", typed := ",".join(row[column : column + 2]))
        and "," not in row[column]
    }


def _owners(
    people: dict[int, Person], members: Sequence[Member]
) -> Iterator[tuple[int, Member | str]]:
    """For each row, its student, or why it has none."""
    found = match([*people.values()], [each.person for each in members])
    share_a_name = {member for group in namesakes(members) for member in group}
    for position, (index, person) in enumerate(people.items()):
        member = members[found.pairs[position]] if position in found.pairs else None
        if member and position in found.by_name:
            is_enough = member not in share_a_name and not _ids_disagree(person, member.person)
            member = member if is_enough else None
        try:
            member = member or find_member(members, person.label)
        except GraderError as error:
            yield index, str(error)
            continue
        if names_clash(person.name, member.person.name) and not _is_an_id_of(person.name, member):
            clash = f"{person.label} is {member.person.name}, not {person.name}"
            yield index, f"{clash}. Correct the id, or empty the name."
        else:
            yield index, member


def _ids_disagree(typed: Person, known: Person) -> bool:
    """No id matched. That is no mistake if the runs know no id of the kind that was typed."""
    return bool((typed.known_id and known.known_id) or typed.ids.keys() & known.ids.keys())


def _is_an_id_of(text: str, member: Member) -> bool:
    """A column of names may hold an id here and there."""
    return id_key(text) in map(id_key, [member.student.label, *member.person.ids.values()])
