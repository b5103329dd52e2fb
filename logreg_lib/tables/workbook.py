"""The rows of an Excel or OpenDocument workbook."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, CellError

from .labels import key, listing
from .limits import check_size
from .questions import Answer, Unclear

_FILLED_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^>/]*>\s*<[^/]')
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_MERGE_OR_ERROR = re.compile(rb'rows-spanned="(?!1")|value-type="error"')


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheet_names(content: bytes) -> list[str]:
    with _opened(content) as book:
        return book.sheet_names


def workbook_rows(content: bytes, name: str | None) -> tuple[Iterator[list[Any]], list[str]]:
    """The cells from A1 on, as they are stored: text, numbers and dates. Then notes on them."""
    is_ods = b"opendocument" in content[:200]  # It names its type first.
    with _opened(content) as book:
        titles = book.sheet_names
        wanted = [title for title in titles if name is None or key(title) == key(name)]
        sheets = [book.get_sheet_by_name(title, load_merged_cells=not is_ods) for title in wanted]
    tables = [sheet for sheet in sheets if min(sheet.height, sheet.width) > 1]  # not mere notes
    if len(tables) > 1 or not sheets:
        offered = [sheet.name for sheet in tables] or titles
        problem = "Several sheets are filled" if sheets else f"There is no sheet {name!r}, only"
        answers = [Answer(title, "sheet", title) for title in offered]
        raise Unclear(f"{problem}: {listing(offered)}. Which holds the table?", *answers)
    sheet = max(tables or sheets, key=lambda sheet: sheet.height)
    notes = [f"Of {len(titles)} sheets, {sheet.name!r} was read."] if titles[1:] else []
    rows = [
        [cell.value if isinstance(cell, CellError) else cell for cell in row]
        for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)
    ]
    if merged := _fill(rows, [] if is_ods else sheet.merged_cell_ranges or []):
        notes.append(f"A merged cell counts for each cell that it covers: row {listing(merged)}.")
    return iter(rows), notes


def _fill(rows: list[list], merges: list) -> list[int]:
    """Give each cell of a merge its value, and return the rows where those merges begin."""
    merges = [((top, left), end) for (top, left), end in merges if rows[top : top + 1]]
    spans = [(rows[top : end[0] + 1], left, end[1] + 1, top) for (top, left), end in merges]
    check_size("What is merged", sum(len(s[0]) * len(rows[0][s[1] : s[2]]) for s in spans), "cells")
    filled = set()
    for covered, left, right, top in spans:
        first = covered[0]
        if first[left:right] and first[left] != "" and first.count("") < len(first) - 1:  # no title
            filled.add(top + 1)
            for row in covered:
                row[left:right] = [first[left]] * len(first[left:right])
    return sorted(filled)


@contextmanager
def _opened(content: bytes) -> Iterator[CalamineWorkbook]:
    try:
        if content.startswith(b"PK"):  # The older xls holds too few cells to matter.
            _check(zipfile.ZipFile(io.BytesIO(content)))
        yield CalamineWorkbook.from_filelike(io.BytesIO(content))
    except (CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError) as error:
        raise ValueError(f"This is not a readable workbook ({error}). Save it as xlsx.") from None


def _check(archive: zipfile.ZipFile) -> None:
    """Calamine fills in the whole rectangle up to the farthest cell, whatever size is declared."""
    check_size("The unpacked workbook", sum(part.file_size for part in archive.filelist), "bytes")
    for name in archive.namelist():
        if name == "xl/workbook.bin":
            raise ValueError("This is a binary workbook, an xlsb. Save it as xlsx.")
        if name == "content.xml":
            _check_ods(archive.read(name))
        elif "worksheets/" in name and (cells := _FILLED_CELL.findall(archive.read(name))):
            column = max({letters.rjust(3) for letters, _ in cells}).strip()
            width = sum((letter - 64) * 26**i for i, letter in enumerate(column[::-1]))
            row = max(int(row) for _, row in cells)
            _check_area(f"cell {column.decode()}{row}", row * width, len(cells))


def _check_ods(content: bytes) -> None:
    if _MERGE_OR_ERROR.search(content):  # In this format, calamine takes both for blanks.
        raise ValueError("This ods file has merged rows or error cells. Save it as xlsx.")
    for sheet in ElementTree.fromstring(content).iter(f"{_TABLE}table"):
        row = height = width = filled = 0
        for cells in sheet.iter(f"{_TABLE}table-row"):
            row, column = row + int(cells.get(f"{_TABLE}number-rows-repeated", 1)), 0
            for cell in cells:
                column += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
                if len(cell) or any("value" in attribute for attribute in cell.attrib):
                    height, width, filled = row, max(width, column), filled + 1
        _check_area(f"row {height:,} and column {width:,}", height * width, filled)


def _check_area(corner: str, area: int, filled: int) -> None:
    check_size(sheet := f"A sheet that reaches {corner}", area, "cells")
    if area > max(2_000_000, 50 * filled):
        raise ValueError(f"{sheet} is nearly empty. Delete the cells far from the table.")
