"""Does a larger model fit better than chance would explain?"""

from math import erfc, exp, lgamma, log, sqrt
from typing import NamedTuple

import numpy as np

from ..inputs.arrays import Floats
from .results import Fit


class LikelihoodRatioTest(NamedTuple):
    statistic: float
    """How far the extra columns lower the deviance"""
    degrees_of_freedom: int
    p_value: float
    """The chance of a fall this large, if the extra columns' true θ is 0"""


def likelihood_ratio_test(smaller: Fit, larger: Fit) -> LikelihoodRatioTest:
    """Compare two results of `fit` on the same rows. `larger` has more columns, and none fewer."""
    if not (isinstance(smaller, Fit) and isinstance(larger, Fit)):
        raise ValueError("Pass two results of fit, the one with fewer columns first.")
    few, many = smaller._exact_solution(), larger._exact_solution()
    if not (np.array_equal(few.rows.y, many.rows.y) and few.rows.counted_as(many.rows)):
        raise ValueError("The two fits must have the same rows, with the same labels and weights.")
    # The basis has no column that others add up to, so such columns are not counted.
    extra = many.basis.X.shape[1] - few.basis.X.shape[1]
    if extra < 1:
        raise ValueError("The second fit must have more independent columns than the first.")
    if not _adds_up_to(many.basis.X, few.basis.X):
        raise ValueError(
            "The fits are not nested: the larger must have every column of the smaller. "
            "Compare them by their deviance, or on held-out rows."
        )
    statistic = max(smaller.deviance - larger.deviance, 0.0)
    return LikelihoodRatioTest(statistic, extra, chi_squared_tail(statistic, extra))


def _adds_up_to(columns: Floats, targets: Floats) -> bool:
    """Is each target a mixture of the columns?"""
    columns = columns / np.linalg.norm(columns, axis=0)
    missed = targets - columns @ np.linalg.lstsq(columns, targets)[0]
    return bool((missed.std(axis=0) <= 1e-4 * targets.std(axis=0))[1:].all())


def chi_squared_tail(statistic: float, degrees_of_freedom: int) -> float:
    """P(χ² ≥ statistic). For whole degrees of freedom it is a finite sum, a term for every two."""
    half, odd = statistic / 2, degrees_of_freedom % 2
    if half == 0:
        return 1.0
    powers = [k + odd / 2 for k in range(degrees_of_freedom // 2)]
    terms = [exp(power * log(half) - half - lgamma(power + 1)) for power in powers]
    return min(1.0, sum(terms) + (erfc(sqrt(half)) if odd else 0))
