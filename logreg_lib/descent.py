"""Gradient descent, as lesson 6 teaches it. `fit`, in solver/, is a quicker way to the same θ."""

import numpy as np
from numpy.typing import ArrayLike

from .inputs import checked
from .model import cost, gradient
from .solver.history import Descent, begin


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
    theta, X, y, history = begin(start, X, y, learning_rate, steps, l2)
    # Too high a learning rate makes θ overflow. The history notices, and says so.
    with checked.already(), np.errstate(over="ignore", invalid="ignore"):
        history.add(theta, cost(theta, X, y, l2))
        while not history.is_over:
            theta = theta - learning_rate * gradient(theta, X, y, l2)
            history.add(theta, cost(theta, X, y, l2))
    return history.result(warn)
