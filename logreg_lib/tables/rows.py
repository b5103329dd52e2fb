"""A table on its way to X and y: which rows are used, and why the others are not."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from .cells import is_error
from .labels import key, listing, spelling, title
from .originals import AsWritten


def as_list(values: Any) -> list[Any]:
    return list(values) if pd.api.types.is_list_like(values) else [values]


class Rows:
    def __init__(self, table: pd.DataFrame) -> None:
        self.table, self.written = table, AsWritten(table)
        self.used, self.weights = np.ones(len(table), bool), np.ones(len(table))
        self.left_out: dict[str, np.ndarray] = {}  # reason → positions
        self.reasons: list[str] = []
        self.notes: list[str] = [*table.attrs.get("notes", [])]

    def find(self, name: Any) -> Any:
        """The table's own spelling of a column's name."""
        names = self.table.columns.tolist()
        matches = [n for n in names if n == name] or [n for n in names if key(n) == key(name)]
        if len(matches) != 1:
            problem = f"{len(matches) or 'No'} columns are named {name!r}."
            raise ValueError(f"{problem} The columns: {listing(names, 40)}.")
        return matches[0]

    def find_all(self, names: Iterable[Any] | Any) -> list[Any]:
        return [self.find(name) for name in as_list(names)]

    def blanks(self, name: Any) -> np.ndarray:
        """The cells with nothing in them, which NA and #N/A are not."""
        return np.array([not spelling(c) for c in self.written.exact_cells(self.table[name])], bool)

    def leave_out(self, which: np.ndarray, name: Any, why: str) -> None:
        if len(places := np.flatnonzero(which & self.used)):
            reason = f"{title(name)} {why}"
            self.left_out[reason], self.used[places] = places, False
            self.reasons.append(f"  {len(places):,} because {reason} {self.quote(places, name)}")

    def refuse(self, which: np.ndarray, name: Any, wanted: str) -> None:
        if len(places := np.flatnonzero(which & self.used)):
            raise ValueError(f"{title(name)} must be {wanted} {self.quote(places, name)}.")

    def numbered(self, places: np.ndarray) -> str:
        numbers = self.written.row_numbers[places].tolist()
        return f"{'row' if len(numbers) == 1 else 'rows'} {listing(numbers, 5)}"

    def quote(self, places: np.ndarray, name: Any) -> str:
        """The rows' numbers, and their cells as written, which shows if a region NA was dropped."""
        cells = dict.fromkeys(map(spelling, self.written.cells(self.table[name])[places]))
        shown = [f"the error {c}" if is_error(c) else repr(c) if c else "blank" for c in cells]
        return f"({self.numbered(places)}: {listing(shown, 3, str)})"
