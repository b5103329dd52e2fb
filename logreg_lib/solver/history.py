"""The record of a gradient descent: its input, each step, and whether it went wrong."""

import sys
import time
import warnings
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..inputs import checked
from ..inputs.arrays import MOST_NUMBERS, Floats, as_amount, as_count, as_design
from ..inputs.labeled import column_labels, labeled, row_labels
from .fitting import fit
from .results import FitWarning, theta_texts

QUIET_SECONDS = 2.0

Trouble = Literal["", "oscillating", "diverged"]


@dataclass(frozen=True, repr=False, eq=False)
class Descent:
    """Row 0 of the history is the start, and row t is the state after t steps."""

    thetas: Floats
    costs: Floats
    trouble: Trouble = ""

    @property
    def theta(self) -> Floats:
        return self.thetas[-1]

    @property
    def diverged(self) -> bool:
        return self.trouble == "diverged"

    def __repr__(self) -> str:
        theta = ", ".join(theta_texts(self.theta))
        return (
            f"{f'Descent {self.trouble}'.strip()}: {len(self.costs) - 1:,} steps took "
            f"the cost from {self.costs[0]:.4g} to {self.costs[-1]:.4g}, at θ = ({theta})"
        )


class History:
    def __init__(self, X: Floats, y: Floats, learning_rate: float, steps: int, l2: float) -> None:
        self._problem = np.asarray(X), y, as_amount(learning_rate, "learning_rate"), l2
        self._steps, self._columns, width = as_count(steps, "steps"), column_labels(X), X.shape[1]
        if steps * (width + 1) > MOST_NUMBERS:
            most = MOST_NUMBERS // (width + 1)
            raise ValueError(f"The history of {steps:,} steps is too large. Take {most:,} at most.")
        self._thetas, self._costs = np.empty((self._steps + 1, width)), np.empty(self._steps + 1)
        self._taken = -1
        self._due, self._has_spoken = time.monotonic() + QUIET_SECONDS, False

    def add(self, theta: Floats, cost: float) -> None:
        self._taken += 1
        self._thetas[self._taken], self._costs[self._taken] = theta, cost
        # Once the run proves long, say twice a second how far it is.
        if time.monotonic() >= self._due or (self._has_spoken and self.is_over):
            line = f"\rstep {self._taken:,} of {self._steps:,}"
            print(line, end="\n" if self.is_over else "", file=sys.stderr, flush=True)
            self._due, self._has_spoken = time.monotonic() + 0.5, True

    @property
    def is_over(self) -> bool:
        """Whether every step has been taken, or the cost has overflowed."""
        return self._taken == self._steps or not np.isfinite(self._costs[self._taken])

    def result(self, warn: bool) -> Descent:
        thetas, costs = self._thetas[: self._taken + 1], self._costs[: self._taken + 1]
        with np.errstate(over="ignore", invalid="ignore"):
            trouble = _trouble(costs, *self._problem)
        descent = Descent(labeled(thetas, None, self._columns), costs, trouble)
        if warn and trouble:
            advice = "Lower learning_rate, or standardize the features."
            warnings.warn(f"{descent}. {advice}", FitWarning, stacklevel=3)
        return descent


def begin(
    start: ArrayLike | None, X: ArrayLike, y: ArrayLike, learning_rate: float, steps: int, l2: float
) -> tuple[Floats, Floats, Floats, History]:
    """Check a descent's input. Return θ, X and y as plain arrays, and an empty history."""
    theta = np.zeros(as_design(X).shape[1]) if start is None else start
    theta, X, y, l2 = checked.problem(theta, X, y, l2)
    named = labeled(X, None, row_labels(start)) if column_labels(X) is None else X
    return theta, np.asarray(X), y, History(named, y, learning_rate, steps, l2)


def _trouble(costs: Floats, X: Floats, y: Floats, learning_rate: float, l2: float) -> Trouble:
    """Judge a run by its last quarter. A bad start can still settle, so it is not yet diverged."""
    if not np.isfinite(costs[-1]):
        return "diverged"
    late, rounding = costs[-max(3, len(costs) // 4) :], 1e-12 * costs[0]
    if late[1:].min(initial=costs[-1]) > costs[0] + rounding:
        return "oscillating" if _can_settle(X, y, learning_rate, l2) else "diverged"
    return "oscillating" if (np.diff(late) > rounding).any() else ""


def _can_settle(X: Floats, y: Floats, learning_rate: float, l2: float) -> bool:
    """Near the optimum, a step of over 2 / curvature lands farther from it than it began."""
    try:
        best = fit(X, y, l2, warn=False)
    except ValueError:  # There is one class only, or X is past fit's limit.
        return False
    if best.separation == "complete":
        return True  # The cost gets ever flatter, so any rate settles in the end.
    h = best.predict_proba(X)
    steepest = np.linalg.norm(X * np.sqrt(h * (1 - h))[:, None], ord=2) ** 2
    return bool(learning_rate * max(steepest, l2) / len(y) < 2)
