"""One column of a table, read as numbers or as categories."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..inputs.numerals import read_numeral
from .cells import is_error, is_missing
from .columns import could_be_ticks, is_stray, mostly_numbers, read_numbers
from .labels import key, listing, spelling, title
from .questions import Answer, Unclear
from .rows import Rows

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    r"\d+[-/.]\d+[-/.]\d|(19|20)\d\d[-/]\d\d?$|\d\d?/(19|20)\d\d$|\d\d?:\d\d"
    rf"|\d+\.?[- ]{_MONTH}\b|{_MONTH}[- ]\d"
)
_UNIT = re.compile(r"[-+<>~]? ?\d[\d.,]* ?(?!st|nd|rd|th)([a-zμ°].*)|(usd|eur|gbp|chf|kr) ?\d.*")
_NO_VALUE = {"unknown", "not known", "n/k", "n.a", "missing", "lost", "refused"}
BLANK = "blank"


@dataclass(frozen=True)
class Variable:
    """A column, with what was said about it. As a feature, it becomes columns of X."""

    column: Any
    is_categories: bool = False  # so its cells count as they are written
    is_numbers: bool = False
    blank_is_zero: bool = False
    levels: tuple[str, ...] = ()  # none for a number; the first is the baseline

    def names(self) -> list[str]:
        name = title(self.column)
        return [f"{name} = {level}" for level in self.levels[1:]] or [name]

    def values(self, rows: Rows) -> np.ndarray:
        """Each row's number, or its place among the levels, or else NaN."""
        if not self.levels:
            return self.numbers(rows)
        labels, same = self.labels(rows), spelling if self.is_categories else key
        places = {same(level): place for place, level in enumerate(self.levels)}
        found = [places.get(same(label), np.nan) for label in labels.categories]
        return np.array([*found, np.nan])[labels.codes]

    def numbers(self, rows: Rows) -> np.ndarray:
        """Floats, with NaN for the cells that are not numbers."""
        column = rows.table[name := rows.find(self.column)]
        if column.dtype.kind in "iufb":
            numbers = column.to_numpy(float, na_value=np.nan)
        else:
            numbers = read_numbers(column, rows.table.attrs)
        return np.where(rows.blanks(name), 0, numbers) if self.blank_is_zero else numbers

    def labels(self, rows: Rows) -> pd.Categorical:
        """As categories in order. Values that read alike get their commonest spelling."""
        column, marked = rows.table[name := rows.find(self.column)], self.is_categories
        cells = rows.written.exact_cells(column) if marked else column.to_numpy(object, na_value="")
        found = [cell for cell, _ in Counter(cells.tolist()).most_common()]
        _check_variety(name, len(found), 10_000)
        # As written, NA may be North America. Among numbered codes it is still a missing value.
        is_gap = is_error if marked and not mostly_numbers(np.array(found, object)) else is_missing
        usual: dict[str, str] = {}
        labels = {}
        for cell in found:
            if (text := spelling(cell)) and not is_gap(text):
                labels[cell] = usual.setdefault(text if marked else key(text), text)
        if merged := {spelling(c): label for c, label in labels.items() if spelling(c) != label}:
            change = f"{listing(merged, 4)} became {listing(merged.values(), 4)}"
            rows.notes.append(f"In {title(name)}, {change}. To keep them, mark it as categories.")
        given = {key(level): place for place, level in enumerate(_given_order(column))}
        order = sorted(usual.values(), key=lambda x: (given.get(key(x), 0), size_of(x), key(x), x))
        each = np.array([labels.get(cell) for cell in cells.tolist()], object)
        if self.blank_is_zero:
            each[rows.blanks(name)], order = BLANK, list(dict.fromkeys([BLANK, *order]))
        return pd.Categorical(each, order)

    def check_blanks(self, rows: Rows, values: Any) -> None:
        """Beside a single value, as in a column of ticks, a blank may be the other value."""
        found = pd.Series(values)[rows.used].dropna().unique()
        if len(found) == 1 and not self.blank_is_zero and rows.blanks(self.column)[rows.used].any():
            name = title(self.column)
            raise Unclear(
                f"{name} holds only {spelling(found[0])!r} and blanks. Does every blank mean no? "
                "If some mean unknown, or are new cases, write no in the others.",
                Answer(f"A blank in {name} means 0", "blank_is_zero", [self.column]),
            )

    def leave_out_gaps(self, rows: Rows) -> pd.Categorical | None:
        """Leave out the rows that this feature cannot use, and return its labels, if it has any."""
        if self._holds_numbers(rows):
            self.check_blanks(rows, numbers := self.numbers(rows))
            self._check_stray_text(rows, numbers)
            rows.leave_out(~np.isfinite(numbers), self.column, "has no number")
            return None
        self.check_blanks(rows, labels := self.labels(rows))
        rows.leave_out(labels.isna(), self.column, "is missing")
        # Dates, and quantities such as 72 kg, would each get an indicator column and mean nothing.
        texts = [] if self.is_categories else [key(label) for label in labels.categories]
        kinds = Counter(found[1] or found[2] for found in map(_UNIT.fullmatch, texts) if found)
        kinds["date"] = sum(bool(_DATE.match(text)) for text in texts)
        if max(kinds.values()) > max(4, len(texts) / 2):
            kind = "dates or times" if kinds["date"] else "numbers with a unit"
            problem = f"{title(self.column)} holds {kind}."
            raise ValueError(f"{problem} Make it numbers, or mark it as categories.")
        return labels

    def _holds_numbers(self, rows: Rows) -> bool:
        column = rows.table[self.column]
        if self.is_numbers or self.is_categories or column.dtype == "category":
            return self.is_numbers and not self.is_categories
        if column.dtype.kind in "iufb":
            return True
        cells = column.to_numpy(object, na_value="")
        if could_be_ticks(distinct := pd.unique(cells), rows.table.attrs):
            lists = [cell for cell in distinct if "," in str(cell)]
            if not all(read_numeral(cell)[0] for cell in lists):
                return False
            question = f"{lists[0]!r} could be a number, or a list of answers."
            raise self._which_kind(question, "holds numbers")
        return mostly_numbers(cells)

    def _check_stray_text(self, rows: Rows, numbers: np.ndarray) -> None:
        """A slip can be left out. Text that keeps coming, like `5 - Always`, may be data."""
        column = rows.table[self.column]
        stray = column[is_stray(column, numbers) & rows.used]
        stray = stray[~stray.map(key).isin(_NO_VALUE)]
        is_common = len(stray) > max(1, rows.used.sum() / 20) or stray.duplicated().any()
        if is_common and not self.is_numbers:
            question = f"{len(stray):,} cells are not numbers: {listing(stray.unique(), 4)}."
            raise self._which_kind(question, "holds numbers: leave out the other rows")

    def _which_kind(self, question: str, as_numbers: str) -> Unclear:
        name = title(self.column)
        return Unclear(
            f"In {name}, {question}",
            Answer(f"{name} holds categories", "categories", [self.column]),
            Answer(f"{name} {as_numbers}", "numbers", [self.column]),
        )

    def with_levels(self, rows: Rows, labels: pd.Categorical, mixed: set, base: Any) -> "Variable":
        """`mixed` are the levels that have cases of both classes. `base` was asked for, or None."""
        levels, name = [*labels[rows.used].remove_unused_categories().categories], self.column
        if len(levels) < 2:
            raise ValueError(f"{title(name)} has one value or none in the rows used. Take it out.")
        _check_variety(name, len(levels), np.clip(rows.weights[rows.used].sum() // 2, 3, 100))
        if base is not None:
            base = find_label(base, levels, name)
        elif not (self.blank_is_zero or _given_order(rows.table[name])):
            # Against a level with one class only, every other level's odds ratio is 0 or infinite.
            base = next((level for level in levels if level in mixed), None)
        return replace(self, levels=tuple(sorted(levels, key=lambda level: level != base)))


def _given_order(column: pd.Series) -> list:
    """A Categorical's order, unless pandas merely sorted it."""
    if not isinstance(kind := column.dtype, pd.CategoricalDtype):
        return []
    return [*kind.categories] if kind.ordered or not kind.categories.is_monotonic_increasing else []


def size_of(label: object) -> float:
    return min(read_numeral(str(label))[0].values(), default=np.inf)  # Words come last.


def find_label(value: Any, labels: list[str], name: Any) -> str:
    """The label that is spelled as `value` is, or else reads alike, or else is the same number."""
    for same in (spelling, key, size_of) if size_of(value) < np.inf else (spelling, key):
        if len(matches := [label for label in labels if same(label) == same(value)]) == 1:
            return matches[0]
    raise ValueError(f"{value!r} is not one value of {title(name)}. Its values: {listing(labels)}.")


def _check_variety(name: Any, count: int, most: int) -> None:
    if count > most:
        problem = f"{title(name)} has {count:,} different values, like an ID or a measurement."
        raise ValueError(f"{problem} Choose another column, or group them into a few categories.")
