"""Each kind of evidence, and the honest work that must not be taken for it."""

import json
import shutil
from itertools import combinations, pairwise

import pytest

from grader.classroom.gradebook import Student
from grader.course import Course
from grader.course.solutions import source_of
from grader.handout.building import handout_files
from grader.result import Suspect
from grader.similarity.answers import assignments, plain_value
from grader.similarity.clusters import clusters_of, listing_of, with_group
from grader.similarity.records import Finding, Work
from grader.zips import zipped
from tests.support.classroom import words_of
from tests.support.similarity import (
    EDITED,
    ESSAY,
    failing,
    notebook,
    odd_code,
    passing,
    similar,
    standing_out,
    stored_run,
)
from tests.support.sorting import SORTING

BOTH = ("is_sorted", "bubble_pass")
PLAIN = "def is_sorted(values):\n    return values == sorted(values)\n"
OTHERS = {f"other-{number}": PLAIN for number in range(12)}


def page_of(run, name="index.html"):
    return words_of((run / "similarity" / name).read_text("utf-8"))


def test_prose_survives_light_edits_and_a_move_to_a_text_cell(tmp_path):
    files = OTHERS | {
        "ada": f'{PLAIN}why_it_ends = r"""\n{ESSAY}\n"""\n',
        "bo": notebook(PLAIN, [f"My view: {EDITED}"]),
        "cy": notebook(PLAIN, ["After one sweep the largest is last, and the next sweep goes on."]),
    }
    run = stored_run(tmp_path, SORTING, BOTH, files)
    rows = similar(run)
    assert standing_out(rows) == [("ada", "bo")] and float(rows["ada", "bo"]["prose"]) > 10
    page = (run / "similarity/pair-1.html").read_text("utf-8")
    assert "<mark>where the tallest customer keeps swápping with whoever" in page


def test_the_handout_is_no_evidence_in_any_language_or_form(tmp_path):
    assignment = SORTING.select(exercises=BOTH)
    french, english = (handout_files(SORTING, assignment, lang) for lang in ("fr", "en"))
    quoted = notebook([f"I was asked: {assignment.exercises[1].statement}"])
    whole = {name: data for name, data in english.items() if "/kit/" not in name}
    files = [french["homework.ipynb"], french["homework.py"], zipped(whole), quoted]
    files = {f"{copy}{number}": each for number, each in enumerate(files) for copy in "ab"}
    run = stored_run(tmp_path, SORTING, BOTH, OTHERS | files)
    assert similar(run, "--no-references").keys().isdisjoint((f"a{n}", f"b{n}") for n in range(4))
    assert "Nothing stands out" in page_of(run)


def test_an_imported_notebooks_given_cells_and_material_are_no_evidence(tmp_path):
    root = shutil.copytree(SORTING.root, tmp_path / "course")
    spec = root / "exercises/is_sorted/spec.json"
    spec.write_text(json.dumps(json.loads(spec.read_bytes()) | {"material": "lab"}))
    (root / "student_template/lab").mkdir(parents=True)
    (root / "student_template/lab/helpers.py").write_text(odd_code("helper"))
    tags = {"grader": {"exercise": "is_sorted", "role": "answer"}}
    cells = [{"cell_type": "markdown", "source": ESSAY, "metadata": {}}]
    cells += [{"cell_type": "code", "source": PLAIN, "metadata": tags, "outputs": []}]
    cells[1]["execution_count"] = None
    blank = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}
    (root / "student_template/lab/homework.ipynb").write_text(json.dumps(blank))
    used = notebook([f"{ESSAY} Done."], odd_code("helper") + PLAIN)
    run = stored_run(tmp_path / "run", Course(root), BOTH, OTHERS | {"ada": used, "bo": used})
    assert not standing_out(similar(run))
    assert "could not" not in page_of(run)


def test_a_copy_of_the_reference_is_found_and_a_leak_is_told(tmp_path):
    root = shutil.copytree(SORTING.root, tmp_path / "course")
    (root / "reference/is_sorted/right/zipper.py").write_text(odd_code())
    course, copy = Course(root), odd_code(low="i", high="j")
    run = stored_run(tmp_path / "one", course, BOTH, OTHERS | {"ada": copy})
    assert standing_out(similar(run)) == [("ada", "reference/is_sorted/right/zipper.py")]
    assert not standing_out(similar(run, "--no-references"))
    run = stored_run(tmp_path / "all", course, BOTH, dict.fromkeys(OTHERS, odd_code()))
    similar(run, "--pages", "0")
    assert "zipper.py line for line" in page_of(run) and "Nothing stands out" not in page_of(run)


def test_a_group_is_no_pair_and_each_member_is_paired_with_a_copier(tmp_path):
    team = [Student(key, student_id=key, group="Owls") for key in ("ada", "bo", "cy")]
    files = dict.fromkeys(("ada", "bo", "dee"), odd_code()) | {"cy": odd_code() + "# again"}
    rows = similar(stored_run(tmp_path, SORTING, BOTH, OTHERS | files, students=team))
    assert sorted(map(sorted, standing_out(rows))) == [[each.key, "dee"] for each in team]


def test_earlier_runs_are_compared_but_not_with_a_students_own_work(tmp_path):
    essay = f'why_it_ends = "{ESSAY}"'
    then = [Student("7", "Zoé Sample"), Student("8", "Sam Sample")]
    now = [Student("31", "Sample, Zoe"), Student("8", "Kim Sample")]
    old = stored_run(tmp_path / "2025", SORTING, BOTH, {"7": odd_code(), "8": essay}, students=then)
    older = stored_run(tmp_path / "2024", SORTING, BOTH, {"9": odd_code()})
    files = OTHERS | {"31": odd_code(), "8": essay}
    run = stored_run(tmp_path / "run", SORTING, BOTH, files, students=now)
    rows = similar(run, "--earlier", old, "--earlier", older)
    assert set(standing_out(rows)) == {("31", "9"), ("8", "2025/8")}
    assert rows["31", "9"]["b_is_from"] == "2024"


