"""Predictions beside the learner's own cells, in a CSV file for Excel."""

import csv
import io
import re
from itertools import count
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..files import write_new
from ..inputs.labeled import row_labels, same_labels
from ..inputs.numerals import is_number
from .labels import unique_names
from .originals import AsWritten
from .preparing import Prepared

_FORMULA = re.compile(r"\s*[-+=@].", re.DOTALL)


def as_text(cell: object, decimal: str = ".") -> str:
    """Text as it is, unless Excel would run it, and any other value in full."""
    if isinstance(cell, str):
        return f"'{cell}" if _FORMULA.match(cell) and not is_number(cell) else cell
    if pd.isna(cell) is True:
        return ""
    if isinstance(cell, float):
        return str(cell).removesuffix(".0").replace(".", decimal)
    text = str(cell).upper() if isinstance(cell, bool) else str(cell).removesuffix(" 00:00:00")
    return as_text(text, decimal)


def predictions_csv(table: pd.DataFrame, data: Prepared, h: ArrayLike, threshold: float) -> bytes:
    index, h = row_labels(h), np.asarray(h, dtype=float)
    rows = data.rows if h.shape == data.rows.shape else np.r_[data.rows, data.unlabeled_rows]
    if h.shape != rows.shape or not ((h >= 0) & (h <= 1)).all() or not 0 <= threshold <= 1:
        raise ValueError(f"h must be {len(data.rows):,} probabilities, and threshold 0 to 1.")
    if not table.loc[:, table.columns.isin([*data.source_columns])].equals(data.source_columns):
        raise ValueError("This table was sorted, filtered or edited since prepare. Run it again.")
    if index is not None and not same_labels(index, table.index[rows]):
        raise ValueError(
            "h has another index than the rows of data.X, so it may be in another order. "
            "If it is in step with them, pass np.asarray(h)."
        )
    added = np.full((len(table), 2), "", object)
    added[rows, 0], added[rows, 1] = h, np.where(h >= threshold, data.positive, data.negative)
    own = table.reset_index(allow_duplicates=True) if any(table.index.names) else table
    written = getattr(table.attrs.get("source"), "names", {})
    names = [written.get(name, name) for name in own]
    names += unique_names([*map(str, own), "probability", "prediction"])[-2:]
    # A file with semicolons or decimal commas came from an Excel that expects them back.
    decimal = table.attrs.get("decimal") or "."
    separator = ";" if decimal == "," or table.attrs.get("separator") == ";" else ","
    writer = csv.writer(file := io.StringIO(), delimiter=separator)
    original = AsWritten(own)
    columns = [original.cells(column) for _, column in own.items()]
    for row in [names, *zip(*columns, *added.T)]:
        writer.writerow([as_text(cell, decimal) for cell in row])
    return file.getvalue().encode("utf-8-sig")  # Excel needs the byte-order mark to see UTF-8


def has_apostrophes(content: bytes) -> bool:
    """Whether a cell of this CSV was kept from being a formula."""
    return bool(re.search(rb"""(\xbf|[\n,;])"?'\s*[-+=@]""", content))


def save_predictions(
    table: pd.DataFrame, data: Prepared, h: ArrayLike, path: str | Path, threshold: float = 0.5
) -> Path:
    """Save the table with each used row's probability and predicted label, and return the path.

    `h` is for the rows of `data.X`, followed if you like by those of `data.unlabeled_X`.
    No file is overwritten: if results.csv exists, this writes results-2.csv.
    """
    content = predictions_csv(table, data, h, threshold)
    stem = re.sub(r"(?i)\.(csv|xlsx|txt)$", "", str(Path(path).expanduser().absolute()))
    for copy in count(1):
        file = Path(f"{stem}.csv" if copy == 1 else f"{stem}-{copy}.csv")
        try:
            write_new(file, content)
            break
        except FileExistsError:
            continue
        except OSError as error:
            raise ValueError(f"Cannot write {file}: {error.strerror}.") from None
    return file
