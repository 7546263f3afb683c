"""Every bundled statement defines its terms, and ends with its hints."""

import re

import pytest

from grader.i18n import language
from grader.report.hints import passages
from tests.support.course import COURSE

# A statement defines a term where it sets it in bold.
TERMS = {
    "en": r"frontier expand generate[sd]?\b admissible consistent heuristic outdated reopen node "
    r"root\b optimal threshold fitness dominate",
    "fr": "frontière développ engendr admissible cohérent heuristique périmée rouvr nœud racine "
    "seuil aptitude domine",
}


def parts_of(exercise_id, lang):
    assert (COURSE.exercises_dir / exercise_id / f"statement.{lang}.md").is_file()
    with language(lang):
        return passages(COURSE.exercise(exercise_id).statement)


@pytest.mark.parametrize("exercise_id", COURSE.exercise_ids)
def test_a_statement_ends_with_the_same_few_hints_in_both_languages(exercise_id):
    (_english, *hints), (_french, *indices) = (parts_of(exercise_id, lang) for lang in TERMS)
    assert 2 <= len(hints) == len(indices) <= 4
    assert all(each.label for each in hints + indices)
    assert not {each.text for each in hints} & {each.text for each in indices}
    assert [each for each in hints + indices if re.search(r"```|\bdef ", each.text)] == []


@pytest.mark.parametrize("lang", TERMS)
def test_a_statement_defines_the_terms_that_it_uses(lang):
    undefined = []
    for exercise_id in COURSE.exercise_ids:
        text = "\n".join(part.text for part in parts_of(exercise_id, lang))
        prose = re.sub(r"(?s)```.*?```|`[^`]*`|\$[^$]*\$|\\\*", "", text).lower()
        bold = " ".join(re.findall(r"\*\*(.+?)\*\*", prose))
        used = [term for term in TERMS[lang].split() if re.search(rf"\b{term}", prose)]
        undefined += [(exercise_id, term) for term in used if not re.search(term, bold)]
    assert undefined == []
