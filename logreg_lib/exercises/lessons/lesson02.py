from typing import Any

import numpy as np
from numpy import array

from ...features import add_intercept
from ...model import log_odds, predict_proba, sigmoid
from ..exercise import Exercise
from .common import NO_X0, numbers, probabilities, problem, rows

X = add_intercept([1, 2, 2.25, 3])


def _judge_doctors(theta: Any) -> str:
    if np.shape(theta) != (2,):
        return "Give a list of two numbers: θ₀, and then θ₁."
    for radius, wanted in [(12, 0.5), (14, 0.9)]:
        h = sigmoid(theta[0] + theta[1] * radius)
        if abs(h - wanted) > 0.01:
            return f"At a radius of {radius} this gives {h:.1%}, and the doctor says {wanted:.0%}."
    return ""


EXERCISES = {
    "my_sigmoid": Exercise(
        sigmoid,
        [(2.0,), (0.0,), (-1.0,), (array([-3.0, 0.5]),), (array([-800.0, 800.0]),)],
        {
            "The sign is flipped: the exponent is −z.": lambda z: sigmoid(-z),
            "The denominator needs parentheses.": lambda z: 1 + np.exp(-z),
            "The denominator is 1 plus e⁻ᶻ, not minus.": lambda z: 1 / (1 - np.exp(-z)),
        },
        plot=("z", -6, 6),
        title="The sigmoid",
        random=lambda rng: numbers(rng, -8, 8, rows(rng)),
    ),
    "my_proba": Exercise(
        predict_proba,
        [
            (array([-4.0, 2.0]), X),
            (array([1.0, -1.0, 0.5]), add_intercept([[0.0, 0.0], [0.6, 0.6]])),
        ],
        {
            "This is the score z. Pass it through the sigmoid.": lambda t, X: X @ t,
            "This is P(y = 0). The hypothesis gives P(y = 1).": lambda t, X: sigmoid(-X @ t),
            NO_X0: lambda t, X: sigmoid(X[:, 1:] @ t[1:]),
            "* multiplies entry by entry. θᵀx also adds up: use @.": lambda t, X: sigmoid(X * t),
            "The sigmoid goes around the score, not the features.": lambda t, X: sigmoid(X) @ t,
        },
        title="The hypothesis",
        random=lambda rng: problem(rng)[:2],
    ),
    "my_after_one_more": Exercise(
        lambda p, theta1: sigmoid(log_odds(p) + theta1),
        [(0.2, 1.0), (0.5, 0.7), (0.9, -2.0)],
        {
            "θ₁ adds to the log-odds, not to the probability.": lambda p, t: p + t,
            "e^θ₁ multiplies the odds, not the probability.": lambda p, t: p * np.exp(t),
            "These are the new odds. Turn them back: odds / (1 + odds).": (
                lambda p, t: p / (1 - p) * np.exp(t)
            ),
            "The odds are multiplied by e^θ₁, not by θ₁.": lambda p, t: p * t / (1 - p + p * t),
            "These are the new log-odds. Apply the sigmoid.": lambda p, t: log_odds(p) + t,
            "p is not the score. Take its log-odds first.": lambda p, t: sigmoid(p + t),
        },
        plot=("p", 0.01, 0.99),
        title="One unit more",
        random=lambda rng: (probabilities(rng), numbers(rng, -3, 3)),
    ),
    "my_doctors_theta": Exercise(
        [-12 * np.log(3), np.log(3)],
        title="Design a curve",
        judge=_judge_doctors,
        mistakes={
            "That is a line through the two chances. It belongs on the log-odds.": [-1.9, 0.2],
            "The log-odds rise by log 9 over two units, not over one.": (
                [-12 * np.log(9), np.log(9)]
            ),
        },
        tolerance=0.05,
    ),
}
