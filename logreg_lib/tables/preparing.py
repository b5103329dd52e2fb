"""From a DataFrame to X and y."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..formatting import measurement
from ..inputs.arrays import Floats, Ints
from ..inputs.labeled import labeled
from ..splits import split_counts
from .labels import listing, title
from .limits import check_size
from .questions import Answer, Unclear
from .rows import Rows
from .target import TRIALS_HINT, Outcomes, read_classes, read_events
from .totals import total_rows, wordless_totals
from .variables import Variable

MOST_LISTED_CASES = 5_000_000


def prepare(
    table: pd.DataFrame,
    target: Any,
    features: Any,
    positive: Any = None,
    *,
    categories: Any = (),
    numbers: Any = (),
    blank_is_zero: Any = (),
    baselines: Mapping[Any, Any] | None = None,
    counts: Any = None,
    trials: Any = None,
    totals: str | None = None,
) -> "Prepared":
    """Build X and y from the named columns, unscaled, with indicator columns for text.

    y is 1 where the target is `positive`. With a list as `positive`, every other value is 0.
    `counts` says how many cases each row is. With `trials`, the target counts events out of those.
    `baselines` maps a feature to the category that the others are compared with.
    The other options settle what a table leaves open, and an error names the one that is needed.
    """
    rows = Rows(table)
    used = [rows.find(target), *rows.find_all(features)]
    sizes = [rows.find(name) for name in (counts, trials) if name is not None]
    if len(used) < 2 or len({*used, *sizes}) < len(used + sizes):
        raise ValueError("Choose at least one feature, each once, and not the target or counts.")
    if len(sizes) > 1 or totals not in (None, "skip", "keep"):
        raise ValueError("Give counts or trials, not both. totals must be 'skip' or 'keep'.")
    said = [rows.find_all(names) for names in (categories, numbers, blank_is_zero)]
    outcome, *variables = (
        Variable(name, name in said[0], name in said[1], name in said[2]) for name in used
    )
    _leave_out_totals(rows, outcome, variables if sizes else [], totals, trials is None)
    cases = rows.used.copy()
    if trials is None:
        outcomes = read_classes(rows, outcome, positive, *sizes or [None])
    else:
        outcomes = read_events(rows, outcome, *sizes)
    bases = {rows.find(name): level for name, level in (baselines or {}).items()}
    return Prepared(rows, outcome.column, outcomes, variables, bases, cases & ~rows.used)


def _leave_out_totals(
    rows: Rows, target: Variable, groups: list[Variable], choice: str | None, has_labels: bool
) -> None:
    """A table of counts can have its margins in any of `groups`."""
    table, name = rows.table, target.column
    columns = [table.index.to_series(), table.iloc[:, 0]]
    columns += [table[each.column] for each in [target, *groups] if not each.is_categories]
    sure, doubtful = total_rows(table, columns)
    if has_labels:
        doubtful |= wordless_totals(table[name]) & ~sure
    could_be_cases = doubtful & (table[name].notna().to_numpy() | target.blank_is_zero)
    if could_be_cases.any() and not choice:
        places = np.flatnonzero(could_be_cases)
        cells = table.iloc[places[0], :4].dropna().astype(str)
        raise Unclear(
            f"It is unclear whether these are totals or cases: {rows.numbered(places)}. "
            f"The first begins {listing(cells)}.",
            Answer("They are totals: skip them", "totals", "skip"),
            Answer("They are cases: keep them", "totals", "keep"),
        )
    rows.leave_out(sure | (doubtful & (choice == "skip")), name, "is in a total or note")


class Prepared:
    """X and y, and what became of the table's rows. Print it for a report."""

    def __init__(
        self,
        rows: Rows,
        target: Any,
        outcomes: Outcomes,
        features: list[Variable],
        baselines: dict,
        unlabeled: np.ndarray,
    ) -> None:
        labels = [feature.leave_out_gaps(rows) for feature in features]
        self.target, self.positive, self.negative = title(target), *outcomes[2:]
        self.rows = np.repeat(np.flatnonzero(rows.used), outcomes.y.shape[1])
        index = rows.table.index[self.rows]
        self.y = labeled(outcomes.y[rows.used].ravel(), index)
        self.weights = labeled(outcomes.cases[rows.used].ravel().astype(np.int64), index)
        self.left_out, self.account = rows.left_out, self._account(rows)
        if len(np.unique(self.y[self.weights > 0])) < 2:
            hint = [TRIALS_HINT] if self.positive.isdecimal() and int(self.positive) > 1 else []
            raise ValueError(
                "\n".join(["A fit needs cases of both classes.", *self.account, *hint])
            )

        self.features = []
        for feature, found in zip(features, labels):
            if found is not None:
                sides = (self.rows[(self.y == k) & (self.weights > 0)] for k in (0, 1))
                mixed = set.intersection(*(set(found[side].unique()) for side in sides))
                feature = feature.with_levels(rows, found, mixed, baselines.get(feature.column))
            self.features.append(feature)
        if unused := baselines.keys() - {each.column for each in self.features if each.levels}:
            raise ValueError(f"Only a feature of categories has a baseline, not {listing(unused)}.")
        self.names = ["intercept", *(name for each in self.features for name in each.names())]
        self.baselines = {title(f.column): f.levels[0] for f in self.features if f.levels}

        values = np.array([feature.values(rows) for feature in self.features])
        self.unlabeled_rows = self._predictable(rows, unlabeled, values)
        self._check_size(len(self.rows) + len(self.unlabeled_rows))
        self.X = self._design(values[:, self.rows], index)
        self.unlabeled_X = self._design(
            values[:, self.unlabeled_rows], rows.table.index[self.unlabeled_rows]
        )
        self.notes = list(dict.fromkeys(rows.notes))
        used = [target, *(feature.column for feature in features)]
        self.source_columns = rows.table.loc[:, rows.table.columns.isin(used)].copy()

    def _account(self, rows: Rows) -> list[str]:
        classes = []
        for y, label in [(1, self.positive), (0, self.negative)]:
            meaning = label if self.target == self.positive else f"{self.target} is {label}"
            classes.append(f"y = {y} where {meaning}: {self.weights[self.y == y].sum():,}.")
        used = f"Rows used: {rows.used.sum():,}. Rows left out: {(~rows.used).sum():,}."
        return [used, *rows.reasons, " ".join(classes)]

    def _predictable(self, rows: Rows, unlabeled: np.ndarray, values: np.ndarray) -> np.ndarray:
        """The places of the rows that lack only their label. The account tells of the others."""
        left, reasons = unlabeled.copy(), []
        for feature, usable in zip(self.features, np.isfinite(values)):
            if len(places := np.flatnonzero(left & ~usable)):
                lack = "category that was fitted" if feature.levels else "number"
                cause = (
                    f"{title(feature.column)} has no {lack} {rows.quote(places, feature.column)}"
                )
                reasons.append(f"  {len(places):,} because {cause}")
            left &= usable
        if unlabeled.any():
            others = f", and {(unlabeled & ~left).sum():,} cannot:" if reasons else "."
            count = f"Of the rows with no label, {left.sum():,} can be predicted{others}"
            self.account += [count, *reasons]
        return np.flatnonzero(left)

    def encode(self, table: pd.DataFrame) -> Floats:
        """X for every row of another table, with the same columns as this X."""
        rows = Rows(table)
        values = np.array([feature.values(rows) for feature in self.features])
        for feature, found in zip(self.features, np.isfinite(values)):
            rows.refuse(~found, rows.find(feature.column), listing(feature.levels) or "a number")
        self._check_size(len(table))
        return self._design(values, table.index)

    def _check_size(self, height: int) -> None:
        check_size("X, with its indicator columns,", height * len(self.names), "cells")

    def _design(self, values: np.ndarray, index: pd.Index) -> Floats:
        columns = [np.ones(values.shape[1])]
        for feature, column in zip(self.features, values):
            columns += [column == level for level in range(1, len(feature.levels))] or [column]
        return labeled(np.array(columns).T, index, self.names)

    def split_counts(self, test_share: float = 0.25, seed: int = 0) -> tuple[Floats, Floats]:
        """How many of each row's cases to train on, and to hold out. Use both as `weights`."""
        return split_counts(self.y, self.weights, test_share, seed)

    def split(self, test_share: float = 0.25, seed: int = 0) -> tuple[Ints, Ints]:
        """The same split as row numbers. A counted row is listed once for each of its cases."""
        if (cases := self.weights.sum()) > max(MOST_LISTED_CASES, len(self.y)):
            raise ValueError(f"{cases:,} cases are too many to list. Use split_counts() instead.")
        train, test = (np.asarray(each, np.intp) for each in self.split_counts(test_share, seed))
        return np.repeat(np.arange(len(train)), train), np.repeat(np.arange(len(test)), test)

    def ranges(self) -> list[str]:
        """For each column of X after the first, the values that it holds or is compared with."""
        levels = [feature.levels for feature in self.features for _ in feature.names()]
        columns = np.asarray(self.X).T[1:]
        ends = [f"{measurement(x.min())} to {measurement(x.max())}" for x in columns]
        return [f"against {among[0]}" if among else span for among, span in zip(levels, ends)]

    def __repr__(self) -> str:
        columns = [f"  {name}: {extent}" for name, extent in zip(self.names[1:], self.ranges())]
        return "\n".join([*self.account, "Features:", *columns, *self.notes])
