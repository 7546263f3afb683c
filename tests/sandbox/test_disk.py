"""What the watch on a scratch folder notices, on any system."""

import os

from grader.sandbox.child.quotas import MAX_BYTES
from grader.sandbox.disk import Disk


def test_a_file_that_is_still_open_counts_with_its_present_size(tmp_path):
    disk = Disk(str(tmp_path), {})
    with (tmp_path / "log").open("wb") as log:
        assert not disk.overflows()
        log.truncate(MAX_BYTES + 1)
        assert disk.overflows()


def test_a_rewrite_or_a_new_name_shows_though_the_size_stays(tmp_path):
    disk, file = Disk(str(tmp_path), {}), tmp_path / "note"
    file.write_bytes(b"a")
    os.utime(file, (0, 0))
    states = [disk.state(), disk.state()]
    file.write_bytes(b"b")
    states.append(disk.state())
    file.rename(tmp_path / "other")
    states.append(disk.state())
    assert states[0] == states[1] != states[2] != states[3]
