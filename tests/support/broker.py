"""A real Redis on loopback that keeps nothing on disk, and `grader worker` processes."""

import os
import secrets
import shutil
import subprocess
import sys
from contextlib import suppress
from urllib.parse import quote

import redis

from tests.service.harness import wait_until
from tests.support.needs import need
from tests.support.postgres import free_port


class RedisServer:
    def __init__(self, folder):
        need(shutil.which("redis-server"), "redis-server is not on PATH")
        self._folder = folder
        self.port = free_port()
        self.secret = secrets.token_hex(8)
        self._password = f"{self.secret}/;@"
        self.url = f"redis://:{quote(self._password, safe=';')}@127.0.0.1:{self.port}/1"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()

    def start(self):
        listen = ["--bind", "127.0.0.1", "--port", str(self.port), "--requirepass", self._password]
        self._process = subprocess.Popen(
            ["redis-server", *listen, "--save", ""], cwd=self._folder, stdout=subprocess.DEVNULL
        )
        wait_until(self._answers)

    def kill(self):
        self._process.kill()
        self._process.wait()

    def keys(self, pattern):
        with redis.Redis.from_url(self.url) as client:
            return client.keys(pattern)

    def _answers(self):
        assert self._process.poll() is None, "redis-server did not start"
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return client.ping()
        return False


class WorkerProcess:
    def __init__(self, url, course, log, jobs=1, **environment):
        self._log = log
        options = ["--course", course.root, f"--jobs={jobs}", "--allow-unconfined"]
        with log.open("w") as output:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "grader", "worker", *options],
                env={**os.environ, "GRADER_BROKER_URL": url, **environment},
                stdout=output,
                stderr=output,
            )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.kill()

    @property
    def log(self):
        return self._log.read_text()

    def wait_until_ready(self):
        wait_until(lambda: "edition" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log

    def kill(self):
        self.process.kill()
        self.process.wait()
