"""`grader serve` in a process of its own."""

import json
import subprocess
import sys

from click.testing import CliRunner

from grader.cli import main
from tests.service.harness import wait_until


def admin(*arguments):
    done = CliRunner().invoke(main, ["admin", *map(str, arguments)], catch_exceptions=False)
    return done.exit_code, done.output


class Server:
    def __init__(self, course, folder, database=None, options=()):
        self._course, self._log = course, folder / "log"
        self.place = ["--data", folder / "data", *(["--database", database] if database else [])]
        self._options = options
        self.process = self.url = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.process.terminate()
        self.process.wait(60)

    def start(self):
        starts = len(self.events("started"))
        options = ["--course", self._course.root, "--port=0", "--jobs=1", "--allow-unconfined"]
        command = [sys.executable, "-m", "grader", "serve", *options, *self._options, *self.place]
        with self._log.open("a") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=log)
        wait_until(lambda: self.events("started")[starts:] or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        self.url = self.events("started")[-1]["url"]
        return self

    @property
    def log(self):
        return self._log.read_text() if self._log.exists() else ""

    def events(self, name):
        lines = map(json.loads, self.log.split("\n")[:-1])
        return [line for line in lines if line["event"] == name]

    def admin(self, *arguments):
        code, output = admin(*arguments, *self.place)
        assert code == 0, output
        return output

    def register(self, registration):
        names = ("issuer", "client_id", "auth_url", "token_url", "jwks_url")
        options = [f"--{name.replace('_', '-')}={getattr(registration, name)}" for name in names]
        self.admin("add-platform", "sample", "--deployment", *registration.deployments, *options)
