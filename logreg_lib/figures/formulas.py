"""Run a lesson's formula, and find out what it does.

A learner may have edited it, so whatever a picture says of it is read off its values.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..features import polynomial_features, polynomial_names
from ..geometry import Boundary, describe_boundary, equation
from ..inputs.arrays import Floats, as_floats

HIGHEST_DEGREE = 4  # of the polynomials that are recognized

Formula = Callable[..., Any]


def call(formula: Formula, *arguments: Any) -> Any:
    if (result := formula(*arguments)) is None:
        name = getattr(formula, "__name__", "the formula")
        raise ValueError(f"`{name}` returns nothing. It must end with `return`.")
    return result


def values_of(formula: Formula, *arguments: Any, count: int) -> Floats:
    """The formula's `count` values. Where it has none, as in log(−1), they are NaN."""
    with np.errstate(all="ignore"):
        result = call(formula, *(np.copy(a) if isinstance(a, np.ndarray) else a for a in arguments))
    if np.shape(result) not in ((), (count,)):
        found = f"an array of shape {np.shape(result)}"
        raise ValueError(f"The formula must return one number per input, but it returns {found}.")
    return np.broadcast_to(as_floats(result, "The formula's result"), count)


def values_at(formula: Formula, theta: Floats, points: Floats) -> Floats:
    """formula(θ, x) for one feature, or formula(θ, x₁, x₂) for rows of two."""
    return values_of(formula, theta, *np.reshape(points, (len(points), -1)).T, count=len(points))


def settled(values: ArrayLike) -> Floats:
    """Without the rounding noise that would break a tie, as in −0.4 + 0.18 · 5 < 0.5."""
    return np.round(np.asarray(values, dtype=float), 10)


def defined(values: Floats) -> Floats:
    """Values that a readout is going to count or quote, with ties settled."""
    if not np.isfinite(values).all():
        raise ValueError(
            "The formula gives no finite number for some of these inputs. Does it divide by 0, "
            "or take the log or the root of a negative number?"
        )
    return settled(values)


def crossings(x: Floats, values: Floats, level: float) -> Floats:
    """The places where a curve passes from below `level` to at or above it, or back."""
    above = settled(values - level)
    before, after = above[:-1], above[1:]
    steps = np.flatnonzero(((before >= 0) != (after >= 0)) & np.isfinite(before + after))
    share = before[steps] / (before[steps] - after[steps])
    return x[steps] + share * (x[steps + 1] - x[steps])


class PolynomialReader:
    """Recognizes a formula as a polynomial in the features, if it is one at all of `points`."""

    def __init__(self, points: Floats, symbols: Sequence[str]) -> None:
        self._points, self._symbols = points, list(symbols)
        self._names = polynomial_names(symbols, HIGHEST_DEGREE)
        self._terms = polynomial_features(points, HIGHEST_DEGREE)
        # Coefficients are solved for near the origin, where no power dwarfs the others.
        self._probes = np.random.default_rng(0).uniform(-2, 2, (60, len(symbols)))
        self._solver = np.linalg.pinv(polynomial_features(self._probes, HIGHEST_DEGREE))

    def read(self, formula: Formula, theta: Floats) -> dict[str, float] | None:
        """Each term that the formula has at this θ, with its weight."""
        probed, values = (values_at(formula, theta, at) for at in (self._probes, self._points))
        if not (np.isfinite(probed).all() and np.isfinite(values).all()):
            return None
        weights = self._solver @ probed
        weights = np.round(weights, 11 - math.floor(math.log10(np.abs(weights).max() or 1)))
        if np.abs(self._terms @ weights - values).max() > 1e-6 * np.abs(values).max():
            return None
        return {name: weight for name, weight in zip(self._names, weights) if weight}

    def terms(self, formula: Formula, count: int) -> list[str]:
        """What each θ multiplies, such as "x₁²". It is "?" where that is no single term."""
        readings = [self.read(formula, unit) for unit in np.eye(count)]
        linear = weighted_terms(formula, count, self._points) is not None
        return [polynomial_text(r) if linear and r and len(r) == 1 else "?" for r in readings]

    def shape(self, polynomial: dict[str, float] | None) -> Boundary | None:
        """The boundary in words, if the polynomial is one of two features that has a name."""
        named = polynomial_names(self._symbols, 2, cross_terms=False)
        if polynomial is None or not set(polynomial) <= set(named):
            return None
        return describe_boundary([polynomial.get(name, 0) for name in named])


def polynomial_text(polynomial: dict[str, float]) -> str:
    return equation(list(polynomial.values()), list(polynomial)) if polynomial else "0"


def weighted_terms(formula: Formula, count: int, points: Floats) -> Floats | None:
    """The X for which the formula is X @ θ, or None if it is not linear in θ."""
    X = np.column_stack([values_at(formula, unit, points) for unit in np.eye(count)])
    thetas = np.random.default_rng(0).uniform(0.5, 2, count) * [[1], [-1]]
    linear = np.isfinite(X).all() and all(
        np.allclose(X @ theta, values_at(formula, theta, points)) for theta in thetas
    )
    return X if linear else None
