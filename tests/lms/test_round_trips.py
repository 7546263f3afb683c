import random

import pytest

from tests.lms.classes import download, gradebook, sample_class
from tests.support.classroom import grades_in, invoke, read_rows, write_zip

OUT_OF_20 = {None: "", 0: "0", 1: "6.67", 2: "13.33", 3: "20"}


@pytest.mark.parametrize(
    ("layout", "lms"),
    [
        ("canvas", "canvas"),
        ("moodle", "moodle"),
        ("blackboard", "blackboard"),
        ("brightspace", "brightspace"),
        ("gradescope", "canvas"),
        ("nbgrader", "blackboard"),
        ("plain", "brightspace"),
    ],
)
def test_every_score_reaches_its_row(tmp_path, workers, layout, lms):
    samples = sample_class(100)
    archive = write_zip(tmp_path / "download.zip", download(layout, samples))
    workers.batch(archive, run := tmp_path / "run")
    assert len(grades_in(run)) == sum(bool(each.file) for each in samples)

    random.Random(1).shuffle(samples)
    content, form, column = gradebook(lms, samples)
    (template := tmp_path / "export.csv").write_bytes(content)
    out = tmp_path / "filled.csv"
    said = invoke(
        "export", run, "--to", lms, "--template", template, "--column", "Lab 1", "--out", out
    )

    # Brightspace's download and export have only names in common, so it cannot place namesakes.
    unplaced = [each for each in samples if layout == "brightspace" and each.last == "Twin"]
    expected = read_rows(template, form.separator, form.encoding)
    for row, sample in zip(expected[-len(samples) :], samples):
        score = OUT_OF_20[None if sample in unplaced else sample.score]
        row[:] = [f"'{cell}" if cell.startswith("=") else cell for cell in row]
        row[column] = score.replace(".", ",") if lms == "moodle" else score
    assert read_rows(out, form.separator, form.encoding) == expected
    blank = sum(each.score is None for each in samples) + len(unplaced)
    assert f"No score, so left blank ({blank})" in said
    assert ("Not in the file" in said) == bool(unplaced)
