import csv
import json

from tests.support.classroom import invoke
from tests.support.course import cut_hangs_short


def test_the_demo_grades_each_sample_and_a_class(tmp_path, monkeypatch):
    cut_hangs_short(monkeypatch, "astar")
    output = invoke("demo", "--out", tmp_path, "--class-size", 3)

    results = {p.parent.name: json.loads(p.read_bytes()) for p in tmp_path.glob("*/result.json")}
    assert results["right"]["score"] == results["right"]["max_score"]
    assert results["partly-wrong"]["exercises"][0]["mistakes"][0] == "goal_test_on_generation"
    assert results["truncated"]["status"] == "unreadable"
    assert results["truncated"]["score"] is None
    lost = [each["id"] for each in results["broken"]["exercises"] if each["status"] != "passed"]
    assert len(lost) == 3
    assert all(str(tmp_path / name / "report.html") in output for name in results)
    with (tmp_path / "class" / "grades.csv").open(encoding="utf-8-sig") as sheet:
        assert [row["status"] for row in csv.DictReader(sheet)] == ["graded"] * 3
