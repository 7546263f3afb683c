"""Each platform's layout, and how it runs a bundle and reads what comes back."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import zipfile
from base64 import b64encode
from dataclasses import dataclass

POINTS = 30


@dataclass
class Seen:
    """`share` is the score from 0 to 1, or None where the platform records no score."""

    share: float | None
    text: str
    document: dict


def unzip(file, folder):
    with zipfile.ZipFile(file) as archive:
        for entry in archive.infolist():
            os.chmod(archive.extract(entry, folder), entry.external_attr >> 16)  # noqa: PTH101


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def run(command, folder, env):
    environment = {"PATH": os.environ["PATH"], "GRADER_PYTHON": sys.executable, **env}
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", timeout=200
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def gradescope(bundle, place, files, env, metadata=None):
    if not (place / "source").exists():
        unzip(bundle, place / "source")
    shutil.copy(place / "source" / "run_autograder", place)
    shutil.rmtree(place / "submission", ignore_errors=True)
    put(place / "submission", files)
    put(place, {"submission_metadata.json": json.dumps(metadata or {"users": []})})
    run(["./run_autograder"], place, env)
    document = json.loads((place / "results" / "results.json").read_bytes())
    text = "".join(each["output"] for each in [document, *document["tests"]])
    most = sum(test.get("max_score", 0) for test in document["tests"])
    return Seen(document["score"] / most if most else None, text, document)


def prairielearn(bundle, place, files, env):
    unzip(bundle, place / "question")
    info = json.loads((place / "question" / "info.json").read_bytes())
    grade = place / "grade"
    shutil.copytree(place / "question" / "tests", grade / "tests")
    put(grade / "student", files)
    put(grade, {"data/data.json": '{"params": {}, "variant_seed": 7}'})
    run([f"{place}{info['externalGradingOptions']['entrypoint']}"], place, env)
    raw = (grade / "results" / "results.json").read_bytes()
    assert len(raw) <= 1_000_000
    document = json.loads(raw)
    if not document["gradable"]:
        return Seen(None, "".join(document["format_errors"]), document)
    text = "".join(each["message"] for each in [document, *document["tests"]])
    return Seen(document["score"], text, document)


def autolab(bundle, place, files, env):
    unzip(bundle, place / "lab")
    job = place / "job"
    put(job, files)
    shutil.copy(place / "lab" / "autograde-Makefile", job / "Makefile")
    shutil.copy(place / "lab" / "autograde.tar", job)
    *feedback, last = run(["make"], job, env).splitlines()
    assert not any(line.lstrip().startswith("{") for line in feedback)
    document = json.loads(last)
    (score,) = document["scores"].values()
    return Seen(None if score is None else score / POINTS, "\n".join(feedback), document)


def vpl(bundle, place, files, env):
    unzip(bundle, place / "upload")
    jail = place / "jail"
    put(jail, files)
    shutil.copy(place / "upload" / "vpl_evaluate.sh", jail)
    (jail / "autograder.zip").unlink(missing_ok=True)
    archive = (place / "upload" / "autograder.zip").read_bytes()
    variables = {f"VPL_SUBFILE{number}": name for number, name in enumerate(files)}
    variables |= {"VPL_GRADEMIN": "0.00000", "VPL_GRADEMAX": "20.00000", "MOODLE_USER_ID": "7"}
    exports = "".join(f"export {name}={shlex.quote(text)}\n" for name, text in variables.items())
    put(jail, {"vpl_environment.sh": exports, "autograder.zip.b64": b64encode(archive)})
    run(["./vpl_evaluate.sh"], jail, env)
    for file in jail.glob("autograder.zip*"):
        file.unlink()
    text = run(["./vpl_execution"], jail, env)
    assert text.count("<|--") == text.count("--|>") == 1
    grades = [part.split()[0] for part in text.split("Grade :=>>")[1:]]
    assert len(grades) <= 1
    return Seen(float(grades[0]) / 20 if grades else None, text, {})


RUNNERS = {each.__name__: each for each in (gradescope, prairielearn, autolab, vpl)}
