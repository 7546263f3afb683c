"""Tables as people save them (CSV, tab-separated text, xlsx), and back in the same form."""

from __future__ import annotations

import codecs
import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grader.errors import GraderError

LARGEST_MB = 50
MOST_CELLS = 5_000_000
# A workbook's blank cells are not kept, but each takes time to pass.
MOST_CELLS_PASSED = 10 * MOST_CELLS
_LAST_ROW = 2**20
ROWS_ABOVE_A_HEADER = 30
SEPARATORS = ",;\t|:"
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class TextFormat:
    """How a table was written as text."""

    separator: str = ","
    encoding: str = "utf_8"
    bom: bool = True
    newline: str = "\r\n"
    quote_all: bool = False


@dataclass
class Sheet:
    """`rows[header]` holds the column titles. Every row of the file is kept, in its place."""

    name: str
    rows: list[list[str]]
    header: int
    form: TextFormat = field(default_factory=TextFormat)

    @property
    def titles(self) -> list[str]:
        return [title.strip() for title in self.rows[self.header]]

    def records(self) -> Iterator[tuple[int, list[str]]]:
        """The filled rows under the header, by index, trimmed and as wide as the header."""
        titles = self.titles
        width = max(index for index, title in enumerate(titles, 1) if title)
        for index in range(self.header + 1, len(self.rows)):
            cells = [cell.strip() for cell in self.rows[index]]
            if any(cells[len(titles) :]):
                raise self.error(
                    index,
                    f"it has more cells than the {width} titles. "
                    f"Put quotes around any cell that holds {self.form.separator!r}.",
                )
            if any(cells) and cells != titles:
                yield index, cells + [""] * (len(titles) - len(cells))

    def error(self, index: int, message: str) -> GraderError:
        return GraderError(f"{self.name}, row {index + 1}: {message}")


