"""Turn what a learner passes into arrays, or say what is wrong with it."""

from collections.abc import Sequence
from functools import cache
from math import isfinite
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .alignment import in_column_order
from .labeled import Labels

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

LARGEST = 1e140  # Sums of squares of such numbers still fit in a float.
ROUNDING = 1e-14  # Values that differ by less than this share of their size are the same.
MOST_NUMBERS = 100_000_000  # in one result, which is 800 MB
WEIGHT_RANGE = 1e10  # Beside weights still heavier than this, rounding starts to hide a row.
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
INTERCEPT_NAMES = {"1", "one", "ones", "intercept", "const", "constant", "bias", "x0", "x₀", "θ₀"}


def as_floats(values: ArrayLike, name: str) -> Floats:
    _refuse_masked(values, name)
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError(f"it holds {array.dtype}")
        return array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(
            f"{name} must hold plain numbers, with none missing and the same count in every row "
            f"({error})."
        ) from None


def _refuse_masked(values: ArrayLike, name: str) -> None:
    """numpy would drop the mask, and use the values under it."""
    if isinstance(values, np.ma.MaskedArray) and values.mask.any():
        row = np.argwhere(np.atleast_1d(values.mask))[0, 0]
        raise ValueError(
            f"{name} has a masked value in row {row} (counting from 0). "
            "Leave the masked rows out, or fill their values in."
        )


def as_finite(values: ArrayLike, name: str) -> Floats:
    array = as_floats(values, name)
    flat = array.ravel(order="K")
    # One dot product finds NaN, inf and overflow alike, with no temporary array.
    # einsum wakes no BLAS threads, which would spin and slow a live frame.
    if not np.einsum("i,i", flat, flat) < LARGEST**2:
        for place in np.argwhere(~(np.abs(np.atleast_1d(array)) <= LARGEST))[:1]:
            value = np.atleast_1d(array)[tuple(place)]
            where = ", column ".join(map(str, place))
            fix = "Rescale it" if isfinite(value) else "Leave that row out or fill the value in"
            raise ValueError(f"{name} has {value:g} in row {where} (counting from 0). {fix}.")
    return array


def as_columns(x: ArrayLike) -> Floats:
    """Features as (m, n), from (m,) or (m, n)."""
    x = as_floats(x, "x")
    if x.ndim > 2:
        raise ValueError(f"x must have shape (m,) or (m, n), but it has shape {x.shape}.")
    return x if x.ndim == 2 else x.reshape(-1, 1)


def as_design(X: ArrayLike, labels: Labels = None) -> Floats:
    """A design matrix. A DataFrame's columns are first put in the order of `labels`."""
    X = as_finite(in_column_order(X, labels), "X")
    if X.size == 0:
        raise ValueError(f"X has no rows or no columns: its shape is {X.shape}.")
    if X.ndim != 2:
        raise ValueError(
            f"X needs a row per example and a first column of ones, but its shape is {X.shape}. "
            "Build it with add_intercept(x)."
        )
    if not (X[:, 0] == 1).all():
        raise ValueError("Column 0 of X must be all ones (x₀ = 1). Pass add_intercept(X).")
    return X


def as_vector(array: np.ndarray, name: str) -> np.ndarray:
    """Flatten a column, which would otherwise broadcast into an m × m table."""
    if array.ndim == 0 or array.size not in array.shape:
        raise ValueError(f"{name} must be a flat list of values, but its shape is {array.shape}.")
    return array.reshape(-1)


def as_theta(theta: ArrayLike, X: Floats) -> Floats:
    theta = as_vector(as_finite(theta, "theta"), "theta")
    if len(theta) != X.shape[1]:
        raise ValueError(
            f"theta has {len(theta)} entries, but X has shape {X.shape}. "
            f"It needs {X.shape[1]}: one per column of X, with θ₀ first."
        )
    return theta


def as_labels(y: ArrayLike, rows: int, many: bool = False, against: str = "X") -> Floats:
    """Labels 0 and 1, or with `many`, 0 to k − 1."""
    given = _flat_labels(y)
    if len(given) != rows:
        raise ValueError(f"{against} has {rows} rows, but y has {len(given)} labels.")
    if given.dtype.kind in "biuf" or all(isinstance(label, Real | np.bool_) for label in given):
        labels = as_finite(given, "y")
        valid = (labels >= 0) & (labels % 1 == 0) if many else (labels == 0) | (labels == 1)
        if valid.all():
            return labels
    _refuse_missing(given)
    raise ValueError(_recoding_advice(given, many))


