from tests.service.harness import RIGHT, WRONG, on_one_database
from tests.support.classroom import invoke, read_rows


@on_one_database
def test_a_term_sheet_is_made_from_the_classes_of_a_running_service(site, data, tmp_path):
    site.graded(RIGHT, "student-1", link="first")
    site.graded(WRONG, "student-2", link="first")
    site.graded(WRONG, "student-1", link="second")
    site.visit("student-2", link="second").upload(RIGHT)
    out = tmp_path / "term.csv"
    assert "Give --class" in invoke("term", data, "--out", out, fails=True)

    one, two = (book.id for book in site.store.classes())
    options = ["--class", one, "--class", two, "--weight", f"{one}=3", "--weight", f"{two}=1"]
    assert "not graded yet" in invoke("term", data, *options, "--out", out)
    assert [row[-3:-1] for row in read_rows(out)[1:]] == [["55", "final"], ["", "undecided"]]
    assert "data folder" in invoke("term", data, *options, "--out", data / "t.csv", fails=True)
    site.grade()
    invoke("term", data, *options, "--out", out)
    assert [row[-3] for row in read_rows(out)[1:]] == ["55", "45"]
