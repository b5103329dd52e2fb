"""A table's cells as the file has them, and the rows whose cells may be in the wrong place."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from .cells import is_missing
from .labels import listing, spelling
from .questions import Answer, Unclear


class Grid:
    """The rows that are not empty, each cut or padded to the width of the names."""

    def __init__(self, rows: Iterable[list], start: int, width: int, is_text: bool) -> None:
        self._numbers: list[int] = []
        self.uneven: dict[int, list] = {}  # row number → its cells
        even = self._even(rows, start, width)
        # As Python's own strings, a text file's cells would take four times the memory.
        kind = np.dtypes.StringDType() if is_text else object
        blocks = [np.array(block, kind) for block in iter(lambda: list(islice(even, 500)), [])]
        if not blocks:
            raise ValueError("The table has column names but no rows of data.")
        self.cells, self.numbers = np.concatenate(blocks), np.array(self._numbers)

    def _even(self, rows: Iterable[list], start: int, width: int) -> Iterator[list]:
        for number, row in enumerate(rows, start + 1):
            if row and (str(row[0]).strip() or any(map(spelling, row))):
                if len(row) != width:
                    self.uneven[number], row = row, (row + [""] * width)[:width]
                self._numbers.append(number)
                yield row

    def drop(self, numbers: list[int]) -> None:
        if numbers:
            kept = ~np.isin(self.numbers, numbers)
            self.cells, self.numbers = self.cells[kept], self.numbers[kept]

    def used_width(self, named: int) -> int:
        """How many of the named columns remain, without those at the end that are mostly empty."""
        sample = self.cells[:: len(self.cells) // 1000 + 1]
        while named and np.mean([is_missing(cell) for cell in sample[:, named - 1]]) >= 0.5:
            named -= 1
        return named

    def refuse_long_rows(self, named: int, usual: int) -> None:
        width = self.cells.shape[1]
        # Where the last column is mostly empty, an unquoted 2,5 can push a value into it.
        spare = named - 1 if self.used_width(named) < named else width
        for number, row in self.uneven.items():
            if any(map(spelling, row[spare if len(row) > max(usual, width) else width :])):
                raise ValueError(f"Row {number} has more cells than the table has columns.")

    def settle_short_rows(self, named: int, last_row: int, choice: str | None) -> list[str]:
        """A row that lacks a cell does not say which, unless those at the end are seldom filled."""
        short = [n for n, row in self.uneven.items() if 1 < len(row) < named and n <= last_row]
        if not short:
            return []
        problem = f"Fewer than {named} cells in row {listing(short)}"
        if choice == "skip":
            self.drop(short)
            return [f"{problem}: skipped."]
        if not choice and min(len(self.uneven[n]) for n in short) < self.used_width(named):
            raise Unclear(
                f"{problem}. If a cell was left out, those after it are in the wrong columns.",
                Answer("Skip such rows", "short_rows", "skip"),
                Answer("Only the last cells are missing", "short_rows", "pad"),
            )
        return [f"{problem}: the last cells are missing."]
