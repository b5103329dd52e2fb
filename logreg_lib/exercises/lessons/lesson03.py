from typing import Any

import numpy as np
from numpy import array

from ...features import add_intercept
from ...model import log_odds, predict, sigmoid
from ..exercise import Exercise
from ..slips import FLIPPED
from .common import NO_X0, SIGN, TIE, numbers, probabilities, problem

X = add_intercept([1, 2, 2.25, 3])


def _judge_line(theta: Any) -> str:
    if np.shape(theta) != (3,):
        return "Give a list of three numbers: θ₀, θ₁ and θ₂."
    if not np.any(theta):
        return "With θ all zeros the score is 0 everywhere, so there is no boundary."
    for x1, x2 in [(2, 0), (0, 1)]:
        z = theta[0] + theta[1] * x1 + theta[2] * x2
        if abs(z) > 1e-3 * np.abs(theta).max():
            return f"At ({x1}, {x2}) the score is {z:g}. On the boundary it is 0."
    if theta[0] < 0:
        return "The boundary is right, but the origin is predicted 0. How do you swap the sides?"
    return ""


EXERCISES = {
    "my_predict": Exercise(
        predict,
        [(array([-4.0, 2.0]), X, threshold) for threshold in (0.5, 0.7, 0.1, 0.9)],
        {
            TIE: lambda t, X, cut: sigmoid(X @ t) > cut,
            "The threshold is applied to z. It belongs on h = g(z).": lambda t, X, cut: (
                X @ t >= cut
            ),
            "The threshold is ignored: this always cuts h at 0.5.": lambda t, X, cut: X @ t >= 0,
            "This is h. Compare it with the threshold.": lambda t, X, cut: sigmoid(X @ t),
            FLIPPED: lambda t, X, cut: sigmoid(X @ t) < cut,
            NO_X0: lambda t, X, cut: sigmoid(X[:, 1:] @ t[1:]) >= cut,
        },
        title="Predict",
        random=lambda rng: (*problem(rng)[:2], probabilities(rng)),
    ),
    "my_boundary": Exercise(
        lambda x1, theta: -(theta[0] + theta[1] * x1) / theta[2],
        [(1.0, array([-3.0, 1.0, 4.0])), (array([-1.0, 2.0]), array([1.0, 2.0, -0.5]))],
        {
            SIGN: lambda x, t: (t[0] + t[1] * x) / t[2],
            "That is where z = 0.5. The boundary is h = 0.5, which is z = 0.": (
                lambda x, t: (0.5 - t[0] - t[1] * x) / t[2]
            ),
            NO_X0: lambda x, t: -t[1] * x / t[2],
            "θ₀ must be divided by θ₂ too: add parentheses.": lambda x, t: -t[0] - t[1] * x / t[2],
            "The last step is missing: divide by θ₂.": lambda x, t: -(t[0] + t[1] * x),
            "θ₁ and θ₂ have changed places.": lambda x, t: -(t[0] + t[2] * x) / t[1],
        },
        plot=("x₁", -4, 4),
        title="Draw the boundary yourself",
        random=lambda rng: (numbers(rng, -4, 4), numbers(rng, -3, 3, 3)),
    ),
    "my_score_cut": Exercise(
        lambda threshold: log_odds(threshold),
        [(0.9,), (0.5,), (0.2,)],
        {
            "That applies g. Here you need to undo it.": sigmoid,
            "Those are the odds. The score is their log.": lambda p: p / (1 - p),
            "1 − threshold needs parentheses.": lambda p: np.log(p / 1 - p),
            "The odds are upside down.": lambda p: -log_odds(p),
            "Use the natural log, np.log.": lambda p: np.log10(p / (1 - p)),
        },
        plot=("threshold", 0.02, 0.98),
        title="Skip the sigmoid",
        random=probabilities,
    ),
    "my_line_theta": Exercise([2, -1, -2], title="Design a boundary", judge=_judge_line),
    "my_strict_choice": Exercise(
        "b",
        mistakes={
            "That holds at a threshold of 0.5, where z is compared with 0. Here it is not.": "a",
            "A score that was high enough is positive, and ten times it is higher still.": "c",
        },
        title="A stricter hospital",
    ),
}
