import pytest

from grader.authoring.scaffolding import scaffold
from grader.course import Course
from tests.service.platforms import CLAIM


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("cours")
    scaffold(root, "largest", lang="fr")
    return Course(root)


@pytest.fixture
def workers():
    """Nothing is graded here."""


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
def test_a_course_in_french_alone_is_shown_in_french_whatever_the_lms_asks(site):
    student = site.visit(change={CLAIM + "launch_presentation": {"locale": "en-US"}})
    assert "Rendre votre travail" in student.read()
    assert {book.settings.outline.lang for book in site.store.classes()} == {"fr"}