def test_another_students_id_counts_for_less_if_it_may_be_a_typing_error(tmp_path):
    files = dict.fromkeys(["s-1001", "s-2345", "s-7001", "s-7002", "x1", "x2"], PLAIN)
    declared = {"s-1001": "S-2345", "s-7001": "s-7002", "x1": "99812", "x2": "099812"}
    declared |= dict.fromkeys(OTHERS, "12345")
    run = stored_run(tmp_path, SORTING, BOTH, OTHERS | files, declared=declared)
    rows = similar(run)
    assert standing_out(rows) == [("s-1001", "s-2345"), ("x1", "x2"), ("s-7001", "s-7002")]
    assert "may be a typing error" in page_of(run, "pair-3.html")


def test_answers_to_anothers_questions_point_only_to_one_who_alone_has_them(tmp_path):
    course = Course()
    traces = course.exercise("traces")

    def sheet(student):
        source = source_of(course, traces, traces.solution, student)
        return source[source.index("\nida_thresholds") :]

    files = {f"s{number}": sheet(f"s{number}") for number in range(12)}
    results = {key: [passing("traces")] for key in files}
    # Two honest students who were given the same questions.
    files["twin"], results["twin"] = files["s1"], results["s1"]
    files["copier"] = files["s0"].replace("'", '"').replace(", ", ",").replace("S A", "s -> a")
    files["unplaced"] = files["s1"]
    files["weak"] = sheet("weak") + "bfs_route_cost = 17\nucs_route = 'S A G'\n"
    names = [answer.name for answer in traces.spec.answers]
    files |= dict.fromkeys(("guess", "guess too"), "".join(f"{each} = 'B'\n" for each in names))
    # Whoever was copied from may have handed in nothing that is right.
    files["s2"], files["second"] = "bfs_route_cost = 1", files["s2"]
    for key in ("copier", "unplaced", "weak", "s2", "second", "guess", "guess too"):
        results[key] = [failing("traces", key)]
    run = stored_run(tmp_path, course, ["traces"], files, results)
    rows = similar(run)
    assert set(standing_out(rows)) == {("s0", "copier"), ("s2", "second")}
    assert ("s1", "twin") not in rows and ("s1", "unplaced") in rows
    assert "does not show whose they are. 1 student unplaced" in page_of(run)


def test_a_rare_bug_adds_points_but_never_stands_out_alone(tmp_path):
    def buggy(key, name, check, mistake):
        files[key] = f"def is_sorted({name}):\n    return {name}[0] < {name}[-1]\n"
        suspect = Suspect("homework.py", None, 2, True, "")
        results[key] = [failing("is_sorted", check, suspects=[suspect] * (check == mistake))]

    files, results = {}, {}
    for key in OTHERS:
        buggy(key, "values", "ties", "")
    buggy("ada", "values", "middle", "middle")
    buggy("bo", "xs", "middle", "middle")
    run = stored_run(tmp_path, SORTING, BOTH, files, results)
    rows = similar(run)
    assert [pair for pair, row in rows.items() if row["bugs"] != "0"] == [("ada", "bo")]
    assert not standing_out(rows)
    page = page_of(run, rows["ada", "bo"]["page"])
    assert "Both have the same faulty line. Nobody else among the 14 does." in page
    assert "no reason to suspect anyone" in page


def test_a_ring_is_one_cluster_and_a_chain_is_not():
    works = [Work(str(number)) for number in range(40)]
    ring, chain = works[:10], works[10:]
    edges = [*pairwise(ring), *pairwise(chain)]

    def are_alike(one, other):
        return (one in ring and other in ring) or abs(int(one.id) - int(other.id)) == 1

    first, *others = clusters_of([Finding(*pair, {}) for pair in edges], are_alike)
    assert first == ring and max(map(len, others)) == 3


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("'S A\\nB'", 'r"""\n s, a\n b """  # mine'),
        ("[1.50, -2]", "(1.5,\n -2.0)"),
        ("{'a': 1, 'b': 2}", '{"b": 2, "a": 1}'),
    ],
)
def test_a_value_is_the_same_however_it_is_typed(one, other):
    source = f"x = {one}\ndef f():\n    x = 3\nx: object = {other}\nx = f()\ny = (\nx = 5"
    values = [plain_value(source[each.value : each.end]) for each in assignments(source, "xy")]
    assert values[0] and values == [values[0], values[0], None, "", "5"]


def test_a_cluster_is_listed_once_but_for_a_pair_in_it_that_shares_much_more():
    *ring, outsider = works = [Work(str(number)) for number in range(9)]
    odd = Finding(ring[2], ring[3], {"code": 12, "personal": 10})
    inside = [Finding(*two, {"code": 12}) for two in combinations(ring, 2) if two != odd[:2]]
    outside = [Finding(each, outsider, {"code": 11}) for each in ring]
    pairs, (within,) = listing_of([odd, *inside, *outside], [ring])
    assert pairs == [odd, outside[0]]
    assert len(within) < len(ring) and {work for each in within for work in each[:2]} == set(ring)
    assert with_group([works[:3], works[6:]], works[2:5]) == [works[2:5] + works[:2], works[6:]]
