from __future__ import annotations

import json
from pathlib import Path

import click

from grader.cli.wildcards import InputPath
from grader.i18n import LANGUAGES


@click.command()
@click.argument("folder", type=InputPath(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--lang", type=click.Choice([each for each in LANGUAGES if each != "en"]), default="fr"
)
@click.option("--check", is_flag=True, help="Change nothing; fail if a catalogue has a gap.")
@click.option(
    "--fill",
    type=InputPath(exists=True, dir_okay=False, path_type=Path),
    help="A JSON object of English texts and their translations (a list of two for a plural).",
)
def command(folder: Path, lang: str, check: bool, fill: Path | None) -> None:
    """Bring the catalogues under FOLDER up to date, and list what is left to translate."""
    from grader.course.files import read_python
    from grader.course.soundness import require_catalogues
    from grader.i18n import catalogues

    try:
        translations = dict(json.loads(fill.read_bytes())) if fill else {}
    except (ValueError, TypeError) as error:
        raise click.ClickException(f"{fill} is not a JSON object: {error}") from error
    problems = []
    needs_none = _is_written_in(lang, folder)
    for each in catalogues.folders_under(folder):
        if needs_none and not (each / f"{lang}.po").exists():
            continue
        require_catalogues(each)
        for source in each.glob("*.py"):
            read_python(source)
        if not check:
            catalogues.update(each, lang, translations)
        problems += catalogues.problems(each, lang)
    click.echo("\n".join(problems) or "Every text is translated.")
    if problems and check:
        raise SystemExit(1)


def _is_written_in(lang: str, folder: Path) -> bool:
    """Whether the folder belongs to a course in this language alone."""
    from grader.course import Course

    above = [folder.resolve(), *folder.resolve().parents]
    root = next((each for each in above if (each / "exercises/course.json").is_file()), None)
    return root is not None and Course(root).settings.languages == (lang,)
