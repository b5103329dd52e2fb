"""Rows that sum up other rows, or remark on them. A total needs both its word and its sums."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from ..inputs.numerals import is_number, read_numeral
from .labels import key, spelling

_SUMMARIES: dict[str, list[Callable[[pd.Series], Any]]] = {
    r"(.+ |grand|sub-?)?totals?|sum|all|overall|summe|gesamt|totale|totaal": [np.sum, len, np.mean],
    "count|anzahl": [len, pd.Series.count],
    "mean|average|avg|mittelwert|moyenne|promedio": [np.mean],
    r"sd|std\.? ?dev": [np.std, pd.Series.std],
    "min(imum)?": [np.min],
    "max(imum)?": [np.max],
    "median": [pd.Series.median],
}
_LIKE_A_CASE = re.compile("min|max|median")  # Their values are those of some case above.
_SUBTOTAL = re.compile(r"(?i:\s*(grand |sub-? ?)?totals?\W*)|.+ Total")  # Excel's "Oslo Total"
_LONGEST_FOOTER = 60


def _summaries(word: object) -> list[Callable[[pd.Series], Any]]:
    matches = (words for words in _SUMMARIES if re.fullmatch(rf"({words})( ?\(.*)?\W*", key(word)))
    return _SUMMARIES.get(next(matches, ""), [])


def footer(cells: np.ndarray) -> dict[int, str]:
    """The notes and the would-be totals that end a table: each one's place, and its first word."""
    found: dict[int, str] = {}
    for place in range(len(cells))[:0:-1][:_LONGEST_FOOTER]:
        filled = [i for i, cell in enumerate(cells[place]) if spelling(cell)] or [0]
        first = cells[place, filled[0]]
        if not (is_note(cells[place]) or _summaries(first)):
            break
        if first != "" and np.count_nonzero(cells[:, filled[0]] == first) > 1:
            break  # It is a label.
        found = {place: spelling(first)} | found
    return found


def is_note(row: np.ndarray) -> bool:
    filled = [cell for cell in row if spelling(cell)]
    only_words = all(isinstance(cell, str) and not is_number(cell) for cell in filled)
    return len(filled) <= 1 < len(row) and only_words


def sure_of_footer(words: dict[int, str], cells: np.ndarray, above: pd.DataFrame) -> list[int]:
    """The places of the notes, and of the totals that add up."""
    agreeing = [place for place, word in words.items() if _adds_up(word, cells[place], above)]
    if len(agreeing) == 1 and _LIKE_A_CASE.match(key(words[agreeing[0]])):
        agreeing = []
    return [place for place in words if place in agreeing or is_note(cells[place])]


def _adds_up(word: str, row: np.ndarray, above: pd.DataFrame) -> bool:
    claims = {i: read_numeral(str(cell))[0].values() for i, cell in enumerate(row)}
    claims = {i: values for i, values in claims.items() if values}
    for i, values in claims.items():
        column = above.iloc[:, i]
        numbers = pd.to_numeric(column, errors="coerce").astype(float)
        # Of a column of text, there is nothing but a count.
        numbers = numbers if numbers.count() else column.map(lambda _: 1.0, na_action="ignore")
        results = [summary(numbers) for summary in _summaries(word)]
        if not any(_rounds_to(result, value) for result in results for value in values):
            return False
    return bool(claims) and len(above) > 1


def _rounds_to(exact: float, written: float) -> bool:
    decimals = len(np.format_float_positional(written).partition(".")[2])
    return abs(exact - written) <= min(0.5 * 10**-decimals, abs(exact) / 20) + 1e-9 * abs(exact)


def total_rows(table: pd.DataFrame, columns: list[pd.Series]) -> tuple[np.ndarray, np.ndarray]:
    """In any DataFrame: which rows are totals or notes, and which only have a total's word.

    A word counts at the table's end, and anywhere in `columns`.
    """
    inside: dict[str, list[int]] = defaultdict(list)
    for column in columns:
        if column.dtype.kind == "O":
            words = [word for word in column.unique() if _SUBTOTAL.fullmatch(str(word))]
            for place in np.flatnonzero(column.isin(words)):
                inside[column.iloc[place]].append(int(place))
    if not inside and not footer(table.tail(2).to_numpy(object, na_value="")):
        return np.zeros(len(table), bool), np.zeros(len(table), bool)  # as most tables are
    cells = table.to_numpy(object, na_value="")
    ending = footer(cells)
    worded = np.isin(range(len(table)), [*ending, *(p for each in inside.values() for p in each)])
    sure = np.zeros(len(table), bool)
    sure[sure_of_footer(ending, cells, table[~worded] if ending else table)] = True
    # A subtotal sums up the rows since the last one.
    starts = np.maximum.accumulate(np.r_[0, np.where(worded, np.arange(len(table)) + 1, 0)])
    for word, places in inside.items():
        sure[places] |= all(_adds_up(word, cells[p], table.iloc[starts[p] : p]) for p in places)
        sure[places[-1]] |= places == [len(table) - 1] and _adds_up(word, cells[-1], table[~worded])
    return sure, worded & ~sure


def wordless_totals(target: pd.Series) -> np.ndarray:
    """Rows at the end whose label is the sum of the labels above."""
    if target.dtype.kind not in "if":
        return np.zeros(len(target), bool)
    y = target.to_numpy(float, na_value=0)
    return np.cumsum((y > 4) & (2 * y == y.cumsum()) & (np.arange(len(y))[::-1] < 3)) > 0
