"""Messages and cases that several lessons use."""

from typing import Any

import numpy as np
from numpy import array
from numpy.random import Generator

from ...features import add_intercept
from ...inputs.arrays import Floats, Ints

TIE = "A tie must predict 1: use >=, not >."
NO_X0 = "x₀ = 1 is forgotten: θ₀ never enters the score."
SIGN = "The sign is flipped."
SUM = "This is the sum over the rows. Take the mean: divide by m."

PROBLEMS = [
    (array([-1.5, 1.0]), add_intercept([1, 2, 4]), array([0, 1, 1])),
    (array([0.5, -1.0, 2.0]), add_intercept([[1, 0], [2, 3]]), array([0, 1])),
]


def numbers(rng: Generator, low: float, high: float, size: Any = None) -> Any:
    """Odd multiples of ⅛. They are never 0, and their sums and products are exact, so that
    rounding cannot move a right formula across a tie."""
    values = (np.floor(4 * rng.uniform(low, high, size)) + 0.5) / 4
    return float(values) if size is None else values


def probabilities(rng: Generator, size: Any = None) -> Any:
    values = np.round(rng.uniform(0.02, 0.98, size), 5)  # so that an answer that rounds shows
    return float(values) if size is None else values


def rows(rng: Generator) -> int:
    """A number of rows that `check` can show in full."""
    return int(rng.integers(3, 9))


def labels(rng: Generator, count: int) -> Ints:
    """0s and 1s, with at least one of each."""
    return rng.permutation([0, 1, *rng.integers(0, 2, count - 2)])


def problem(rng: Generator) -> tuple[Floats, Floats, Ints]:
    """θ, X and y, with 1 to 3 features."""
    m, n = rows(rng), int(rng.integers(1, 4))
    return numbers(rng, -2, 2, n + 1), add_intercept(numbers(rng, -2, 2, (m, n))), labels(rng, m)
