import numpy as np
from numpy import array

from ...model import cost, gradient
from ..exercise import Case, Exercise
from .common import PROBLEMS, numbers, problem

PENALIZED = [(*PROBLEMS[1], 0.5), (array([-1.5, 3.0]), *PROBLEMS[0][1:], 2.0)]
PENALIZES_THETA0 = "θ₀ is penalized too. Leave it out: it only sets the base rate."
NOT_OVER_M = "The penalty is not divided by m, the number of rows."


def penalized_problem(rng: np.random.Generator) -> Case:
    return (*problem(rng), numbers(rng, 0, 5))


EXERCISES = {
    "my_penalized_cost": Exercise(
        cost,
        PENALIZED,
        {
            PENALIZES_THETA0: lambda t, X, y, l2: cost(t, X, y) + l2 / 2 / len(y) * t @ t,
            NOT_OVER_M: lambda t, X, y, l2: cost(t, X, y, l2 * len(y)),
            "The 2 in λ / (2m) is missing.": lambda t, X, y, l2: cost(t, X, y, 2 * l2),
            "λ / 2 * m multiplies by m. Write λ / (2 * m).": (
                lambda t, X, y, l2: cost(t, X, y, l2 * len(y) ** 2)
            ),
            "This squares the sum. Sum the squares.": (
                lambda t, X, y, l2: cost(t, X, y) + l2 / 2 / len(y) * t[1:].sum() ** 2
            ),
            "This is only the penalty. Add the mean log loss.": (
                lambda t, X, y, l2: cost(t, X, y, l2) - cost(t, X, y)
            ),
            "m is the number of rows, len(y), and not the number of θs.": (
                lambda t, X, y, l2: cost(t, X, y, l2 * len(y) / len(t))
            ),
            "The weights are not squared.": (
                lambda t, X, y, l2: cost(t, X, y) + l2 / 2 / len(y) * t[1:].sum()
            ),
        },
        title="The penalized cost",
        random=penalized_problem,
    ),
    "my_penalized_gradient": Exercise(
        gradient,
        PENALIZED,
        {
            PENALIZES_THETA0: lambda t, X, y, l2: gradient(t, X, y) + l2 / len(y) * t,
            NOT_OVER_M: lambda t, X, y, l2: gradient(t, X, y, l2 * len(y)),
            "The 2 cancels when θⱼ² is differentiated.": (
                lambda t, X, y, l2: gradient(t, X, y, l2 / 2)
            ),
            "The penalty's slope is subtracted. Add it.": (
                lambda t, X, y, l2: 2 * gradient(t, X, y) - gradient(t, X, y, l2)
            ),
        },
        title="Its gradient",
        random=penalized_problem,
    ),
    "my_reported_percent": Exercise(
        17,
        mistakes={
            "This lets the test points choose λ, and then they are no longer a fair test.": 15,
            "The right λ, but the score that chose it flatters it. Report the untouched one.": 14,
            "The right λ, but this error is on the points that the model was fitted to.": 9,
            "The training error always favors the smallest λ. It cannot choose or report.": 2,
            "This is the right column, but λ = 0 wins only on the training points.": 24,
            "That is the right λ. Now give the error that you would report for it.": 1,
            "Right, but give it in percent, as the table does.": 0.17,
        },
        title="Which number?",
    ),
}
