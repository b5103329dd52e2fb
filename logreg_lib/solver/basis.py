"""Give the solver columns that it can tell apart.

Newton's method is blind to the units of a column, but rounding ruins it when columns nearly
repeat one another, as timestamps repeat x₀ or x⁹ repeats x¹⁰. Those are replaced by uncorrelated
mixtures, and mixtures that are zero throughout are dropped.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from ..inputs.arrays import ROUNDING, Floats
from .losses import blocks


class Basis(NamedTuple):
    X: Floats
    """The columns to fit. Column 0 is still all ones."""
    back: Callable[[Floats], Floats]
    """From their θ, or a table with one in each column, to the θ of the original columns."""
    dependent: list[int]
    """Original columns that are constant, or that others add up to."""
    slopes: Floats
    """slopes @ (their θ) is as long as the original θ without θ₀, which is what a penalty needs."""


def choose_basis(X: Floats, l2: float) -> Basis:
    m, n = X.shape
    sample = X[:: sample_stride(m, n)]
    if n <= m:
        products = sample.T @ sample
        products.flat[n + 1 :: n + 1] += l2 * len(sample) / m
        if clearly_independent(products):
            return Basis(X, np.copy, [], np.eye(n)[1:])

    if l2 and n > m:
        return _within_rows(X, l2)

    center = np.r_[0, np.median(sample[:, 1:], axis=0)]
    # Any full set of mixtures gives the same fit, so only dropping one takes all the rows.
    mixtures, dependent = _uncorrelated(sample, center, l2 * len(sample) / m)
    if dependent and len(sample) < m:
        mixtures, dependent = _uncorrelated(X, center, l2)
    return _mixed(X, center, mixtures, dependent)


def sample_stride(m: int, n: int) -> int:
    """Every how many rows to look at first. For a small X, a sample costs more than it saves."""
    return 1 if m * n < 20_000 else m // (4 * n + 200) | 1


def clearly_independent(products: Floats) -> bool:
    """From XᵀX: is every mixture of X's columns at least a thousandth of their size?"""
    lowered = products.copy()
    lowered.flat[:: len(lowered) + 1] *= 1 - 1e-6
    try:
        np.linalg.cholesky(lowered)
    except np.linalg.LinAlgError:
        return False
    return True


def triangle(parts: Iterable[Floats]) -> Floats:
    """R of the QR factorization of the stacked parts: a few rows with the same XᵀX."""
    stacked = np.vstack([np.linalg.qr(part, mode="r") for part in parts])
    return np.asarray(np.linalg.qr(stacked, mode="r"))


def _within_rows(X: Floats, l2: float) -> Basis:
    """A penalty keeps θ within the span of the rows, which for a wide X has fewer dimensions."""
    span = (X[1:, 1:] - X[0, 1:]).T
    # Either way, span / upper has orthonormal columns, and `places` are the rows in their terms.
    if clearly_independent(products := span.T @ span):  # Then this is several times quicker.
        upper = (places := np.linalg.cholesky(products)).T
    else:
        span, triangular = np.linalg.qr(span)
        places, upper = triangular.T, np.eye(len(triangular))
    inner = choose_basis(np.c_[np.ones(len(X)), np.pad(places, [(1, 0), (0, 0)])], l2)
    back = partial(_from_within_rows, inner, span, upper, X[0, 1:].copy())
    return Basis(inner.X, back, [], inner.slopes)


def _from_within_rows(
    inner: Basis, span: Floats, upper: np.ndarray, first_row: Floats, theta: Floats
) -> Floats:
    slopes = span @ np.linalg.solve(upper, inner.slopes @ theta)
    return np.concatenate([inner.back(theta)[:1] - first_row @ slopes, slopes])


def _uncorrelated(X: Floats, center: Floats, l2: float) -> tuple[Floats, list[int]]:
    R = triangle(X[rows] - center for rows in blocks(X))[1:, 1:]
    if l2:
        R = np.vstack([R, np.sqrt(l2) * np.eye(R.shape[1])])
    spread = np.linalg.norm(R, axis=0)
    # A column is rounded in proportion to its size, offset included, not to its spread.
    size = np.hypot(spread, np.sqrt(len(X)) * center[1:])
    varies = spread > ROUNDING * size
    _, lengths, directions = np.linalg.svd(R[:, varies] / size[varies], full_matrices=False)
    kept = lengths > ROUNDING

    mixtures = np.zeros((len(size), kept.sum()))
    mixtures[varies] = directions[kept].T / lengths[kept] / size[varies, None] * np.sqrt(len(X))
    dependent = ~varies
    if len(lengths) < varies.sum():
        dependent[:] = True
    for direction in directions[~kept]:
        share = np.abs(direction) * spread[varies] / size[varies]
        dependent[varies] |= share > 1e-6 * share.max()
    return mixtures, (1 + np.flatnonzero(dependent)).tolist()


def _mixed(X: Floats, center: Floats, mixtures: Floats, dependent: list[int]) -> Basis:
    forward = np.zeros((X.shape[1], 1 + mixtures.shape[1]))
    forward[0, 0], forward[1:, 1:] = 1, mixtures
    mixed = np.empty((len(X), forward.shape[1]))
    for rows in blocks(X):
        np.matmul(X[rows] - center, forward, out=mixed[rows])
    forward[0] -= center @ forward
    return Basis(mixed, partial(np.matmul, forward), dependent, forward[1:])
