"""Picks the files beside the notebook that students get, and those that only the checks get."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path, PurePosixPath

from grader.importing import mentions, otter_solutions, regions
from grader.importing.code import Step, parse_cell, parsed
from grader.importing.records import Cell, Notebook, Question
from grader.submission.effects import Scope

_SOLUTION = re.compile(r"(?i)solution|soln|(?<![a-z])sols?(?![a-z])|corrig[eé]|answer.?key")
# A folder or a pattern may take these in by accident. They go out only if they are named.
_PRIVATE = re.compile(
    r"(?i)answer|hidden|secret|private|expected|r[ée]ponse|(?<![a-z])key(?![a-z])"
)
_DOCUMENTS = (".py", ".pdf", ".html", ".md", ".tex", ".docx", ".zip")
_NEVER = (".ipynb", ".pyc", ".rmd", ".qmd")
_THE_HANDOUTS = ("homework.py", "test_homework.py", "statements.html", "pytest.ini", "selfcheck")
_MOST_LISTED = 12


class Material:
    """`public` and `hidden` map the paths that the notebook uses to their contents.

    `modules` has the names that each module among them defines.
    """

    def __init__(self, notebook: Notebook, steps: Sequence[Step], path: Path, course: Path) -> None:
        self._notebook, self._folder = notebook, path.parent.resolve()
        self._course = [
            course.resolve() / n for n in ("exercises", "reference", "student_template")
        ]
        self._refused: set[str] = {path.name}
        self.public: dict[str, bytes] = {}
        self.hidden: dict[Question, dict[str, bytes]] = {}
        self.needs_hidden: set[Cell] = set()
        self._choose(steps)
        self.modules = self._modules()
        self._list_the_rest()

    def _choose(self, steps: Sequence[Step]) -> None:
        notebook = self._notebook
        shown, tested, solved = (dict[Cell, set[str]]() for _kind in range(3))
        for cell in notebook.cells:
            shown[cell] = mentions.in_text(cell.blank or "")
        for step in steps:
            kind = {"hidden": tested, "solution": solved}.get(step.origin, shown)
            kind.setdefault(step.cell, set()).update(mentions.in_code([step.piece.node]))
        made = mentions.written(step.piece.node for step in steps if step.origin == "solution")
        self._refused |= self._find({None: made}, exactly=True, quietly=True).keys()
        for_checks = self._listed(notebook.hidden_files)
        named = self._find(shown, exactly=True) | self._listed(notebook.files)
        private = self._find(tested, exactly=True).keys() | for_checks.keys()
        swept = {p: c for p, c in self._find(shown).items() if p not in private}
        swept = {p: cell for p, cell in swept.items() if not _PRIVATE.search(p)}
        for path, where in (swept | named).items():
            if path not in for_checks and self._may_go_out(path, where, path in named):
                self.public[path] = self._read(path)
        self._add_what_solutions_read(solved)
        for cell in (cell for cell in notebook.cells if cell.is_code and cell.role == "given"):
            self.public |= {
                name: text.encode()
                for name, text in parse_cell(cell.blank or "").written.items()
                if name.endswith(".py") and _stays_inside(name) and cell.blank == cell.whole
            }
        for question in notebook.questions:
            self._choose_hidden(question, shown, tested, for_checks)

    def _add_what_solutions_read(self, solved: dict[Cell, set[str]]) -> None:
        """Students need such a file if the text tells them of it."""
        text = "\n".join(cell.blank or "" for cell in self._notebook.cells)
        for path, cell in self._find(solved).items():
            if path in self.public:
                continue
            name = PurePosixPath(path)
            words = [rf"`{re.escape(part)}`" for part in (name.stem, *name.parts[:-1])]
            words.append(rf"(?<![\w.-]){re.escape(name.name)}\b")
            if re.search("|".join(words), text) and self._may_go_out(path, cell, is_named=False):
                self.public[path] = self._read(path)
            else:
                self._refuse(
                    path, cell, "Only a solution uses it. If students need it, name it in the text"
                )

    def _choose_hidden(
        self,
        question: Question,
        shown: dict[Cell, set[str]],
        tested: dict[Cell, set[str]],
        for_checks: Collection[str],
    ) -> None:
        """Hidden code of earlier cells counts too, as a test may need it run first."""
        last = question.cells[-1].number
        paths = {*for_checks, *self._find({c: m for c, m in tested.items() if c.number <= last})}
        for test in question.tests:
            if (
                unseen := self._find({test.cell: shown[test.cell]}, exactly=True).keys()
                - self.public
            ):
                paths |= unseen
                self.needs_hidden.add(test.cell)
        paths = {p for p in paths - self.public.keys() if not p.lower().endswith(_NEVER)}
        self.hidden[question] = {path: self._read(path) for path in sorted(paths) if question.tests}

    def _listed(self, entries: Iterable[str]) -> dict[str, Cell | None]:
        found: dict[str, Cell | None] = {}
        for entry in entries:
            found |= (files := self._find({None: {entry}}))
            if not files and _stays_inside(entry):
                self._notebook.remark(None, f"The settings list {entry}, which is missing.")
        return found

    def _find(
        self,
        by_cell: dict[Cell, set[str]] | dict[None, set[str]],
        exactly: bool = False,
        quietly: bool = False,
    ) -> dict[str, Cell | None]:
        """The files that these lead to, and on through modules. `exactly` follows no folder."""
        found: dict[str, Cell | None] = {}
        pending = [(cell, each) for cell, said in by_cell.items() for each in sorted(said)][::-1]
        while pending:
            cell, mention = pending.pop()
            for path in self._matches(mention, cell, exactly, quietly):
                if path not in found and path not in self._refused:
                    found[path] = cell
                    if path.endswith(".py") and not quietly:
                        pending += [(cell, each) for each in sorted(self._used_by(path))]
        return found

    def _used_by(self, module: str) -> set[str]:
        tree = parsed(self._read(module).decode("utf-8-sig", "replace"))
        return mentions.in_code(tree.body, module.rpartition("/")[0]) if tree else set()

    def _matches(self, mention: str, cell: Cell | None, exactly: bool, quietly: bool) -> list[str]:
        pattern = mentions.as_glob(mention)
        if not pattern or (exactly and "*" in pattern):
            return []
        if not _stays_inside(pattern):
            is_file = re.search(r"^(\.\.|/\w+|~|\w:)/.*\.\w{1,8}$", pattern)
            if not quietly and (is_file or cell is None):
                self._refuse(mention, cell, "It is outside the notebook's folder. Move it there")
            return []
        if pattern.startswith("*") and not re.search(r"\w\.\w|\*\.(?!py$)\w+$", pattern):
            return []
        files: list[Path] = []
        for match in filter(self._is_ordinary, self._folder.glob(pattern)):
            files += sorted(match.rglob("*")) if match.is_dir() and not exactly else [match]
        paths = []
        for file in sorted(each for each in files if each.is_file() and self._is_ordinary(each)):
            path = file.relative_to(self._folder).as_posix()
            if file.resolve().is_relative_to(self._folder):
                paths.append(path)
            else:
                self._refuse(path, cell, "It is a link out of the notebook's folder. Copy it there")
        return paths

    def _is_ordinary(self, path: Path) -> bool:
        parts = path.relative_to(self._folder).parts
        is_the_courses = any(
            path.is_relative_to(each) and not self._folder.is_relative_to(each)
            for each in self._course
        )
        return not is_the_courses and not any(p.startswith((".", "__pycache__")) for p in parts)

    def _may_go_out(self, path: str, cell: Cell | None, is_named: bool) -> bool:
        lower = path.lower()
        if lower.partition("/")[0] in _THE_HANDOUTS:
            return self._refuse(path, cell, "The handout has a file of that name. Rename it")
        if lower.endswith(_NEVER):
            return self._refuse(path, cell, "A notebook may hold solutions")
        if _SOLUTION.search(path) and (lower.endswith(_DOCUMENTS) or not is_named):
            return self._refuse(path, cell, "By its name, it holds solutions")
        if lower.endswith((".py", ".md", ".tex")):
            text = self._read(path).decode(errors="replace")
            is_marked = lower.endswith(".py") and otter_solutions.has_line_marker(text)
            if is_marked or regions.has_marker(text):
                return self._refuse(path, cell, "It has the markers of a solution or hidden test")
        return True

    def _refuse(self, path: str, cell: Cell | None, reason: str) -> bool:
        remark = f"{path} is not handed out. {reason}."
        if all(each.text != remark for each in self._notebook.remarks):
            self._notebook.remark(cell, remark)
        return False

    def _read(self, path: str) -> bytes:
        return (self._folder / path).read_bytes()

    def _modules(self) -> dict[str, set[str]]:
        modules: dict[str, set[str]] = {}
        for files in (self.public, *self.hidden.values()):
            for path in (path for path in files if path.endswith(".py")):
                tree = parsed(files[path].decode("utf-8-sig", "replace")) or ast.Module([], [])
                name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
                modules[name] = Scope(tree.body).now.binds
                modules.setdefault(name.partition(".")[0], set())
                if f"{path.rpartition('/')[0]}/__init__.py" not in files:  # put on `sys.path`
                    modules.setdefault(name.rpartition(".")[2], modules[name])
        return modules

    def _list_the_rest(self) -> None:
        taken = {*self.public, *(path for files in self.hidden.values() for path in files)}
        folders = {parent for path in taken for parent in PurePosixPath(path).parents}
        told = " ".join(each.text for each in self._notebook.remarks)
        left = [
            path + "/" * entry.is_dir()
            for folder in sorted(folders | {PurePosixPath()})
            for entry in sorted((self._folder / folder).glob("*"))
            if (path := (folder / entry.name).as_posix()) not in taken
            and PurePosixPath(path) not in folders
            and self._is_ordinary(entry)
            and not any(each.is_relative_to(entry) for each in self._course)
            and not path.endswith(".ipynb")
            and f"{path} is not handed out" not in told
        ]
        if left:
            more = f" and {len(left) - _MOST_LISTED} more" * (len(left) > _MOST_LISTED)
            listed = ", ".join(left[:_MOST_LISTED])
            self._notebook.remark(None, f"These files were left behind: {listed}{more}.")


def _stays_inside(path: str) -> bool:
    parts = re.split(r"[/\\]", path)
    return ".." not in parts and not re.fullmatch(r"|~|\w:", parts[0])