def as_classes(y: ArrayLike) -> Ints:
    """Labels of any kind as 0, 1, 2, …"""
    labels = _flat_labels(y)
    if not len(labels):
        raise ValueError("y has no rows.")
    if labels.dtype.kind not in "biu":
        _refuse_missing(labels)
    sortable = labels.astype(str) if labels.dtype == object else labels
    return np.unique(sortable, return_inverse=True)[1]


def _flat_labels(y: ArrayLike) -> np.ndarray:
    _refuse_masked(y, "y")
    return as_vector(np.asarray(y), "y")


def _refuse_missing(labels: np.ndarray) -> None:
    for row, value in enumerate(labels.tolist()):
        if not isinstance(value, str) and str(value) in ("None", "nan", "<NA>", "NaT"):
            raise ValueError(f"y has no label in row {row} (counting from 0). Leave that row out.")


def _recoding_advice(labels: np.ndarray, many: bool) -> str:
    found = sorted(set(labels.tolist()), key=lambda label: (isinstance(label, str), label))
    listed = ", ".join(map(repr, found[:8])) + (", …" if len(found) > 8 else "")
    if many:
        return (
            f"y must hold 0, 1, 2, …, but its labels are {listed}. "
            "Recode it: classes, y = np.unique(y, return_inverse=True)"
        )
    return (
        f"y must hold 0 and 1, but its labels are {listed}. "
        f"Recode it, naming the positive class: y = np.asarray(y) == {found[-1]!r}"
        + (". To keep more than two classes, use fit_softmax." if len(found) > 2 else "")
    )


def count_classes(y: Floats) -> Ints:
    """How many rows have each label. A fit needs two labels or more, and none skipped."""
    if y.max() < len(y) + 1:
        counts = np.bincount(y.astype(int))
        if len(counts) > 1 and counts.all():
            return counts
    if y.min() == y.max():
        raise ValueError(f"y has one class only: every label is {y[0]:g}. A fit needs two.")
    raise ValueError(_recoding_advice(y.astype(int), many=True))


def as_weights(weights: ArrayLike, rows: int, against: str = "X") -> Floats:
    """How many times each row counts."""
    weights = as_vector(as_finite(weights, "weights"), "weights")
    if len(weights) != rows:
        raise ValueError(f"{against} has {rows} rows, but weights has {len(weights)} values.")
    lightest, heaviest = weights.min(), weights.max()
    if lightest < 0:
        raise ValueError(
            f"weights has {lightest:g} in row {weights.argmin()} (counting from 0). "
            "A weight says how many times a row counts, so it cannot be negative."
        )
    if heaviest == 0:
        raise ValueError("Every weight is 0, so there are no cases.")
    if ((weights > 0) & (weights < heaviest / WEIGHT_RANGE)).any():
        raise ValueError(
            f"Some weights are over {WEIGHT_RANGE:g} times others, which is the limit. "
            "Set the tiny ones to 0."
        )
    return weights


def as_amount(value: float, name: str, most: float = LARGEST) -> float:
    if not isinstance(value, Real) or not 0 <= value <= most:
        span = "of 0 or more" if most == LARGEST else f"from 0 to {most:g}"
        raise ValueError(f"{name} must be a number {span}, but it is {value!r}.")
    return float(value)


def as_count(value: int, name: str, most: float = LARGEST) -> int:
    if as_amount(value, name, most) % 1:
        raise ValueError(f"{name} must be a whole number, but it is {value!r}.")
    return int(value)


def as_names(names: Sequence[str] | None, columns: int, labels: Labels = None) -> list[str]:
    """A name for each column of X, by default its own `labels`. The intercept's may be left out."""
    own = [] if labels is None else [str(label) for label in labels]
    if names is None:
        return own or ["intercept", *(f"x{subscript(j)}" for j in range(1, columns))]
    listed = [names] if isinstance(names, str) else [str(name) for name in names]
    if len(listed) == columns - 1:
        listed = ["intercept", *listed]
    elif len(listed) != columns:
        raise ValueError(f"X has {columns} columns, but {len(listed)} names were given.")
    elif listed[:1] != own[:1] and listed[0].lower().strip("()") not in INTERCEPT_NAMES:
        raise ValueError(
            f"Column 0 of X is the intercept, but names calls it {listed[0]!r}. Give the names of "
            f"the {columns - 1} features alone, or put 'intercept' before them."
        )
    taken = set(own)
    for name, label in zip(listed, own):
        if name != label and name in taken:
            raise ValueError(f"names calls X's column {label!r} {name!r}, which is another column.")
    return listed


@cache
def subscript(number: int) -> str:
    return str(number).translate(SUBSCRIPTS)
