"""From measurements to a design matrix X."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import ArrayLike

from .inputs.alignment import check_same_rows
from .inputs.arrays import (
    MOST_NUMBERS,
    ROUNDING,
    Floats,
    as_columns,
    as_count,
    as_design,
    as_weights,
    subscript,
)
from .inputs.labeled import Labels, column_labels, labeled, row_labels

MOST_TERMS = 10_000
MOST_DEGREE = 1_000


def add_intercept(x: ArrayLike) -> Floats:
    """Put the column x₀ = 1 in front: (m,) or (m, n) becomes (m, n + 1)."""
    columns, names = as_columns(x), feature_names(x)
    X = np.hstack([np.ones((len(columns), 1)), columns])
    return labeled(X, row_labels(x), names and ["intercept", *names])


def feature_names(x: ArrayLike) -> list[str] | None:
    """The names of a table's columns. Those that pandas only numbered are x₁, x₂, …"""
    if (labels := column_labels(x)) is None:
        return None
    if set(labels) == set(range(len(labels))):
        return [f"x{subscript(int(label) + 1)}" for label in labels]
    return [str(label) for label in labels]


def polynomial_features(x: ArrayLike, degree: int, cross_terms: bool = True) -> Floats:
    """A design matrix with every product of x's columns up to `degree`, x₀ = 1 first.

    Without cross terms, two columns and degree 2 give [1, x₁, x₂, x₁², x₂²].
    """
    rows, names, x = row_labels(x), feature_names(x), as_columns(x)
    terms = _terms(x.shape[1], degree, cross_terms)
    if len(x) * len(terms) > MOST_NUMBERS:
        raise ValueError(
            f"Degree {degree} makes {len(x):,} rows of {len(terms):,} columns; the limit is "
            f"{MOST_NUMBERS:,} numbers. Lower the degree, or use fewer features or rows."
        )
    position = {term: j for j, term in enumerate(terms)}
    X = np.ones((len(x), len(terms)), order="F")
    for term in terms[1:]:
        X[:, position[term]] = X[:, position[term[:-1]]] * x[:, term[-1]]
    return labeled(X, rows, names and polynomial_names(names, degree, cross_terms))


def polynomial_names(names: Sequence[str], degree: int, cross_terms: bool = True) -> list[str]:
    """The names of the columns of `polynomial_features`, such as "x₁²·x₂"."""
    names = [names] if isinstance(names, str) else list(names)
    raised = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

    def power(column: int, exponent: int) -> str:
        return f"{names[column]}{str(exponent).translate(raised) if exponent > 1 else ''}"

    return [
        "·".join(power(*factor) for factor in Counter(term).items()) or "1"
        for term in _terms(len(names), degree, cross_terms)
    ]


def _terms(n: int, degree: int, cross_terms: bool) -> list[tuple[int, ...]]:
    """Each term as the columns it multiplies: (0, 0, 1) is x₁²·x₂."""
    degrees = range(1, as_count(degree, "degree", most=MOST_DEGREE) + 1)
    count = comb(n + len(degrees), n) if cross_terms else 1 + n * len(degrees)
    if count > MOST_TERMS:
        raise ValueError(
            f"Degree {degree} on {n} features makes {count:,} columns; the limit is "
            f"{MOST_TERMS:,}. Lower the degree or use fewer features."
        )
    if cross_terms:
        return [(), *(t for d in degrees for t in combinations_with_replacement(range(n), d))]
    return [(), *((j,) * d for d in degrees for j in range(n))]


def standardizer(X: ArrayLike, *, weights: ArrayLike | None = None) -> "Standardizer":
    """Learn each column's mean and spread from X; return a function that removes them.

    Learn from the training rows alone, then apply to all. Constant columns stay as they are.
    """
    check_same_rows(X=X, weights=weights)
    labels, X = column_labels(X), as_design(X)
    if weights is not None:
        weights = as_weights(weights, len(X))
        X, weights = X[weights > 0], weights[weights > 0]
    mean = np.average(X, axis=0, weights=weights)
    spread = np.sqrt(np.average((X - mean) ** 2, axis=0, weights=weights))
    varies = np.ptp(X, axis=0) > ROUNDING * np.abs(X[0])
    return Standardizer(np.where(varies, mean, 0), np.where(varies, spread, 1), labels)


@dataclass(frozen=True, eq=False)
class Standardizer:
    mean: Floats
    spread: Floats
    labels: Labels

    def __call__(self, rows: ArrayLike) -> Floats:
        X = as_design(rows, self.labels)
        if X.shape[1] != len(self.mean):
            raise ValueError(f"Expected {len(self.mean)} columns, but X has shape {X.shape}.")
        columns = column_labels(rows) if self.labels is None else self.labels
        return labeled((X - self.mean) / self.spread, row_labels(rows), columns)
