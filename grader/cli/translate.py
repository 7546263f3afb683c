from __future__ import annotations

import json
from pathlib import Path

import click

from grader.i18n import LANGUAGES


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--lang", type=click.Choice([each for each in LANGUAGES if each != "en"]), default="fr"
)
@click.option("--check", is_flag=True, help="Change nothing; fail if a catalogue has a gap.")
@click.option(
    "--fill",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A JSON object of English texts and their translations (a list of two for a plural).",
)
def command(folder: Path, lang: str, check: bool, fill: Path | None) -> None:
    """Bring the catalogues under FOLDER up to date, and list what is left to translate."""
    from grader.i18n import catalogues

    try:
        translations = dict(json.loads(fill.read_bytes())) if fill else {}
    except (ValueError, TypeError) as error:
        raise click.ClickException(f"{fill} is not a JSON object: {error}") from error
    problems = []
    for each in catalogues.folders_under(folder):
        if not check:
            catalogues.update(each, lang, translations)
        problems += catalogues.problems(each, lang)
    click.echo("\n".join(problems) or "Every text is translated.")
    if problems and check:
        raise SystemExit(1)
