import numpy as np
from numpy import array
from numpy.typing import ArrayLike

from ...model import sigmoid, softmax
from ..exercise import Case, Exercise
from .common import numbers, problem, rows

SCORES = array([[1.0, 3.0, 2.0], [-1.0, -4.0, -2.0]])


def classes_problem(rng: np.random.Generator) -> Case:
    X = problem(rng)[1]
    return rng.normal(size=(X.shape[1], rng.integers(3, 6))).round(3), X


def fault_of_bands(theta: ArrayLike) -> str:
    if np.shape(theta) != (2, 3):
        return "Give two rows of three numbers: the intercepts, and then the slopes."
    intercepts, slopes = np.asarray(theta, dtype=float)
    # Each class wins on one stretch of x, so a place on either side of each border settles it.
    for x, wanted in [(0, 0), (3.5, 1), (7, 2), (1.99, 0), (2.01, 1), (4.99, 1), (5.01, 2)]:
        scores = intercepts + slopes * x
        if not (scores[wanted] > np.delete(scores, wanted)).all():
            listed = ", ".join(f"{score:.4g}" for score in scores)
            return f"At x = {x} the scores are {listed}, but class {wanted} must have the highest."
    return ""


EXERCISES = {
    "my_softmax": Exercise(
        softmax,
        [*SCORES, *array([[1000.0, 999, 0], [0, 3000, 1], [-1000, -1001, -1002]])],
        {
            "The exponential is missing, so scores below 0 go wrong.": lambda z: z / z.sum(),
            "These are separate sigmoids, which need not add to 1.": sigmoid,
            "Softmax divides e^z by its sum, not g(z).": lambda z: sigmoid(z) / sigmoid(z).sum(),
            "The sign is flipped: the highest score must win.": lambda z: softmax(-z),
        },
        title="A safe softmax",
        random=lambda rng: numbers(rng, -5, 5, rows(rng)),
    ),
    "my_classes": Exercise(
        lambda theta, X: (X @ theta).argmax(axis=1),
        [(SCORES, array([[1.0, 0.0], [1.0, 2.0], [1.0, 0.75], [1.0, -1.0]]))],
        {
            "This picks a row for each class. Use axis=1.": lambda t, X: (X @ t).argmax(axis=0),
            "This is the top score, not its class. Use argmax.": lambda t, X: (X @ t).max(axis=1),
            "This picks the lowest score.": lambda t, X: (X @ t).argmin(axis=1),
            "Without axis=1, argmax looks at the whole table.": lambda t, X: (X @ t).argmax(),
        },
        title="Pick the class",
        random=classes_problem,
    ),
    "my_three_bands": Exercise(
        [[0, -2, -7], [0, 1, 2]], title="Small, medium, large", judge=fault_of_bands
    ),
}
