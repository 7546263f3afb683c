"""search-grader beside nbgrader and otter-grader: python -m tests.benchmarks"""

import os
import platform
import shutil
from pathlib import Path

import click

from tests.benchmarks import course_cost, questions
from tests.benchmarks.graders import Nbgrader, Otter, Ours, OursInDepth
from tests.benchmarks.measuring import measure, median_of

CORES = os.cpu_count()


def side_by_side(work, size):
    """otter starts afresh for each submission, so a tenth of the class tells its rate."""
    print(
        "| Grader | Class | Workers | Wall s | CPU s | Peak MB | Start-up s | ms each | A second |"
    )
    rates, scores = {}, {}
    for kind, count in ((Ours, size), (OursInDepth, size), (Nbgrader, size), (Otter, size // 10)):
        grader = kind(work)
        is_ours = isinstance(grader, Ours)
        for jobs in (1, CORES):
            first = median_of([grader.run(jobs, jobs) for _ in range(3)])
            whole = watched = grader.run(count, jobs, 0.05 if is_ours else 0.5)
            if is_ours:
                whole = median_of([grader.run(count, jobs) for _ in range(3)])
            each = (whole.seconds - first.seconds) / (count - jobs)
            rates[kind, jobs], scores[kind] = count / whole.seconds, grader.scores()
            assert len(scores[kind]) == count
            print(
                f"| {kind.__name__} | {count} | {jobs} | {whole.seconds:.1f} | {whole.cpu:.1f} "
                f"| {watched.megabytes:.0f} | {max(0, first.seconds - each * jobs):.1f} "
                f"| {each * 1000:.1f} | {rates[kind, jobs]:.2f} |"
            )
    for rival in (Nbgrader, Otter):
        assert scores[rival].items() <= scores[Ours].items(), f"{rival.name} gives other scores"
    print(f"The scores agree, and take {len(set(scores[Ours].values()))} values.")
    for kind in (Ours, OursInDepth):
        for jobs in (1, CORES):
            ratio = rates[kind, jobs] / rates[Nbgrader, jobs]
            print(f"{kind.__name__} against nbgrader, {jobs} at a time: {ratio:.0f}×")


def cold(work, _size):
    ours = Ours(work)
    folder = ours.folder
    (folder / "lab.ipynb").write_text(questions.notebook(questions.answers(0, 0)))
    (folder / "trivial").mkdir()
    (folder / "trivial" / "test_one.py").write_text("def test_one():\n    assert 1 + 1 == 2\n")
    grade = [ours.bin / "grader", "grade", "lab.ipynb", "--out", "out"]
    commands = {
        "pytest": ([ours.bin / "python", "-m", "pytest"], folder / "trivial"),
        "grader grade": ([*grade, *ours.selection()], folder),
        "grader grade, in depth": ([*grade, *OursInDepth(work).selection()], folder),
        "grader --help": ([ours.bin / "grader", "--help"], folder),
    }
    rounds = [{name: measure([[each]]) for name, each in commands.items()} for _ in range(11)]
    seconds = {name: median_of([each[name] for each in rounds]).seconds for name in commands}
    for name, taken in seconds.items():
        print(f"{name}: {taken * 1000:.0f} ms, {taken / seconds['pytest']:.2f}× pytest")


def scale(work, size):
    ours = Ours(work)
    small, large = (ours.run(size * times, CORES, 0.5) for times in (5, 50))
    print(
        f"{size * 5} submissions: {small.seconds:.1f} s, {small.megabytes:.0f} MB. "
        f"{size * 50}: {large.seconds:.1f} s, {large.megabytes:.0f} MB. Time for each "
        f"{large.seconds / small.seconds / 10:.2f}×, "
        f"memory {large.megabytes / small.megabytes:.2f}×"
    )


def workers(work, size):
    for grader, count in ((Ours(work), size * 5), (OursInDepth(work), size * 2)):
        one, two = (median_of([grader.run(count, n) for _ in range(3)]).seconds for n in (1, 2))
        name = type(grader).__name__
        print(f"{name}, {count}: one worker {one:.1f} s, two {two:.1f} s: {one / two:.2f}×")


def course(_work, _size):
    course_cost.main()


PARTS = {part.__name__: part for part in (side_by_side, cold, course, scale, workers)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--size", type=click.IntRange(min=20 * CORES), default=200, show_default=True)
@click.option("--work", type=click.Path(path_type=Path), default="build/benchmark")
def main(parts, size, work):
    """Runs every part, or those named. The environments stay in --work for the next run."""
    work = work.resolve()
    print(f"{CORES} cores, {platform.machine()}, Python {platform.python_version()}")
    for name in parts or PARTS:
        (work / "runs").mkdir(parents=True, exist_ok=True)
        # Otherwise the trivial test would load this project's pytest settings.
        (work / "runs" / "pytest.ini").touch()
        print(f"\n{name}", flush=True)
        PARTS[name](work, size)
        shutil.rmtree(work / "runs")


main()
