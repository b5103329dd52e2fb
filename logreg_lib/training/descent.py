"""Gradient descent, as lesson 6 teaches it."""

import sys
import time
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..alignment import check_same_rows, columns_for, in_column_order
from ..inputs import MOST_NUMBERS, Floats, as_amount, as_count, as_design, as_labels, as_theta
from ..labeled import column_labels, labeled, row_labels
from ..model import cost_of_arrays, gradient_of_arrays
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


def gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    learning_rate: float,
    steps: int,
    l2: float = 0,
    *,
    start: ArrayLike | None = None,
    warn: bool = True,
) -> Descent:
    """Take `steps` steps downhill from θ = 0, or from `start`, and keep the history."""
    check_same_rows(X=X, y=y)
    X = in_column_order(X, columns_for(start, X))
    columns, X = row_labels(start) if column_labels(X) is None else column_labels(X), as_design(X)
    theta = np.zeros(X.shape[1]) if start is None else as_theta(start, X)
    y, l2 = as_labels(y, len(X)), as_amount(l2, "l2")
    learning_rate, steps = as_amount(learning_rate, "learning_rate"), as_count(steps, "steps")
    if steps * (len(theta) + 1) > MOST_NUMBERS:
        most = MOST_NUMBERS // (len(theta) + 1)
        raise ValueError(f"The history of {steps:,} steps is too large. Take {most:,} at most.")

    thetas, costs = np.empty((steps + 1, len(theta))), np.empty(steps + 1)
    with np.errstate(over="ignore", invalid="ignore"):
        for step in _with_progress(steps):
            thetas[step], costs[step] = theta, cost_of_arrays(theta, X, y, l2)
            if step == steps or not np.isfinite(costs[step]):
                break
            theta = theta - learning_rate * gradient_of_arrays(theta, X, y, l2)
        thetas, costs = thetas[: step + 1], costs[: step + 1]
        descent = Descent(
            labeled(thetas, None, columns), costs, _trouble(costs, X, y, learning_rate, l2)
        )
    if warn and descent.trouble:
        advice = "Lower learning_rate, or standardize the features."
        warnings.warn(f"{descent}. {advice}", FitWarning, stacklevel=2)
    return descent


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


def _with_progress(steps: int) -> Iterator[int]:
    """Count from 0 to `steps`. Once the run proves long, say twice a second how far it is."""
    due, shown = time.monotonic() + QUIET_SECONDS, False
    for step in range(steps + 1):
        if time.monotonic() >= due or (shown and step == steps):
            end = "\n" if step == steps else ""
            print(f"\rstep {step:,} of {steps:,}", end=end, file=sys.stderr, flush=True)
            due, shown = time.monotonic() + 0.5, True
        yield step
