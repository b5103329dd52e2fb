"""Exercises of lesson 15. Most have been met before, one at a time."""

from dataclasses import replace

import numpy as np

from ...descent import gradient_descent
from ..exercise import Exercise
from . import lesson02, lesson03, lesson07
from .common import PROBLEMS, probabilities, problem


def path(X: np.ndarray, y: np.ndarray, rate: float, steps: int, l2: float) -> np.ndarray:
    return gradient_descent(X, y, rate, steps, l2, warn=False).thetas


EXERCISES = {
    "own_sigmoid": replace(lesson02.EXERCISES["my_sigmoid"], title="The sigmoid"),
    "own_hypothesis": replace(lesson02.EXERCISES["my_proba"], title="The hypothesis"),
    "own_cost": replace(lesson07.EXERCISES["my_penalized_cost"], title="The cost"),
    "own_gradient": replace(lesson07.EXERCISES["my_penalized_gradient"], title="The gradient"),
    "own_descend": Exercise(
        path,
        [(*PROBLEMS[0][1:], 0.5, 1, 0.0), (*PROBLEMS[0][1:], 0.5, 2, 2.0)],
        {
            "The path must begin with the start, θ = 0.": lambda *case: path(*case)[1:],
            "That is the last θ. Return the list of all of them.": lambda *case: path(*case)[-1],
            "l2 never reaches the gradient.": lambda X, y, rate, n, l2: path(X, y, rate, n, 0),
            "Every entry is one and the same array, since -= changes it in place.": (
                lambda *case: path(*case)[[-1] * (case[3] + 1)]
            ),
        },
        title="Descent",
        random=lambda rng: (*problem(rng)[1:], probabilities(rng), 3, probabilities(rng)),
    ),
    "own_predict": replace(lesson03.EXERCISES["my_predict"], title="The decision"),
}
