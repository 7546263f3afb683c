"""Which files of the course and of the engine students get. Whatever is not named stays behind."""

from __future__ import annotations

import ast
import json
import re
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from importlib.metadata import packages_distributions
from importlib.util import resolve_name
from pathlib import Path, PurePosixPath

from grader.checking.declaration import PUBLIC_FILE
from grader.checking.images import image_paths
from grader.course import Assignment, Course
from grader.course.loading import INHERITED
from grader.course.material import is_listed
from grader.errors import GraderError
from grader.i18n import SOURCE_LANGUAGE, catalogues, current_language, translator
from grader.sandbox.layers import has_wasm
from grader.sandbox.levels import WASM_PYTHON
from grader.sandbox.packages import DEFAULT, distribution, import_names, locate

_ = translator(__file__)

Files = dict[str, bytes]

ENGINE = Path(__file__).resolve().parents[1]
_ENGINE_MODULES = (
    *("__init__.py", "errors.py", "exercise_grading.py", "grading.py", "judging.py"),
    *("notebooks.py", "result.py", "scoreless.py", "zips.py"),
)
_ENGINE_PACKAGES = (
    *("checking", "course", "i18n", "report", "sandbox", "schemas", "slips", "submission"),
    *("handout/selfcheck_backend", "practice", "reliance"),
)
_FOR_STAFF = (
    "checking/plugin.py",
    "checking/reference.py",
    "course/solutions.py",
    "sandbox/breakout_attempts.py",
    "sandbox/isolation_promises.py",
    "sandbox/child/guest",
    "sandbox/child/ruff.toml",
    "sandbox/wasm",
    "schemas/__main__.py",
)
_PUBLIC = (PUBLIC_FILE, "judge*.py", "display.py", "public_diagnosis.py", "*.json")


def engine_files() -> Files:
    paths = [ENGINE / name for name in _ENGINE_MODULES]
    paths += [path for name in _ENGINE_PACKAGES for path in _package(ENGINE / name)]
    left_out = {ENGINE / name for name in _FOR_STAFF}
    contents = _read([path for path in paths if left_out.isdisjoint([path, *path.parents])])
    files = {path.relative_to(ENGINE.parent).as_posix(): each for path, each in contents.items()}
    return files | {"grader/handout/__init__.py": b""}


def package_files(*folders: Path) -> Files:
    return {
        path.relative_to(folder.parent).as_posix(): content
        for folder in folders
        for path, content in _read(_package(folder)).items()
    }


def course_files(course: Course, assignment: Assignment, name: str) -> Files:
    """A course of its own, with one assignment, no secret and nothing hidden."""
    folders = [folder for exercise in assignment.exercises for folder in exercise.folders]
    paths = [path for each in folders for pattern in _PUBLIC for path in each.glob(pattern)]
    paths = [path for path in paths if is_listed(path.name)]
    paths += [exercise.statement_file for exercise in assignment.exercises]
    images = [path for each in assignment.exercises for path in image_paths(each).values() if path]
    paths += [path for path in images if not set(folders).isdisjoint(path.parents)]
    for package in (*course.public_packages, *course.libraries):
        paths += _package(package)
    contents = _read(paths)
    for spec in filter(Path.exists, (folder / "spec.json" for folder in folders)):
        contents[spec] = _without_rubrics(spec)
    for layer in course.layers:
        contents[layer.exercises_dir / "course.json"] = _public_settings(layer)
    files = {course.place_of(path): content for path, content in contents.items()}
    picks = [{"id": each.id, "weight": each.weight} for each in assignment.exercises]
    files[f"exercises/assignments/{name}.json"] = as_json(
        {"format": 1, "title": assignment.titles, "exercises": picks}
    )
    return files


def _public_settings(course: Course) -> bytes:
    settings = course.settings
    public: dict[str, object] = {"format": 1, "title": settings.title}
    public |= {"packages": students_packages(course), "python": settings.python}
    optional = {"extends": settings.extends, "library": settings.library}
    is_graded_here = settings.python == "{}.{}".format(*sys.version_info)
    of_wasm = "{}.{}".format(*WASM_PYTHON) if is_graded_here and has_wasm() else ""
    optional["newest_python"] = settings.newest_python or of_wasm
    return as_json(public | {name: value for name, value in optional.items() if value})


def students_packages(course: Course) -> list[str]:
    """The libraries that students may import: the course's list, or the installed defaults."""
    listed = course.settings.packages
    return [name for name in DEFAULT if locate(name)] if listed is None else list(listed)


