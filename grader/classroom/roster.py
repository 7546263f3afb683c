"""Read who is in a class, from a registrar's list or an LMS's gradebook export."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from grader.classroom.people import Person
from grader.classroom.sheets import Sheet, plain, read_sheet
from grader.errors import GraderError

# Within a role, the earlier title wins.
TITLES = {
    "student": """student id, student number, student no, student num, sis user id, sis id, sid,
        orgdefinedid, id number, matricule, numéro étudiant, numéro d'étudiant, n° étudiant,
        no étudiant, n° d'étudiant, no d'étudiant, num étudiant, id étudiant, code étudiant,
        identifiant étudiant, id de l'étudiant, numéro de l'étudiant, numéro d'identification,
        numéro de matricule, code permanent, code défini par l'organisation, matriculation number,
        registration number, roll number, university id, matrikelnummer""",
    "lms": """lms id, lms user id, canvas id, canvas user id, moodle id, brightspace id, d2l id,
        internal id, id lms, identifiant lms, id canvas, id moodle""",
    "participant": "participant, participant id, participant number",
    "username": """username, sis login id, login, login id, netid, nom d'utilisateur,
        code d'utilisateur, blackboard id""",
    "any": "id, identifier, identifiant, user id, numéro",
    "email": """email, email address, mail, courriel, adresse de courriel, adresse courriel,
        adresse mail, adresse email, adresse électronique, mél""",
    "name": """full name, student name, nom complet, nom prénom, prénom nom, nom et prénom,
        prénom et nom, nom de l'étudiant, display name, sortable name""",
    "first": "first name, given name, forename, first, prénom, prénoms",
    "last": "last name, surname, family name, last, nom de famille, name, nom",
    "person": "student, étudiant, étudiante, élève",
    "group": "group, group name, team, team name, groupe, nom du groupe, équipe, binôme",
}
# Moodle's list of participants has "Groups". A team's column is "Group".
_SECTIONS = """section, sections, section name, course section, lab section, discussion section,
    tutorial, tutorial group, recitation, groupe de td, groupe td, groupe de tp, groupe tp,
    groups, groupes"""
_ROLES = {
    plain(title): (role, rank)
    for role, titles in TITLES.items()
    for rank, title in enumerate(titles.split(","))
}
_ID_ROLES = ("student", "lms", "participant", "username", "any", "email")
_NOT_A_STUDENT = re.compile(
    r"(points\s*possibles?|student, test|test student|(grand |sous-)?total|moyenne|average)"
    r"\b[\W\d]*",
    re.IGNORECASE,
)
_PARTICIPANT = re.compile(r"Participant\s*(\d+)", re.IGNORECASE)
LONGEST_SECTION = 200
EXPECTED = "a student's id, username, email or name, such as “Student ID” or “Matricule”"


def read_roster(path: Path) -> list[Person]:
    sheet = read_sheet(path, is_title, EXPECTED)
    people: dict[str, tuple[int, Person]] = {}
    # A student of two sections may have a row for each.
    sections: dict[str, set[str]] = defaultdict(set)
    column, rows = column_titled(sheet, *_SECTIONS.split(",")), dict(sheet.records())
    for index, person in people_in(sheet):
        first, same = people.setdefault(label := person.label.casefold(), (index, person))
        if same != person:
            raise sheet.error(index, f"{person.label} is also in row {first + 1}, and differs.")
        if column is not None:
            sections[label].add(rows[index][column])
    if not people:
        raise GraderError(f"{path} lists no student under its column titles.")
    return [replace(each, section=section_of(sections[key])) for key, (_, each) in people.items()]


def section_of(names: Iterable[str]) -> str:
    """Several sections count as one of their own, so that no student falls to two markers."""
    tidy = {" ".join(name.split()) for name in names}
    named = (name for name in tidy if plain(name) not in ("", "nogroups", "aucungroupe"))
    return ", ".join(sorted(named))[:LONGEST_SECTION]


def is_title(text: str) -> bool:
    return role_of(text) is not None


def role_of(title: str) -> tuple[str, int] | None:
    """What a column holds, and how good its title is. A remark in brackets is ignored."""
    if re.search(r"[,;\t|]", title) and plain(title) not in ("nomprenom", "prenomnom"):
        return None
    return _ROLES.get(plain(title)) or _ROLES.get(plain(re.sub(r"\(\D*\)", "", title)))


def column_titled(sheet: Sheet, *titles: str) -> int | None:
    """The column with the earliest of these titles."""
    there = [*map(plain, sheet.titles)]
    return next((there.index(each) for each in map(plain, titles) if each in there), None)


def people_in(sheet: Sheet) -> Iterator[tuple[int, Person]]:
    """Each row that names somebody, with its index."""
    records = list(sheet.records())
    columns = _columns(sheet, [cells for _, cells in records])
    for index, cells in records:
        cell = {role: " ".join(cells[column].split()) for role, column in columns.items()}
        if any(_NOT_A_STUDENT.fullmatch(text) for text in cells[: max(columns.values()) + 1]):
            continue
        ids = {}
        for role in filter(cell.get, _ID_ROLES):
            if participant := _PARTICIPANT.fullmatch(cell[role]):
                ids["participant"] = participant[1]
            elif identifier := _identifier(sheet, index, cell[role]):
                ids[role] = identifier
        name = cell.get("name") or f"{cell.get('first', '')} {cell.get('last', '')}".strip()
        # A rule of dashes names nobody.
        if plain(name + "".join(ids.values())):
            yield index, Person(name, ids, cell.get("group", ""))


def _columns(sheet: Sheet, records: list[list[str]]) -> dict[str, int]:
    titles = sheet.titles
    found = sorted(
        (ranked, column) for column, title in enumerate(titles) if (ranked := role_of(title))
    )
    columns: dict[str, int] = {}
    for (role, rank), column in found:
        first = columns.setdefault(role, column)
        if role_of(titles[first]) == (role, rank) and any(r[first] != r[column] for r in records):
            raise sheet.error(sheet.header, f"two columns are “{titles[column]}”. Keep one.")
    has_ids = any(role in columns for role in _ID_ROLES)
    if "person" in columns:
        column = columns.pop("person")
        spaced = sum(" " in cells[column] for cells in records) * 2 > len(records)
        named = columns.keys() & {"name", "first", "last"}
        is_canvas = "any" in columns and any(plain(title) == "section" for title in titles)
        is_name = is_canvas or spaced or (has_ids and not named and "lms" not in columns)
        columns.setdefault("name" if is_name else "student", column)
    # Canvas calls its own number plain "ID".
    canvas_titles = {"sisuserid", "sisloginid"} & set(map(plain, titles))
    if "any" in columns and (
        canvas_titles or [*map(plain, titles[:3])] == ["student", "id", "section"]
    ):
        columns.setdefault("lms", columns.pop("any"))
    if not columns.keys() - {"group"}:
        raise sheet.error(sheet.header, f"no column holds {EXPECTED}.")
    return columns


def _identifier(sheet: Sheet, index: int, text: str) -> str:
    """Undo what spreadsheets and Brightspace do to an id."""
    text = re.sub(r'^="(.*)"$', r"\1", text).lstrip("#'").strip("\u200b\ufeff ")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", text, re.IGNORECASE):
        raise sheet.error(
            index, f"the id {text} was rounded by a spreadsheet. Format that column as text."
        )
    if re.fullmatch(r"\d{1,3}([ ,.]\d{3})+", text):
        return re.sub(r"\D", "", text)
    if text.casefold() in ("n/a", "null", "-", "—"):
        return ""
    return re.sub(r"^(\d+)[.,]00?$", r"\1", text)
