"""The optimum θ, with nothing to tune."""

import warnings
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.alignment import check_same_rows
from ..inputs.arrays import (
    MOST_NUMBERS,
    Floats,
    Ints,
    as_amount,
    as_design,
    as_finite,
    as_vector,
    count_classes,
)
from ..inputs.labeled import column_labels, labeled
from .basis import choose_basis
from .losses import BinaryLoss, Loss, SoftmaxLoss, contrasts
from .newton import minimize
from .results import Fit, FitWarning, MulticlassFit, Solution
from .rows import Names, Rows, checked_rows
from .separation import find_separation

MOST_UNKNOWNS = 5_000  # The solver holds a few square matrices of this side.
MOST_CLASSES = 1_000

Result = TypeVar("Result", Fit, MulticlassFit)


def fit(
    X: ArrayLike,
    y: ArrayLike,
    l2: float = 0,
    *,
    names: Names = None,
    warn: bool = True,
    weights: ArrayLike | None = None,
) -> Fit:
    """The θ with the least `cost`. A row with a weight of 3 counts as three such rows.

    Where there is no single such θ, a `FitWarning` says why, unless `warn` is false.
    """
    solution = _solve(checked_rows(X, y, names, weights), as_amount(l2, "l2"), softmax=False)
    return _told(Fit(solution), warn)


def fit_softmax(
    X: ArrayLike, y: ArrayLike, l2: float = 0, *, names: Names = None, warn: bool = True
) -> MulticlassFit:
    """One model for the labels 0 … k − 1. θ has a column per class, and each row adds to zero."""
    solution = _solve(checked_rows(X, y, names, many=True), as_amount(l2, "l2"), softmax=True)
    return _told(MulticlassFit([solution]), warn)


def fit_one_vs_rest(
    X: ArrayLike, y: ArrayLike, l2: float = 0, *, names: Names = None, warn: bool = True
) -> MulticlassFit:
    """k separate fits, each of one class against all others. θ has a column per class."""
    rows, l2 = checked_rows(X, y, names, many=True), as_amount(l2, "l2")
    solutions = [
        _solve(rows._replace(y=1.0 * (rows.y == label)), l2, softmax=False)
        for label in range(len(_class_sizes(rows)))
    ]
    return _told(MulticlassFit(solutions), warn)


def fit_line(X: ArrayLike, y: ArrayLike) -> Floats:
    """The θ of linear regression: the line h = θᵀx with the least squared error."""
    check_same_rows(X=X, y=y)
    columns, X, y = column_labels(X), as_design(X), as_vector(as_finite(y, "y"), "y")
    if len(X) != len(y):
        raise ValueError(f"X has {len(X)} rows, but y has {len(y)} values.")
    basis = choose_basis(X, l2=0)
    size = np.linalg.norm(basis.X, axis=0)
    return labeled(basis.back(np.linalg.lstsq(basis.X / size, y)[0] / size), columns)


def _class_sizes(rows: Rows) -> Ints | Floats:
    sizes = count_classes(rows.y)
    most = min(MOST_CLASSES, max(20, len(rows.y) // 2), max(2, MOST_NUMBERS // len(rows.y)))
    if len(sizes) > most:
        raise ValueError(
            f"y has {len(sizes):,} classes; the limit for {len(rows.y):,} rows is {most:,}. "
            "Is it a column of IDs or of measurements?"
        )
    return sizes if rows.weights is None else np.bincount(rows.y.astype(int), rows.weights)


def _solve(rows: Rows, l2: float, softmax: bool) -> Solution:
    X, y, counts = rows.X, rows.y, _class_sizes(rows)
    free = len(counts) - 1
    if (unknowns := min(X.shape) * free) > MOST_UNKNOWNS:
        raise ValueError(
            f"X of shape {X.shape} with {len(counts)} classes leaves {unknowns:,} numbers to "
            f"find; the limit is {MOST_UNKNOWNS:,}. Use fewer columns or classes."
        )
    basis = choose_basis(X, l2 * len(X) / rows.total)
    n = basis.X.shape[1]
    penalty = np.zeros((free * n, free * n))
    if l2:
        squares = basis.slopes.T @ basis.slopes
        for first in range(0, free * n, n):
            penalty[first : first + n, first : first + n] = l2 / rows.unit * squares

    # Start from the best model that ignores x.
    start = np.zeros(free * n)
    loss: Loss
    if softmax:
        loss = SoftmaxLoss(basis.X, y.astype(int), len(counts))
        start[::n] = np.log(counts) @ contrasts(len(counts))
    else:
        loss = BinaryLoss(basis.X, 2 * y - 1, rows.weights)
        start[0] = np.log(counts[1] / counts[0])
    minimum = minimize(loss, penalty, start)
    separation = None if l2 else find_separation(loss, minimum)
    return Solution(rows, loss, basis, minimum, separation, l2)


def _told(result: Result, warn: bool) -> Result:
    if warn and result.problems:
        warnings.warn(" ".join(result.problems), FitWarning, stacklevel=3)
    return result
