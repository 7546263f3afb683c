"""A real kernel is the oracle. `tests.benchmarks.kernel` is the long run of the same."""

from tests.submission.kernel import in_our_loader, random_notebook, real_kernel


def test_random_notebooks_hold_the_same_values_as_in_a_real_kernel(tmp_path_factory):
    folder, with_accidents = tmp_path_factory.mktemp("ours"), 0
    with real_kernel(tmp_path_factory.mktemp("kernel")) as kernel:
        for seed in range(25):
            cells = random_notebook(seed)
            expected, accidents = kernel.values(cells)
            assert in_our_loader(cells, folder)[0] == expected, cells[1:]
            with_accidents += bool(accidents)
    assert 0 < with_accidents < 25
