"""Picks the files beside the notebook that students get, and those that only the checks get."""

from __future__ import annotations

import ast
import os
import posixpath
import re
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, repeat
from pathlib import Path, PurePosixPath

from grader.errors import GraderError
from grader.importing import mentions, nbgrader, otter_solutions, regions
from grader.importing.code import Step, defined_names, parse_cell, parsed, pieces_of, used_names
from grader.importing.records import Cell, CellError, Notebook, Question
from grader.sandbox.material import helper_modules
from grader.submission.documents import clean_text
from grader.submission.effects import Scope
from grader.submission.outside import OUTSIDE, moved_entries, redirected

_SOLUTION = re.compile(r"(?i)solution|soln|(?<![a-z])sols?(?![a-z])|corrig[eé]|answer.?key")
# A folder or a pattern may take these in by accident. They go out only if they are named.
_PRIVATE = re.compile(
    r"(?i)answer|hidden|secret|private|expected|r[ée]ponse|(?<![a-z])key(?![a-z])"
)
_DOCUMENTS = (".py", ".pdf", ".html", ".md", ".tex", ".docx", ".zip")
_NEVER = (".ipynb", ".pyc", ".rmd", ".qmd")
_THE_HANDOUTS = ("homework.py", "test_homework.py", "statements.html", "pytest.ini", "selfcheck")
_MOST_LISTED, _MOST_LEVELS_UP = 12, 3


