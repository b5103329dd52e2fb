"""A column of cells as numbers, where most of them are."""

import re
from itertools import zip_longest

import numpy as np
import pandas as pd

from ..inputs.numerals import is_number, read_numeral
from .cells import is_missing
from .questions import Answer, Unclear

_CODE = re.compile(r"\s*(0\d+|\+\d{7,}|\d{16,})\s*")  # A float would lose part of it.
_TICKS = re.compile(r"[1-9]\d?(, ?[1-9]\d?)*")
_MOST_BOXES = 30  # that one question of a survey has to tick
_PLAIN = {mark: re.compile(rf"-?(0|[1-9][0-9]{{0,14}})([{mark}][0-9]+)?") for mark in ".,"}


def typed(column: pd.Series, attrs: dict) -> object:
    """A file's column as numbers, with any stray text kept, or else as text."""
    places, cells = pd.factorize(column.to_numpy())
    if (plain := _plain_numbers(cells, attrs)) is not None:
        numbers = plain[places]
    elif _is_numeric(column, cells, attrs):
        numbers = read_numbers(column, attrs)
    else:
        bare = [cell.strip() if isinstance(cell, str) else cell for cell in cells]
        if all(str(cell).lower() in ("true", "false") for cell in bare):
            bare = [str(cell).lower() == "true" for cell in bare]
        return pd.Series([np.nan if is_missing(cell) else cell for cell in bare]).array[places]
    if (stray := is_stray(column, numbers)).any():
        return np.where(stray, column, numbers)
    whole = ((np.rint(numbers) == numbers) & (np.abs(numbers) < 2**53)).all()
    return numbers.astype(np.int64 if whole else float)


def _plain_numbers(cells: np.ndarray, attrs: dict) -> np.ndarray | None:
    """The quick way, for text with nothing but gaps and the likes of -12.5."""
    mark = attrs["decimal"] or "."
    if attrs["separator"] in ("", mark) or could_be_ticks(cells, attrs):
        return None
    plain = np.array(list(map(_PLAIN[mark].fullmatch, cells)), bool)
    if not (attrs["decimal"] or all(mark not in cell for cell in cells[plain])):
        return None
    if not plain.any() or not all(map(is_missing, cells[~plain])):
        return None
    return np.array([cell.replace(",", ".") for cell in np.where(plain, cells, "nan")], float)


def _is_numeric(column: pd.Series, cells: np.ndarray, attrs: dict) -> bool:
    has_codes = any(isinstance(cell, str) and _CODE.fullmatch(cell) for cell in cells)
    return mostly_numbers(column.to_numpy()) and not (has_codes or could_be_ticks(cells, attrs))


def mostly_numbers(cells: np.ndarray) -> bool:
    """Whether numbers are most of the filled cells, or most of the different values."""
    sample = cells[:: len(cells) // 1000 + 1]
    if 2 * sum(map(is_number, sample)) > len(sample) - sum(map(is_missing, sample)):
        return True
    return len(distinct := pd.unique(cells)) < len(cells) and mostly_numbers(distinct)


def is_stray(column: pd.Series, numbers: np.ndarray) -> np.ndarray:
    """Which cells are neither a number nor missing."""
    others = column[np.isnan(numbers)].unique()
    return column.isin([cell for cell in others if not is_missing(cell)]).to_numpy()


def could_be_ticks(cells: np.ndarray, attrs: dict) -> bool:
    """Whether 1,3 could list the boxes that were ticked, as well as be a number."""
    lists = []
    for cell in cells:
        if not is_missing(cell):
            if not _TICKS.fullmatch(text := str(cell).strip().removesuffix(".0")):
                return False
            lists.append([int(box) for box in text.split(",")])
    if any(len(boxes) > 2 for boxes in lists):
        return True
    pairs = [boxes for boxes in lists if len(boxes) == 2]
    halves = attrs.get("separator") != "," and all(second == 5 for _, second in pairs)
    is_said = attrs.get("decimal given") and attrs["decimal"] == ","
    return bool(pairs) and not (halves or is_said) and all(a < b <= _MOST_BOXES for a, b in pairs)


def shown_mark(top: list[list]) -> str | None:
    """The decimal mark that whole columns show, if they agree. One slip proves nothing."""
    columns = zip_longest(*filter(None, top))
    fits = [["".join(_reading(cell)[0]) for cell in column] for column in columns]
    shown = [m for m in ".," if any(each.count(m) >= min(3, len(each) / 2) for each in fits)]
    return shown[0] if len(shown) == 1 else None


def _reading(cell: object) -> tuple[dict[str, float], str]:
    """As read_numeral, but a workbook's number is what it is, whatever the decimal mark."""
    if isinstance(cell, str):
        return read_numeral(cell)
    is_stored = isinstance(cell, bool | np.bool_) or is_number(cell)
    return dict.fromkeys(".,", float(cell)) if is_stored else {}, ""  # type: ignore[arg-type]


def read_numbers(column: pd.Series, attrs: dict) -> np.ndarray:
    """Floats, with NaN for what is missing or stray text."""
    places, cells = pd.factorize(column.to_numpy(object, na_value=""))
    readings = list(map(_reading, cells))
    units = {unit for values, unit in readings if values}
    # 12% among 0.3 and 15, or $5 among €5: no reading is safe, so those cells stay text.
    mixed = len(units if "%" in units else units - {""}) > 1
    options = [{} if mixed and unit else values for values, unit in readings]
    for sign in ".,":
        having = [i for i, cell in enumerate(cells) if isinstance(cell, str) and sign in cell]
        if unsure := [i for i in having if len(set(options[i].values())) > 1]:
            shown = {mark for i in having if len(options[i]) == 1 for mark in options[i]}
            # Among 1.5 and 2.25, or with none like it, 1,234 is as likely a slip as a thousand.
            odd = len(unsure) == 1 and len(column) > 100
            odd |= any(len(o) == 1 or not isinstance(c, str) for o, c in zip(options, cells))
            if not (mark := _decimal_mark(sign, shown, odd, attrs)):
                raise _which_mark(column.name, cells[unsure[0]])
            for i in unsure:
                options[i] = {mark: options[i][mark]}
    return np.array([next(iter(values.values()), np.nan) for values in options])[places]


def _decimal_mark(sign: str, shown: set[str], odd: bool, attrs: dict) -> str | None:
    """For cells such as 1,234: as it was given, or as their column or their file shows it."""
    usual, separator = attrs.get("decimal"), attrs.get("separator", "")
    if not usual and sign == "." and separator in (",", "|", " "):
        usual = "."
    trusted = usual != separator and not shown and (usual == sign or not odd)
    if usual and (trusted or attrs.get("decimal given")):
        return usual
    return shown.pop() if len(shown) == 1 else None


def _which_mark(name: object, cell: str) -> Unclear:
    values, _ = read_numeral(cell)
    return Unclear(
        f"In column {name!r}, {cell!r} could be {values['.']:g} or {values[',']:g}. Which is it?",
        *(Answer(f"It is {value:g}", "decimal", mark) for mark, value in values.items()),
    )
