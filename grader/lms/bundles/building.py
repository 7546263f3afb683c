"""Pack the grader, an assignment and a platform's scripts into one zip."""

from __future__ import annotations

import io
import json
import re
import tarfile
import uuid
from collections.abc import Collection
from importlib.metadata import requires
from pathlib import Path

import msgspec

import grader
from grader.checking.suite import require_gradable
from grader.course import Assignment, Course
from grader.course.loading import INHERITED
from grader.course.material import material_files, working_files
from grader.i18n import language
from grader.lms.bundles.records import Settings, platform
from grader.sandbox.packages import DEFAULT, distribution
from grader.scoreless import scoreless_result
from grader.zips import file_mode, zipped

Files = dict[str, bytes]

_ENGINE = Path(grader.__file__).parent
_SCRIPTS = Path(__file__).with_name("scripts")
_UNUSED = ("bundled", "authoring", "cli", "handout", "service")
_PRAIRIELEARN_SECONDS = 600


def build(course: Course, assignment: Assignment, settings: Settings, image: str) -> bytes:
    """`image` names the container image that PrairieLearn runs."""
    # A course that cannot grade should fail here, and not on each student's submission.
    require_gradable(course, assignment)
    working_files(assignment.exercises)
    own = _scripts(settings.platform)
    core = _core(course, assignment, settings)
    image_files = {name: core[name] for name in ("requirements.txt", "wasm.txt", "install.sh")}
    # install.sh builds the WebAssembly sandbox from the engine's sources.
    engine = {name: content for name, content in core.items() if name.startswith("grader/")}
    match settings.platform:
        case "gradescope":
            files = core
        case "prairielearn":
            question = {"info.json": _question(course, assignment, settings, image)}
            files = image_files | question | _under("tests", core)
        case "autolab":
            files = image_files | engine | {"autograde.tar": _tar(core)}
        case _:
            files = image_files | engine | {"autograder.zip": zipped(core)}
    return zipped(files | own)


def _core(course: Course, assignment: Assignment, settings: Settings) -> Files:
    with language(settings.lang):
        failed = scoreless_result(settings.lang)
        last_resort = platform(settings.platform).output(failed, settings, None)
    declared = requires("search-grader") or ()
    needed = [each for each in declared if "extra ==" not in each]
    for_wasm = [each.partition(";")[0] for each in declared if re.search("extra == .wasm.", each)]
    listed = DEFAULT if course.settings.packages is None else course.settings.packages
    for_students = [found.name if (found := distribution(name)) else name for name in listed]
    return {
        **_scripts("shared"),
        **_under("grader", _read(_ENGINE, [_ENGINE / name for name in _UNUSED])),
        **_course(course, assignment),
        "bundle.json": msgspec.json.format(msgspec.json.encode(settings)),
        "failed.txt": f"{last_resort}\n".encode(),
        "requirements.txt": "\n".join([*needed, *for_students, ""]).encode(),
        "wasm.txt": "\n".join([*for_wasm, ""]).encode(),
    }


def _course(course: Course, assignment: Assignment) -> Files:
    """The course's files, with the right solutions, on which the credit for a slip may rest."""
    roots = [layer.exercises_dir for layer in course.layers]
    references = [each for exercise in assignment.exercises for each in exercise.references]
    left_out = course.folders_unused_by(assignment) | {folder / "wrong" for folder in references}
    files: Files = {}
    for folder in (*roots, *filter(Path.is_dir, references), *course.libraries):
        files |= _under(course.place_of(folder), _read(folder, left_out))
    for path in material_files(assignment.exercises):
        files[course.place_of(path)] = path.read_bytes()
    settings = json.loads(files["exercises/course.json"]) | {"secret": course.secret}
    files["exercises/course.json"] = json.dumps(settings).encode()
    return {name if name.startswith(INHERITED) else f"course/{name}": files[name] for name in files}


def _question(course: Course, assignment: Assignment, settings: Settings, image: str) -> bytes:
    # Stable, so that a rebuilt bundle updates the question.
    identity = repr((course.settings.title, assignment.name or settings.exercises, settings.lang))
    with language(settings.lang):
        info = {
            "uuid": str(uuid.uuid5(uuid.NAMESPACE_OID, identity)),
            "title": assignment.title,
            "topic": course.title,
            "type": "v3",
            "singleVariant": True,
            "gradingMethod": "External",
            "externalGradingOptions": {
                "enabled": True,
                "image": image,
                "entrypoint": "/grade/tests/entrypoint.sh",
                "timeout": _PRAIRIELEARN_SECONDS,
            },
        }
    return json.dumps(info, indent=2).encode()


def _scripts(folder: str) -> Files:
    """Git on Windows may have given them line ends that no shell accepts."""
    return {name: text.replace(b"\r\n", b"\n") for name, text in _read(_SCRIPTS / folder).items()}


def _read(folder: Path, leave_out: Collection[Path] = ()) -> Files:
    files: Files = {}
    for path in sorted(folder.iterdir()):
        if path not in leave_out and not path.name.startswith((".", "__pycache__")):
            if path.is_dir():
                files |= _under(path.name, _read(path, leave_out))
            else:
                files[path.name] = path.read_bytes()
    return files


def _under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _tar(files: Files) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode = len(content), file_mode(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()
