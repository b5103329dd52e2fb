"""From a DataFrame that read_table made, back to the cells as its file had them."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from .labels import spelling, title

# read_table's index is each row's place in the file. pandas carries this type of index through
# sorting and filtering, and never makes one of its own, so a table that was renumbered shows.
PLACE = np.dtype(np.int32)


class Original(str):
    """What `attrs["source"]` holds. It is a str because pandas writes attrs to files as JSON."""

    values: pd.DataFrame  # as they were read
    cells: dict[Any, np.ndarray]  # as they were written
    rows: np.ndarray  # their numbers in the file
    names: dict[Any, object]  # the header's own cells

    def __deepcopy__(self, memo: object) -> "Original":
        return self  # pandas deep-copies attrs in nearly every operation

    def __reduce__(self) -> tuple[type[str], tuple[()]]:
        return str, ()  # A pickled table must not carry columns that were dropped.

    def blurred_values(self, name: Any) -> pd.Series:
        """Those that do not tell how they were written: a gap that was NA, or 1.1 beside 1.10."""
        pairs = pd.DataFrame({"value": self.values[name], "cell": self.cells[name].astype(object)})
        pairs = pairs.assign(cell=pairs["cell"].map(spelling)).drop_duplicates()
        values = pairs["value"]
        return values[values.duplicated() | (values.isna() & (pairs["cell"] != ""))]


class AsWritten:
    """A table's cells as its file had them. Those that were edited or added are as they are now."""

    def __init__(self, table: pd.DataFrame) -> None:
        source, index = table.attrs.get("source"), table.index
        self._table, self._source = table, source if isinstance(source, Original) else None
        self._is_carried = index.dtype == PLACE and index.name is None

    @property
    def row_numbers(self) -> np.ndarray:
        """As Excel shows them."""
        if self._source and self._is_carried and (self._places >= 0).all():
            return self._source.rows[self._places]
        return np.arange(len(self._table)) + 2

    def cells(self, column: pd.Series) -> np.ndarray:
        now = column.to_numpy(object, na_value="")
        if not self._source or column.name not in self._source.cells:
            return now
        then = self._source.values[column.name].to_numpy(object, na_value="")[self._places]
        written = self._source.cells[column.name].astype(object)[self._places]
        return np.where((self._places >= 0) & (then == now), written, now)

    def exact_cells(self, column: pd.Series) -> np.ndarray:
        """`cells`, where a wrong spelling would change a fit."""
        if source := self._source:
            is_renamed = column.name not in source.cells
            lost = column if is_renamed else column[self._places < 0]
            names = set(source.cells) - set(self._table) if is_renamed else {column.name}
            if len(lost) and any(lost.isin(source.blurred_values(n)).any() for n in names):
                raise ValueError(
                    f"How the file wrote {title(column.name)} is no longer known: a gap may have "
                    "been NA. Keep the column's name, and do not reset the index."
                )
        return self.cells(column)

    @cached_property
    def _places(self) -> np.ndarray:
        """Each row's place in the file, or −1."""
        assert self._source
        read = self._source.values
        if self._is_carried:
            return read.index.get_indexer(self._table.index)
        # Without its index, a row is known only if no other row has the very same values.
        table = self._table.loc[:, self._table.columns.isin(read.columns)]
        if table.empty:
            return np.full(len(table), -1)
        cells = pd.DataFrame({name: self._source.cells[name].astype(object) for name in table})
        theirs = pd.util.hash_pandas_object(read[table.columns], index=False)
        theirs = theirs[~cells.duplicated().to_numpy()].drop_duplicates(keep=False)
        ours = pd.util.hash_pandas_object(table, index=False)
        return np.r_[theirs.index, -1][pd.Index(theirs).get_indexer(pd.Index(ours))]
