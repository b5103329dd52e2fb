"""Cells that hold no value: blanks, words such as NA, and a spreadsheet's errors."""

import re

import pandas as pd

# "None" and "-" are absent on purpose: both are real labels in well-known tables.
_GAP = re.compile(r"(\?|n/?a|nan|null)?\.?", re.IGNORECASE)
_ERROR = re.compile(r"#[¡¿]?[A-ZÄÖÜ]{3,}(/0)?[!?]|#N/?[ABDV]|#n/a|#GETTING_DATA")


def is_error(cell: object) -> bool:
    return isinstance(cell, str) and bool(_ERROR.fullmatch(cell.strip()))


def is_missing(cell: object) -> bool:
    if isinstance(cell, str):
        return bool(_GAP.fullmatch(cell.strip())) or is_error(cell)
    return pd.isna(cell) is True
