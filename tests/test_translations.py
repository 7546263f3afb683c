from grader.i18n import catalogues
from tests.support.course import COURSE


def test_every_text_has_its_french():
    roots = [COURSE.root / "grader", COURSE.exercises_dir]
    folders = [folder for root in roots for folder in catalogues.folders_under(root)]
    assert [problem for folder in folders for problem in catalogues.problems(folder, "fr")] == []


def test_a_missing_or_mismatched_translation_is_found(tmp_path):
    (tmp_path / "texts.py").write_text('_("One")\n_("Costs {cost}")\n')
    catalogues.update(tmp_path, "fr", {"Costs {cost}": "Coûte {prix}"})
    missing, mismatched = catalogues.problems(tmp_path, "fr")
    assert "no translation of 'One'" in missing
    assert "placeholders differ" in mismatched


def test_the_bundled_courses_json_files_have_every_text_in_both_languages():
    specs = [COURSE.exercise(each).spec for each in COURSE.exercise_ids]
    answers = [answer for spec in specs for answer in spec.answers]
    texts = [COURSE.settings.title, *(spec.title for spec in specs)]
    texts += [COURSE.assignment(name).titles for name in COURSE.assignment_names]
    texts += [answer.summary for answer in answers]
    texts += [criterion.text for answer in answers for criterion in answer.rubric]
    assert [text for text in texts if sorted(text) != ["en", "fr"]] == []
