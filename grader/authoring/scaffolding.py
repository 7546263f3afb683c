"""Start an exercise that already passes `grader verify`, and a course around it if need be."""

from __future__ import annotations

import json
import keyword
import re
import secrets
from collections.abc import Sequence
from pathlib import Path
from string import Template

import polib

from grader.classroom.spelling import is_reserved
from grader.course import Course
from grader.course.files import PYTEST_SETTINGS
from grader.errors import GraderError
from grader.i18n import SOURCE_LANGUAGE

_TEMPLATES = Path(__file__).with_name("scaffold")
_FIRST_ASSIGNMENT = "homework"
# The first is a folder of the course, and the scaffold's own solutions use the others.
_TAKEN_IDS = ("assignments", "list", "int")


def scaffold(
    root: Path, exercise_id: str, assignment: str | None = None, lang: str | None = None
) -> list[Path]:
    """Writes a new exercise, whole or not at all, and returns the paths of its files.

    It is in `lang` alone, or else in the course's languages.
    """
    _require_usable(root, exercise_id, assignment)
    files: dict[Path, str] = {}
    listing = None
    if (root / "exercises" / "course.json").exists():
        course = Course(root)
        languages = (lang,) if lang else course.settings.languages
        if course.base and exercise_id in course.base.exercise_ids:
            raise GraderError(
                f"The bundled course has an exercise {exercise_id}. Choose another id."
            )
        if assignment in course.assignment_names:
            course.assignment(assignment)
            listing = course.assignment_path(assignment)
    else:
        languages, assignment = (lang or SOURCE_LANGUAGE,), assignment or _FIRST_ASSIGNMENT
        files[root / "exercises" / "course.json"] = _settings(root, languages)
    if not (root / "exercises" / "pytest.ini").exists():
        files[root / "exercises" / "pytest.ini"] = PYTEST_SETTINGS
    for template in sorted(_TEMPLATES.rglob("*.txt")):
        top, *rest = template.relative_to(_TEMPLATES).with_suffix("").parts
        if text := _in_languages(template, languages):
            path = root.joinpath(top, exercise_id, *rest)
            files[path] = Template(text).substitute(id=exercise_id)
    if assignment:
        path = root / "exercises" / "assignments" / f"{assignment}.json"
        files[path] = _with_exercise(listing or path, exercise_id, languages)
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8", newline="\n")
    return list(files)


def _in_languages(template: Path, languages: Sequence[str]) -> str:
    """A template's text for a course in these languages. It is empty if none needs the file."""
    text = template.read_text("utf-8")
    if len(languages) > 1:
        return text
    (code,) = languages
    match template.name.split(".")[:-1]:
        case [_, "po"]:
            return ""
        case ["statement", written_in, "md"] if written_in != code:
            return ""
        case [_, "json"]:
            return re.sub(
                r'\{\s*"en":[^}]*\}', lambda m: _json(json.loads(m[0])[code]).strip(), text
            )
    if (catalogue := template.with_name(f"{code}.po.txt")).exists():
        for entry in polib.pofile(str(catalogue)):
            text = text.replace(f'"{entry.msgid}"', f'"{entry.msgstr}"')
    return text


def _require_usable(root: Path, exercise_id: str, assignment: str | None) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,60}", exercise_id):
        raise GraderError(
            f"{exercise_id!r} cannot be an id. Use lower-case letters, digits and underscores, "
            "starting with a letter, such as binary_search."
        )
    if keyword.iskeyword(exercise_id) or exercise_id in _TAKEN_IDS:
        raise GraderError(f"The name {exercise_id} is taken. Choose another id.")
    if assignment and not re.fullmatch(r"\w[\w-]{0,60}", assignment):
        raise GraderError(f"{assignment!r} cannot name an assignment. Use a name such as week-1.")
    for name in filter(is_reserved, (exercise_id, assignment or "")):
        raise GraderError(f"On Windows no file can be named {name}. Choose another name.")
    for top in ("exercises", "reference"):
        if (root / top / exercise_id).exists():
            raise GraderError(f"{root / top / exercise_id} exists already. Choose another id.")


def _settings(root: Path, languages: Sequence[str]) -> str:
    title, secret = root.resolve().name or "Course", secrets.token_hex(16)
    return _json({"format": 1, "title": title, "languages": languages, "secret": secret})


def _with_exercise(path: Path, exercise_id: str, languages: Sequence[str]) -> str:
    if not path.exists():
        is_french = path.stem == _FIRST_ASSIGNMENT and languages[0] == "fr"
        title = "Devoir" if is_french else path.stem.capitalize()
        return _json({"format": 1, "title": title, "exercises": [{"id": exercise_id}]})
    record = json.loads(path.read_bytes())
    record["exercises"].append({"id": exercise_id})
    return _json(record)


def _json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"
