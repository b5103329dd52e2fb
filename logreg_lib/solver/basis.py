"""Give the solver columns that it can tell apart.

Newton's method is blind to the units of a column, but rounding ruins it when columns nearly
repeat one another, as timestamps repeat x₀ or x⁹ repeats x¹⁰. Those are replaced by uncorrelated
mixtures, and mixtures that are zero throughout are dropped.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..inputs.arrays import ROUNDING, Floats
from .losses import blocks


class Basis(NamedTuple):
    X: Floats
    """The columns to fit. Column 0 is still all ones."""
    back: Floats
    """back @ (their θ) is the θ of the original columns."""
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
            return Basis(X, same := np.eye(n), [], same[1:])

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
    # Either way, span @ turn has orthonormal columns, and `places` are the rows in their terms.
    if clearly_independent(products := span.T @ span):  # Then this is several times quicker.
        places = np.linalg.cholesky(products)
        turn = np.linalg.inv(places).T
    else:
        span, upper = np.linalg.qr(span)
        places, turn = upper.T, np.eye(len(upper))
    inner = choose_basis(np.c_[np.ones(len(X)), np.pad(places, [(1, 0), (0, 0)])], l2)
    slopes = span @ (turn @ inner.slopes)
    return Basis(inner.X, np.vstack([inner.back[0] - X[0, 1:] @ slopes, slopes]), [], inner.slopes)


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
    return Basis(mixed, forward, dependent, forward[1:])
