import numpy as np

from ...descent import gradient_descent
from ...model import gradient
from ..exercise import Exercise
from .common import PROBLEMS, SUM, probabilities, problem

X, Y = PROBLEMS[0][1:]


def descend(X: np.ndarray, y: np.ndarray, learning_rate: float, steps: int) -> np.ndarray:
    return gradient_descent(X, y, learning_rate, steps, warn=False).theta


def climb(X: np.ndarray, y: np.ndarray, learning_rate: float, steps: int) -> np.ndarray:
    theta = np.zeros(X.shape[1])
    for _ in range(steps):
        theta += learning_rate * gradient(theta, X, y)
    return theta


EXERCISES = {
    "my_gradient": Exercise(
        gradient,
        PROBLEMS,
        {
            SUM: lambda t, X, y: gradient(t, X, y) * len(y),
            "The sign is flipped: the error is h − y.": lambda t, X, y: -gradient(t, X, y),
            "The sigmoid is missing, which makes this the gradient of linear regression.": (
                lambda t, X, y: X.T @ (X @ t - y) / len(y)
            ),
            "This uses 0/1 predictions. The error is h − y, with the probability h.": (
                lambda t, X, y: X.T @ ((X @ t >= 0) - y) / len(y)
            ),
            "Both faults are still there: look at h, and at what the sum is divided by.": (
                lambda t, X, y: X.T @ ((X @ t >= 0) - y) / len(t)
            ),
            "x₀ = 1 is forgotten: θ₀ needs a slope too.": lambda t, X, y: gradient(t, X, y)[1:],
            "m is the number of rows, not of columns.": (
                lambda t, X, y: gradient(t, X, y) * len(y) / len(t)
            ),
            "Each error must be multiplied by its row's features.": (
                lambda t, X, y: gradient(t, X, y)[0]
            ),
        },
        title="Mend a gradient",
        random=problem,
    ),
    "my_descent": Exercise(
        descend,
        [(X, Y, 0.5, 1), (X, Y, 0.5, 2), (*PROBLEMS[1][1:], 0.1, 20)],
        {
            "This climbs. The gradient points uphill, so subtract it.": climb,
            "The learning rate is not used.": lambda X, y, rate, steps: descend(X, y, 1, steps),
            "It takes one step only. Is the `return` inside the loop?": (
                lambda X, y, rate, steps: descend(X, y, rate, 1)
            ),
            "The gradient is computed once. Compute it again at each new θ.": (
                lambda X, y, rate, steps: steps * descend(X, y, rate, 1)
            ),
            "It takes one step too many.": lambda X, y, rate, steps: descend(X, y, rate, steps + 1),
            "It takes one step too few.": lambda X, y, rate, steps: descend(X, y, rate, steps - 1),
            "The gradient is a sum over the rows. Take the mean.": (
                lambda X, y, rate, steps: descend(X, y, rate * len(y), steps)
            ),
        },
        title="Mend a loop",
        random=lambda rng: (*problem(rng)[1:], probabilities(rng), int(rng.integers(1, 6))),
    ),
    "my_first_step": Exercise(
        [0, 1],
        mistakes={
            "This climbs. The gradient points uphill, so subtract it.": [0, -1],
            "This is the gradient. The step is minus the rate times it.": [0, -0.5],
            "The rate of 2 is not used.": [0, 0.5],
            SUM: [0, 2],
            "At θ = 0 the score is 0, but h is g(0) = 0.5.": [1, 3],
        },
        title="One step by hand",
    ),
    "my_remedy": Exercise(
        "b",
        mistakes={
            "Any rate small enough for the steepest direction will crawl in the others.": "a",
            "The log loss is convex, so there is no second valley to be stuck in.": "c",
            "The cost is a mean, so more rows like these give a valley of the same shape.": "d",
        },
        title="Read a run",
    ),
}
