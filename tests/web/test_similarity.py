"""The Similarity pages of `grader mark`."""

import re
from contextlib import ExitStack

from grader.cli.similar import open_earlier
from tests.service.harness import wait_until
from tests.support.similarity import odd_code, stored_run
from tests.support.sorting import SORTING
from tests.web.harness import opened


def test_a_pair_with_an_earlier_run_leads_to_this_classs_work_alone(tmp_path):
    others = {f"other-{number}": "x = 1" for number in range(12)}
    old = stored_run(tmp_path / "2025", SORTING, ["is_sorted"], {"old": odd_code()})
    run = stored_run(tmp_path / "run", SORTING, ["is_sorted"], others | {"ada": odd_code(low="i")})
    with opened(run) as pages, ExitStack() as stack:
        pages.site.earlier = open_earlier(stack, run, [old])
        marker = pages.visit()
        wait_until(lambda: "being compared" not in marker.read("class/similarity"))
        pair = re.search(r"class/similarity/[\w/-]+", marker.get("class/similarity").text)[0]
        assert "old, of 2025" in marker.read(pair)
        [work] = re.findall(r"class/students/\S+/work", marker.get(pair).text)
        assert "ada" in marker.read(work)
        assert marker.get("class/similarity/1/1").status_code == 404
