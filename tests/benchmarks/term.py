"""How long a term sheet takes: python -m tests.benchmarks.term"""

import random
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

from grader.classroom.gradebook import Student
from tests.support.classroom import invoke
from tests.support.term import LATE_POLICY, Work, store_run

STUDENTS, RUNS = 1000, 15
POLICY = replace(LATE_POLICY, percent_per_day=5)
SCHEMES = {
    "3 dropped": "--drop-lowest 3",
    "2 categories": "--weight hw*=40 --weight lab*=60 --drop-lowest hw*=2 --drop-lowest lab*=1",
}


def make_runs(folder, share_late, has_ids):
    rng = random.Random(1)
    for number in range(RUNS):
        maximum, work = rng.randint(10, 60), []
        for n in range(STUDENTS):
            ids = {"student": f"s{n}"} if has_ids else {"participant": f"{number}-{n}"}
            student = Student(f"s{n}", f"Sample {n:04}x", ids.get("student", ""), ids=ids)
            late = rng.uniform(0, 12) * (rng.random() < share_late)
            work.append((student, [Work(rng.randint(0, 2 * maximum) / 2, late)]))
        yield store_run(folder / f"{('hw', 'lab')[number % 2]}{number}", maximum, work, POLICY)


def main():
    print("| Late work | Matched by | Scheme | CPU s |")
    for share_late, has_ids in ((0.1, True), (0.1, False), (1, True)):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            runs = list(make_runs(folder, share_late, has_ids))
            common = ["term", *runs, "--slip-days", 10, "--out", folder / "term.csv"]
            matched_by = "id" if has_ids else "name"
            for title, options in SCHEMES.items():
                start = time.process_time()
                said = invoke(*common, *options.split())
                seconds = time.process_time() - start
                assert f"Totals: {STUDENTS}." in said
                print(f"| {share_late:.0%} | {matched_by} | {title} | {seconds:.1f} |")


if __name__ == "__main__":
    main()
