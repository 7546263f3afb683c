import os
from multiprocessing import active_children, parent_process
from random import Random

from grader.similarity.code import CodeIndex, Cores, Document, Fingerprints, fingerprints, searching
from tests.benchmarks.copies import searches


def process_id(_item):
    return os.getpid()


def dies_in_another_process(item):
    if parent_process():
        os._exit(1)
    return item


def test_the_results_depend_on_neither_the_processes_nor_their_hashes(monkeypatch):
    documents = [Document(f"s{n}", searches.answers(Random(n % 10))) for n in range(12)]
    starter = documents[5].pieces[:1]
    alone = CodeIndex(documents, starter=starter)
    monkeypatch.setattr(fingerprints, "_BATCH", 10_000)
    monkeypatch.setattr(searching, "_LEAST_PASSAGES", 25)
    monkeypatch.setenv("PYTHONHASHSEED", "12")
    before = set(active_children())
    with Cores(2) as cores:
        prints = Fingerprints(cores)
        for each in documents:
            prints.expect(each.pieces)
        shared = CodeIndex(documents, starter=starter, prints=prints)
        assert set(active_children()) > before
    assert set(active_children()) <= before
    assert shared.rank() == alone.rank()
    assert shared.matches("s0", "s10") == alone.matches("s0", "s10") != []


def test_the_work_of_a_process_that_dies_is_done_here():
    with Cores(1) as cores:
        assert cores.start(process_id, None)() != os.getpid()
        assert cores.start(dies_in_another_process, "first")() == "first"
        assert cores.start(dies_in_another_process, "later")() == "later"


def test_a_students_file_in_the_current_folder_is_not_imported(tmp_path, monkeypatch):
    (tmp_path / "signal.py").write_text("open('was run', 'w').close()")
    monkeypatch.chdir(tmp_path)
    with Cores(1) as cores:
        assert cores.start(abs, -1)() == 1
    assert not (tmp_path / "was run").exists()
