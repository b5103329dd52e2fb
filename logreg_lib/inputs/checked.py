"""The first line of each function in model.py: its input as arrays, with their labels."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .alignment import check_same_rows, columns_for, in_column_order
from .arrays import Floats, as_amount, as_design, as_floats, as_labels, as_theta
from .labeled import column_labels, labeled, labels_of, row_labels, shared_labels

_is_skipped = ContextVar("skipped", default=False)


@contextmanager
def already() -> Iterator[None]:
    """For a loop over input that has passed its checks."""
    before = _is_skipped.set(True)
    try:
        yield
    finally:
        _is_skipped.reset(before)


def scores(z: Any) -> Floats:
    return z if _is_skipped.get() else labeled(as_floats(z, "z"), *labels_of(z))


def probabilities(p: ArrayLike) -> Floats:
    p = labeled(as_floats(p, "p"), *labels_of(p))
    if not ((p >= 0) & (p <= 1)).all():
        raise ValueError("A probability must lie between 0 and 1. For 70%, pass 0.7.")
    return p


def threshold(value: float) -> float:
    return as_amount(value, "threshold", most=1)


def class_scores(z: ArrayLike) -> Floats:
    z = scores(z)
    if z.ndim == 0 or z.shape[-1] < 2:
        raise ValueError(
            f"z needs a score for each class along its rows, but its shape is {z.shape}. "
            "For one example, pass a flat list. For one score per example, use sigmoid."
        )
    return z


def scores_and_labels(z: Any, y: Any) -> tuple[Floats, Floats]:
    if _is_skipped.get():
        return z, y
    check_same_rows(z=z, y=y)
    labels = shared_labels(z, y) if np.shape(z) == np.shape(y) else labels_of(z)
    z, shape = as_floats(z, "z"), np.shape(y)
    y = as_labels(np.ravel(y), np.size(y)).reshape(shape)
    if z.squeeze().shape == y.squeeze().shape:
        y = y.reshape(z.shape)  # Or a column and a row would broadcast into an m × m table.
    elif not (_repeats_along(y, z) or _repeats_along(z, y)):
        raise ValueError(
            f"z has shape {z.shape}, but y has shape {y.shape}. Give a label per score."
        )
    return labeled(z, *labels), y


def _repeats_along(part: Floats, whole: Floats) -> bool:
    sizes = zip(part.shape[::-1], whole.shape[::-1])
    return part.ndim <= whole.ndim and all(own in (1, full) for own, full in sizes)


def model(theta: ArrayLike, X: ArrayLike) -> tuple[Floats, Floats]:
    """X has its columns in the order of θ."""
    X = in_column_order(X, columns_for(theta, X))
    design = as_design(X)
    return as_theta(theta, design), labeled(design, row_labels(X), column_labels(X))


def problem(theta: Any, X: Any, y: Any, l2: float) -> tuple[Floats, Floats, Floats, float]:
    if _is_skipped.get():
        return theta, X, y, l2
    check_same_rows(X=X, y=y)
    theta, X = model(theta, X)
    return theta, X, as_labels(y, len(X)), as_amount(l2, "l2")
