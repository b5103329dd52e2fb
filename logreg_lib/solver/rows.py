"""The rows that a fit is given, checked."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.alignment import check_same_rows
from ..inputs.arrays import Floats, as_design, as_labels, as_names, as_weights
from ..inputs.labeled import Labels, column_labels

Names = Sequence[str] | None


class Rows(NamedTuple):
    X: Floats
    y: Floats
    names: list[str]
    labels: Labels
    """What a DataFrame of new rows must call its columns"""
    weights: Floats | None = None
    """In units of the lightest row, so that the solver's thresholds hold for every row"""
    unit: float = 1.0
    """The weight of the lightest row"""

    @property
    def total(self) -> float:
        """How many rows these stand for."""
        return len(self.y) if self.weights is None else self.unit * float(self.weights.sum())

    def counted_as(self, other: "Rows") -> bool:
        ours, theirs = (1 if r.weights is None else r.unit * r.weights for r in (self, other))
        return np.allclose(ours, theirs, rtol=1e-12, atol=0)


def checked_rows(
    X: ArrayLike, y: ArrayLike, names: Names, weights: ArrayLike | None = None, many: bool = False
) -> Rows:
    check_same_rows(X=X, y=y, weights=weights)
    labels = column_labels(X)
    X = as_design(X)
    y = as_labels(y, len(X), many)
    listed = as_names(names, X.shape[1], labels)
    if labels is None and names is not None:
        labels = [*listed]
    weights = None if weights is None else as_weights(weights, len(X))
    if weights is None or (weights == 1).all():
        return Rows(X, y, listed, labels)

    if not weights.all():
        # A row that counts 0 times must not hide a separation or a repeated column.
        kept = np.flatnonzero(weights)
        X, y, weights = X.take(kept, axis=0), y[kept], weights[kept]
    unit = float(weights.min())
    return Rows(X, y, listed, labels, weights / unit, unit)
