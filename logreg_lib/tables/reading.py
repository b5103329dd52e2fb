"""From a file, as people really save it, to a DataFrame."""

import hashlib
import os
from itertools import chain, islice
from pathlib import Path
from statistics import mode
from typing import BinaryIO

import numpy as np
import pandas as pd

from .columns import shown_mark, typed
from .grid import Grid
from .header import TOP_ROWS, find_header
from .labels import listing, spelling, unique_names
from .limits import check_size
from .originals import PLACE, Original
from .text import decode, text_rows
from .totals import footer, sure_of_footer
from .workbook import is_workbook, workbook_rows

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO


def read_table(
    source: Source,
    *,
    header: int | str | None = "auto",
    decimal: str | None = None,
    separator: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    short_rows: str | None = None,
) -> pd.DataFrame:
    """Read CSV, TSV, space-separated text or a workbook from a path, bytes or a binary file.

    The options settle what a file leaves open, and an error names the one that is needed.
    `header` is the row of names, counted from 1, or None.
    `.attrs["notes"]` says what was skipped, merged or decoded.
    """
    if decimal not in (None, ".", ",") or len(separator or ",") != 1:
        raise ValueError("decimal must be '.' or ',', and separator a single character.")
    if short_rows not in (None, "skip", "pad"):
        raise ValueError("short_rows must be 'skip' or 'pad'.")
    if is_workbook(content := load(source)):
        (rows, notes), separator = workbook_rows(content, sheet), ""
    else:
        text, notes = decode(content, encoding)
        rows, separator = text_rows(text, separator)

    top = list(islice(rows, TOP_ROWS))
    is_named, start = find_header([list(map(spelling, row)) for row in top], header)
    names, body = top[start - 1] if is_named else [], top[start:] + list(islice(rows, start))
    usual = mode([len(row) for row in body if row] or [0])
    grid = Grid(chain(body, rows), start, len(names) or usual, is_text=bool(separator))
    notes += _skipped(top[: start - is_named], start, grid.numbers)

    width = max((i + 1 for i, name in enumerate(names) if spelling(name)), default=usual)
    ending = footer(grid.cells)
    words = {int(grid.numbers[place]): word for place, word in ending.items()}
    grid.refuse_long_rows(width, usual)
    notes += grid.settle_short_rows(width, min(words, default=2**62) - 1, short_rows)

    columns = _columns(names, grid, notes)
    attrs: dict = {"notes": notes, "separator": separator, "decimal given": bool(decimal)}
    attrs["decimal"] = decimal or shown_mark(body)
    first = len(grid.cells) - len(words)
    table = _typed(grid.cells[:first], columns, attrs)
    last_rows = grid.cells[first:].astype(object)[:, list(columns.values())]
    sure = sure_of_footer(dict(enumerate(words.values())), last_rows, table)
    grid.drop(skipped := grid.numbers[first:][sure].tolist())
    notes += [f"Row {n} ({words[n]!r}) was skipped: a total or note." for n in skipped]
    if len(skipped) < len(words):
        table = _typed(grid.cells, columns, attrs)

    original = Original(hashlib.sha256(content).hexdigest())  # pd.concat compares attrs.
    original.values, original.rows = table.copy(), grid.numbers
    original.cells = {label: grid.cells[:, i] for label, i in columns.items()}
    original.names = {label: names[i] for label, i in columns.items() if names}
    table.attrs = attrs | {"source": original}
    return table


def load(source: Source) -> bytes:
    if isinstance(source, str | os.PathLike):
        try:
            check_size("The file", os.path.getsize(path := Path(source).expanduser()), "bytes")
            return path.read_bytes()
        except OSError as error:
            raise ValueError(f"Cannot open {path.absolute()}: {error.strerror}.") from None
    content = source.read() if hasattr(source, "read") else source
    check_size("The file", len(content), "bytes")
    return content.encode() if isinstance(content, str) else bytes(content)


def _skipped(above: list[list], start: int, numbers: np.ndarray) -> list[str]:
    notes = []
    if titles := [n for n, row in enumerate(above, 1) if any(map(spelling, row))]:
        first = " ".join(filter(None, map(spelling, above[titles[0] - 1])))
        notes.append(f"Above the table, row {listing(titles)} was skipped: {first[:60]!r}.")
    if empty := numbers[-1] - start - len(numbers):
        notes.append(f"Empty rows skipped: {empty:,}.")
    return notes


def _columns(names: list, grid: Grid, notes: list[str]) -> dict:
    """The label and the place of each column that has a name or a cell."""
    titles = list(map(spelling, names)) or [""] * grid.cells.shape[1]
    kept = [i for i, title in enumerate(titles) if title or any(map(spelling, grid.cells[:, i]))]
    if not names:
        return {i - kept[0]: i for i in kept}
    columns = dict(zip(unique_names(titles[i] or f"column {i + 1}" for i in kept), kept))
    if repeats := [label for label, i in columns.items() if titles[i] not in ("", label)]:
        notes.append(f"Repeated names were numbered: {listing(repeats, 3)}.")
    return columns


def _typed(cells: np.ndarray, columns: dict, attrs: dict) -> pd.DataFrame:
    values = {
        label: typed(pd.Series(cells[:, i].astype(object), dtype=object, name=label), attrs)
        for label, i in columns.items()
    }
    return pd.DataFrame(values, np.arange(len(cells), dtype=PLACE))