def outside_libraries(course: Course, files: Files) -> list[str]:
    """The distributions that the course's shipped code imports. Hidden imports are refused."""
    shipped = {_module_name(path.removeprefix(INHERITED)) for path in files if path.endswith(".py")}
    shipped |= {name.rpartition(".")[0] for name in shipped}
    own = [f for each in course.layers for f in (each.exercises_dir, each.template_dir, each.root)]
    outside = set()
    for shipped_as, source in files.items():
        path = shipped_as.removeprefix(INHERITED)
        if path.startswith("grader/") or not path.endswith(".py"):
            continue
        if path.endswith(f"/{PUBLIC_FILE}") and b"compare_with_reference(" in source:
            raise GraderError(
                f"{course.root / path} goes to students, but it compares with the reference, which "
                "does not. Move that check to hidden_checks.py."
            )
        # A test cell is a string, so its imports are not among the file's.
        outside |= {"hypothesis"} if re.search(rb"(from|import) hypothesis\b", source) else set()
        for module in sorted(_imports(path, source) - shipped):
            package = module.partition(".")[0]
            if package in sys.stdlib_module_names:
                continue
            roots = [ENGINE.parent] if package == "grader" else own
            if any(_holds(root, module) for root in roots):
                raise GraderError(
                    f"{course.path_of(shipped_as)} goes to students, but it imports {module}, "
                    "which does not. Move what it needs to the exercise's judge.py, or to a "
                    'package under "public_packages" in course.json.'
                )
            outside |= {package} - shipped
    installed = packages_distributions() if outside - {"pytest"} else {}
    return sorted({name.lower() for package in outside for name in installed.get(package, ())})


def _holds(folder: Path, module: str) -> bool:
    """By its exact name: on Windows and macOS, the class `Student` would find student.py."""
    first, _dot, rest = module.partition(".")
    names = {path.name for path in folder.iterdir()} if folder.is_dir() else set()
    if first in names and (folder / first).is_dir():
        return not rest or _holds(folder / first, rest)
    return not rest and f"{first}.py" in names


def tested_with(course: Course, files: Files) -> list[str]:
    """The course's packages that a public check imports in a text, which it runs as a cell."""
    checks = b"\n".join(files[path] for path in files if path.endswith(f"/{PUBLIC_FILE}"))
    lines = re.findall(r"(?:import|from) [\w., ]+", checks.decode(errors="replace"))
    words = set(re.findall(r"\w+", " ".join(lines)))
    used = (name for name in students_packages(course) if words & {name, *import_names([name])})
    return [(found.name if (found := distribution(name)) else name).lower() for name in used]


def as_json(data: object) -> bytes:
    return (json.dumps(data, indent=1, ensure_ascii=False) + "\n").encode()


def _package(folder: Path) -> list[Path]:
    return [
        path
        for path in folder.rglob("*")
        if path.is_file()
        and path.suffix not in (".po", ".pyc")
        and all(map(is_listed, path.relative_to(folder).parts))
    ]


def _read(paths: Iterable[Path]) -> dict[Path, bytes]:
    """With each folder's catalogue, cut down to the texts of the files that ship."""
    contents = {path: _as_on_linux(path) for path in paths}
    code = current_language()
    for folder in sorted({path.parent for path in contents}):
        if code == SOURCE_LANGUAGE or not (whole := folder / f"{code}.po").is_file():
            continue
        sources = [path for path in catalogues.sources_of(folder) if path in contents]
        cut = catalogues.catalogue_for(catalogues.messages_in(sources), whole, code)
        contents[whole] = str(cut).encode()
    return contents


def _as_on_linux(path: Path) -> bytes:
    """On Windows, git and editors may end the lines of a course's sources otherwise."""
    content = path.read_bytes()
    return content.replace(b"\r\n", b"\n") if path.suffix in (".py", ".json", ".md") else content


def _without_rubrics(spec_file: Path) -> bytes:
    """The spec with each rubric cut to its total, since the criteria give the answer away."""
    spec = json.loads(spec_file.read_bytes())
    for answer in spec.get("answers", ()):
        if rubric := answer.get("rubric"):
            total = sum(criterion["points"] for criterion in rubric)
            text = {SOURCE_LANGUAGE: _("Your instructor marks this answer.")}
            answer["rubric"] = [{"text": text, "points": total}]
    return as_json(spec)


def _module_name(path: str) -> str:
    parts = PurePosixPath(path).with_suffix("").parts
    return ".".join(parts if parts[0] == "grader" else parts[1:]).removesuffix(".__init__")


@lru_cache(maxsize=1024)
def _imports(path: str, source: bytes) -> frozenset[str]:
    try:
        tree = ast.parse(source)
    except SyntaxError as error:
        raise GraderError(f"{path}: line {error.lineno}: {error.msg}") from error
    return frozenset(name for node in ast.walk(tree) for name in _imported_by(node, path))


def _imported_by(node: ast.AST, path: str) -> Iterator[str]:
    """Modules, and names in them that may be modules."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        package = ".".join(PurePosixPath(path).parent.parts)
        module = resolve_name("." * node.level + (node.module or ""), package)
        for name in (module, *(f"{module}.{alias.name}" for alias in node.names)):
            yield from filter(None, [name.partition(".")[2] if node.level else name])