class Material:
    """`public` and `hidden` map the paths that the notebook uses to their contents.

    `modules` has the names that each module among them defines. Files from above the notebook's
    folder get new paths, which are put into its cells.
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
        self._steps, self._blanked = steps, dict[str, bytes]()
        self._roots = mentions.import_roots([step.piece for step in steps])
        nodes = [step.piece.node for step in steps]
        self._in_code = mentions.in_code(nodes)
        self._imported = mentions.modules(nodes, self._roots)
        self._choose(steps)
        self._list_the_rest()
        self._move_in()
        self.modules = self._modules()

    @property
    def all_files(self) -> list[dict[str, bytes]]:
        return [self.public, *self.hidden.values()]

    def _choose(self, steps: Sequence[Step]) -> None:
        notebook = self._notebook
        shown, tested, solved = (dict[Cell, set[str]]() for _kind in range(3))
        for cell in notebook.cells:
            shown[cell] = mentions.in_text(cell.blank or "")
        for step in steps:
            kind = {"hidden": tested, "solution": solved}.get(step.origin, shown)
            nodes = [step.piece.node]
            said = mentions.in_code(nodes) | mentions.modules(nodes, self._roots)
            kind.setdefault(step.cell, set()).update(said)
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
        nodes = tree.body if tree else []
        imported = mentions.modules(nodes, self._roots, module.rpartition("/")[0])
        self._imported |= imported
        self._in_code |= mentions.in_code(nodes)
        return mentions.in_code(nodes) | imported

    def _matches(self, mention: str, cell: Cell | None, exactly: bool, quietly: bool) -> list[str]:
        pattern = mentions.as_glob(mention)
        if not pattern or (exactly and "*" in pattern):
            return []
        pattern = posixpath.normpath(pattern)
        is_above = pattern.startswith("../")
        is_told = not quietly and mention not in self._imported
        is_file = re.search(r"^(\.\.|/\w+|~|\w:)/.*\.\w{1,8}$", pattern)
        if not _stays_inside(re.sub(rf"^(\.\./){{,{_MOST_LEVELS_UP}}}", "", pattern)):
            if is_told and (cell is None or (is_file and (cell.is_code or Path(pattern).exists()))):
                why = "Its path is absolute, or leads too far up. Move it beside the notebook"
                self._refuse(mention, cell, why)
            return []
        if pattern.startswith("*") and not re.search(r"\w\.\w|\*\.(?!py$)\w+$", pattern):
            return []
        files: list[Path] = []
        for match in filter(self._is_ordinary, self._folder.glob(pattern)):
            if not match.is_dir():
                files.append(match)
            elif not exactly:
                files += self._wanted_above(match, mention) if is_above else match.rglob("*")
        if is_above and is_file and is_told and not files and not exactly:
            self._refuse(mention, cell, "There is no such file")
        paths = []
        for file in sorted(each for each in files if each.is_file() and self._is_ordinary(each)):
            path = file.relative_to(self._folder).as_posix()
            top = self._folder.joinpath(*[".."] * path.split("/").count("..")).resolve()
            if file.resolve().is_relative_to(top):
                paths.append(path)
            else:
                self._refuse(path, cell, "It is a link out of the notebook's folder. Copy it there")
        return paths

    def _wanted_above(self, folder: Path, mention: str) -> list[Path]:
        """Other assignments share such a folder, so the files that code names are enough."""
        if mention in self._roots or mention not in {*self._in_code, *self._notebook.files}:
            return []
        files = list(filter(self._is_ordinary, folder.rglob("*")))
        names = {posixpath.basename(each) for each in self._in_code}
        named = [file for file in files if file.name in names and file.is_file()]
        return named or ([] if any(file.suffix == ".ipynb" for file in files) else files)

    def _is_ordinary(self, path: Path) -> bool:
        parts = [part for part in path.relative_to(self._folder).parts if part != ".."]
        path = Path(os.path.normpath(path))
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
        is_above, is_document = path.startswith("../"), lower.endswith(_DOCUMENTS)
        if _SOLUTION.search(path) and (is_document or is_above or not is_named):
            return self._refuse(path, cell, "By its name, it holds solutions")
        is_imported = path in map(posixpath.normpath, self._imported)
        is_run = lower.endswith(".py") and (
            is_imported or not is_named or bool(cell and cell.is_code)
        )
        if is_above and is_document and not is_run and path not in self._in_code:
            why = "It is a document from another folder. If students may read it, copy it here"
            return self._refuse(path, cell, why)
        if lower.endswith((".py", ".md", ".tex")):
            text = self._read(path).decode(errors="replace")
            is_marked = lower.endswith(".py") and otter_solutions.has_line_marker(text)
            if regions.has_marker(text) and is_imported and self._blank(path, cell):
                return True
            if is_marked or regions.has_marker(text):
                return self._refuse(path, cell, "It has the markers of a solution or hidden test")
        return True

    def _blank(self, path: str, cell: Cell | None) -> bool:
        """The notebook cannot run without a module that it imports, so only the regions go."""
        module = Cell.given(0, "code", clean_text(self._read(path).decode("utf-8-sig", "replace")))
        try:
            regions.cut(module, nbgrader.stub(module))
        except CellError:
            return False
        blank = re.sub(r"(?m)^raise NotImplementedError\(\)$\n?", "", module.blank or "")
        if not parsed(blank) or otter_solutions.has_line_marker(blank):
            return False
        self._blanked[path] = blank.encode()
        kept = {piece.source for piece in pieces_of(blank)}
        cut = defined_names(p for p in pieces_of(module.whole) if p.source not in kept)
        remark = f"{path} is handed out without its solutions and hidden tests."
        if needed := sorted(cut & used_names([step.piece for step in self._steps])):
            remark += (
                f" The notebook uses {', '.join(needed)} from them. Move what students may have "
                "out of the markers, and import again."
            )
        self._notebook.remark(cell, remark)
        return True

    def _refuse(self, path: str, cell: Cell | None, reason: str) -> bool:
        remark = f"{path} is not handed out. {reason}."
        if all(each.text != remark for each in self._notebook.remarks):
            self._notebook.remark(cell, remark)
        return False

    def _read(self, path: str) -> bytes:
        if path in self._blanked:
            return self._blanked[path]
        return (self._folder / path).read_bytes()

    def _move_in(self) -> None:
        """A handout is one folder, so what lay above it gets a place inside."""
        for files, whom in zip(self.all_files, chain(["students"], repeat("the checks"))):
            above = sorted(path for path in files if path.startswith("../"))
            for path in above:
                content, new = files.pop(path), re.sub(r"^(\.\./)+", f"{OUTSIDE}/", path)
                if files.setdefault(new, content) != content:
                    raise GraderError(f"{path} and another file would both be {new}. Rename one.")
            if above:
                self._notebook.remark(
                    None,
                    f"These files from other folders go to {whom}, in {OUTSIDE}/, and the "
                    f"notebook's paths lead there: {_some(above)}.",
                )
        moved = moved_entries(path for files in self.all_files for path in files)
        for cell in self._notebook.cells:
            cell.whole, cell.solved = redirected(cell.whole, moved), redirected(cell.solved, moved)
            cell.blank = cell.blank and redirected(cell.blank, moved)
        for files in self.all_files:
            for path in (path for path in files if path.endswith(".py")):
                text = redirected(files[path].decode(errors="surrogateescape"), moved)
                files[path] = text.encode(errors="surrogateescape")

    def _modules(self) -> dict[str, set[str]]:
        modules: dict[str, set[str]] = {}
        files = {path: content for each in self.all_files for path, content in each.items()}
        for top, place in helper_modules(files).items():
            modules[top] = set()
            for path in files:
                if path.endswith(".py") and f"{path}/".startswith(f"{place}/"):
                    tree = parsed(files[path].decode("utf-8-sig", "replace")) or ast.Module([], [])
                    rest = path.removeprefix(place).removesuffix(".py").removesuffix("/__init__")
                    modules[top + rest.replace("/", ".")] = Scope(tree.body).now.binds
        return modules

    def _list_the_rest(self) -> None:
        taken = {path for files in self.all_files for path in files if _stays_inside(path)}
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
            self._notebook.remark(None, f"These files were left behind: {_some(left)}.")


def _some(paths: Sequence[str]) -> str:
    more = f" and {len(paths) - _MOST_LISTED} more" * (len(paths) > _MOST_LISTED)
    return ", ".join(paths[:_MOST_LISTED]) + more


def _stays_inside(path: str) -> bool:
    parts = re.split(r"[/\\]", path)
    return ".." not in parts and not re.fullmatch(r"|~|\w:", parts[0])
