"""Compares our loader with a real kernel on many random notebooks.

python -m tests.benchmarks.kernel [COUNT [FIRST_SEED]]
"""

import sys
import tempfile
from collections import Counter

from tests.submission.kernel import in_our_loader, random_notebook, real_kernel


def main(count=2000, first=0):
    tally = Counter()
    with (
        tempfile.TemporaryDirectory() as ours,
        tempfile.TemporaryDirectory() as theirs,
        real_kernel(theirs) as kernel,
    ):
        for seed in range(first, first + count):
            cells = random_notebook(seed)
            expected, accidents = kernel.values(cells)
            found, has_waited = in_our_loader(cells, ours)
            tally.update(notebooks=1, with_accidents=bool(accidents), with_waiting=has_waited)
            tally.update(different=found != expected)
            if found != expected:
                differences = {n: (found[n], expected[n]) for n in found if found[n] != expected[n]}
                print(f"Seed {seed}, ours and the kernel's: {differences}\n{cells[1:]}", flush=True)
    print(", ".join(f"{name.replace('_', ' ')}: {int(n)}" for name, n in tally.items()))
    return bool(tally["different"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
