"""The three hosts, each named by the start of its level of isolation."""

import os
from contextlib import contextmanager

import pytest

from grader.sandbox.layers import WASM_LIBRARIES
from grader.sandbox.packages import locate
from tests.sandbox.installing import linux_only
from tests.support.needs import need

HOSTS = [pytest.param("landlock", marks=linux_only), "none", "wasm"]
# For what WebAssembly lacks, and for long tests of code that all hosts share.
not_on_wasm = pytest.mark.parametrize("host", HOSTS[:-1], indirect=True)
_WITHOUT = {"landlock": "", "wasm": "landlock", "none": "fork,wasm"}


def need_wasm():
    need(all(map(locate, WASM_LIBRARIES)), "needs the extra `wasm`")


def variables_for(host):
    if host == "wasm":
        need_wasm()
    return {"GRADER_SANDBOX": "", "GRADER_SANDBOX_WITHOUT": _WITHOUT[host]}


def environment_for(host):
    return os.environ | variables_for(host)


@contextmanager
def running_on(host):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in variables_for(host).items():
            patch.setenv(name, value)
        yield