def plain(text: str) -> str:
    """Only the letters and digits, without case or accents: how titles and names are compared."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold()).casefold()))


def read_sheet(path: Path, is_title: Callable[[str], bool], expected: str) -> Sheet:
    """The header is the row with the most titles, under whichever separator gives the most."""
    _require_small(path, path.stat().st_size)
    data = path.read_bytes()
    tables = _workbook(path, data) if data.startswith(b"PK") else _texts(path, data, is_title)
    rated = [(_header(rows, is_title), rows, form) for rows, form in tables]
    most = max((count for (count, _), _, _ in rated), default=0)
    if not most:
        raise GraderError(f"{path} has no row of column titles with {expected}.")
    best = [Sheet(str(path), rows, at, form) for (count, at), rows, form in rated if count == most]
    if any(sheet.rows != best[0].rows for sheet in best):
        raise GraderError(f"{path} has several such sheets. Save the one to use by itself.")
    return best[0]


def as_text(text: str) -> str:
    """Stop a spreadsheet from running a cell as a formula."""
    text = _NOT_IN_XML.sub("\ufffd", text)
    return f"'{text}" if _FORMULA.match(text) else text


def number_text(value: float | None, decimals: int = 4, mark: str = ".") -> str:
    if value is None:
        return ""
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".").replace(".", mark)


def parse_number(text: str) -> float | None:
    """A number with a decimal point or comma; None for anything else."""
    typed = text.strip().replace(",", ".")
    return float(typed) if re.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)", typed) else None


def to_csv(rows: Iterable[Sequence[str]], form: TextFormat = TextFormat()) -> bytes:
    text = io.StringIO()
    writer = csv.writer(
        text,
        delimiter=form.separator,
        lineterminator=form.newline,
        quoting=csv.QUOTE_ALL if form.quote_all else csv.QUOTE_MINIMAL,
    )
    writer.writerows(rows)
    return ("\ufeff" * form.bom + text.getvalue()).encode(form.encoding, errors="replace")


def to_xlsx(rows: Iterable[Sequence[str | float]], widths: Sequence[int]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    wrapped = Alignment(wrap_text=True, vertical="top")
    for number, row in enumerate(rows, 1):
        for column, given in enumerate(row, 1):
            value = _NOT_IN_XML.sub("\ufffd", given) or None if isinstance(given, str) else given
            cell = sheet.cell(number, column, value)
            cell.alignment = wrapped
            if isinstance(value, str):
                # openpyxl would store "=1+1" as a formula, and "#N/A" as an error.
                cell.data_type = "s"
    for column, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
        sheet.cell(1, column).font = Font(bold=True)
    sheet.freeze_panes = "A2"
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _require_small(path: Path, size: int) -> None:
    if size > LARGEST_MB << 20:
        raise GraderError(f"{path} holds over {LARGEST_MB} MB, too much for a list of students.")


def _area(rows: Sequence[Sequence[str]]) -> int:
    """How many cells there are once each filled row is as wide as the widest."""
    return sum(map(any, rows)) * max(map(len, rows), default=0)


def _too_many_cells(path: Path) -> GraderError:
    return GraderError(
        f"{path} spreads over too many cells for a list of students. "
        "Delete the columns to the right of the table, and the rows under it."
    )


def _header(rows: Sequence[Sequence[str]], is_title: Callable[[str], bool]) -> tuple[int, int]:
    """How many titles the best row has, and its index."""
    filled = [index for index, row in enumerate(rows) if any(row)][:ROWS_ABOVE_A_HEADER]
    counts = [(sum(map(is_title, rows[index])), index) for index in filled]
    return max(counts, key=lambda each: each[0], default=(0, 0))


def _texts(
    path: Path, data: bytes, is_title: Callable[[str], bool]
) -> list[tuple[list[list[str]], TextFormat]]:
    from charset_normalizer import from_bytes

    decoded = from_bytes(data, cp_isolation=ENCODINGS, threshold=1, language_threshold=1).best()
    if decoded is None or "\0" in str(decoded):
        raise GraderError(f"{path} is neither text nor xlsx. Save it as CSV (UTF-8) or xlsx.")
    text = str(decoded).lstrip("\ufeff")
    lines = io.StringIO(text, newline="").readlines()
    csv.field_size_limit(LARGEST_MB << 20)

    def split(separator: str) -> Any:
        # A space before an opening quote is padding; any other is kept, as Canvas relies on it.
        padded = f'{separator} "' in text and f'{separator} ""' not in text
        return csv.reader(lines, delimiter=separator, skipinitialspace=padded)

    def rating(separator: str) -> tuple[int, int]:
        top = [row for _, row in zip(range(2 * ROWS_ABOVE_A_HEADER), split(separator))]
        count, index = _header(top, is_title)
        return count, len(top[index]) if count else 0

    separator = max(SEPARATORS, key=rating)
    rows: list[list[str]] = list(split(separator))
    if _area(rows) > MOST_CELLS:
        raise _too_many_cells(path)
    for index, row in enumerate(rows):
        # Left open, a quote would swallow the students below it into one cell.
        if index == len(rows) - 1 and row and "\n" in row[-1].strip() and text.count('"') % 2:
            raise GraderError(f"{path}, row {index + 1}: a quote is opened and never closed.")
    encoding = decoded.encoding
    if encoding == "utf_16":
        encoding = "utf_16_be" if data.startswith(codecs.BOM_UTF16_BE) else "utf_16_le"
    first = next((line for line in lines if separator in line), lines[0] if lines else "")
    quote_all = first.count('"') >= 2 * (first.count(separator) + 1)
    newline = "\r\n" if first.endswith("\r\n") else "\n"
    return [(rows, TextFormat(separator, encoding, decoded.bom, newline, quote_all))]


def _workbook(path: Path, data: bytes) -> list[tuple[list[list[str]], TextFormat]]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _require_small(path, sum(each.file_size for each in archive.infolist()))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            tables = _filled_parts(path, visible)
    except GraderError:
        raise
    except Exception as error:  # openpyxl has no error class of its own for a damaged file.
        raise GraderError(f"{path} cannot be read as xlsx. Save it as xlsx or CSV.") from error
    if sum(map(_area, tables)) > MOST_CELLS:
        raise _too_many_cells(path)
    for rows in tables:
        width = max(map(len, rows), default=0)
        for row in filter(None, rows):
            row += [""] * (width - len(row))
    return [(rows, TextFormat()) for rows in tables]


def _filled_parts(path: Path, sheets: Sequence[Any]) -> list[list[list[str]]]:
    """Rows and sheets end at their last value: a cell that is only coloured may lie far beyond."""
    tables = []
    kept = passed = 0
    for sheet in sheets:
        sheet.reset_dimensions()
        rows: list[list[str]] = []
        for index, cells in enumerate(sheet.iter_rows()):
            passed += len(cells) + 1
            if filled := [at for at, cell in enumerate(cells) if cell.value not in (None, "")]:
                kept += index - len(rows) + filled[-1] + 1
                rows += [[] for _ in range(index - len(rows))]
                rows.append([_cell_text(cell) for cell in cells[: filled[-1] + 1]])
            if kept > MOST_CELLS or passed > MOST_CELLS_PASSED or index >= _LAST_ROW:
                raise _too_many_cells(path)
        tables.append(rows)
    return tables


def _cell_text(cell: Any) -> str:
    value = cell.value
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    if is_number and re.search(r'[0#](" ?"|\\? )?%', cell.number_format or ""):
        # Somebody who typed 2% did not mean 0.02.
        return f"{number_text(value * 100, 10)}%"
    if is_number and value == int(value):
        # The format 000000 is how a spreadsheet shows an id's leading zeros.
        digits = len(cell.number_format) if re.fullmatch("0+", cell.number_format or "") else 0
        return str(int(value)).zfill(digits)
    return "" if value is None else str(value)
