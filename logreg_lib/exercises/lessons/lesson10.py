import numpy as np
from numpy import array

from ..answers import agree
from ..exercise import Exercise
from ..slips import BY_HAND, slip_of_form
from .common import numbers, rows


def judge_scaling(scaled: np.ndarray, train: np.ndarray, test: np.ndarray) -> str:
    """Either kind of standard deviation will do, since neither lets the held-out rows leak."""
    rights = [(test - train.mean()) / train.std(ddof=ddof) for ddof in (0, 1)]
    if any(agree(scaled, right) for right in rights):
        return ""
    return slip_of_form(scaled, rights[0]) or BY_HAND


EXERCISES = {
    "my_odds_ratio": Exercise(
        lambda theta_j, change: np.exp(theta_j * change),
        [(0.05, 10.0), (-0.7, 2.0)],
        {
            "Each unit multiplies the odds again, so the change belongs in the exponent.": (
                lambda t, c: c * np.exp(t)
            ),
            "This is the change in the log-odds. Take its exponential.": lambda t, c: t * c,
            "This is the ratio for one unit.": lambda t, c: np.exp(t),
        },
        title="An odds ratio in useful units",
        random=lambda rng: (numbers(rng, -1, 1), numbers(rng, -5, 5)),
    ),
    "my_scaled_test": Exercise(
        lambda train, test: (test - train.mean()) / train.std(),
        [(array([1.0, 5.0]), array([4.0, 7.0, 13.0]))],
        {
            "This uses the held-out rows' own mean and spread.": lambda a, b: (
                (b - b.mean()) / b.std()
            ),
            "The held-out rows leak into the mean and spread.": (
                lambda a, b: (b - np.r_[a, b].mean()) / np.r_[a, b].std()
            ),
            "The subtraction needs parentheses.": lambda a, b: b - a.mean() / a.std(),
            "Divide by the standard deviation, not the variance.": (
                lambda a, b: (b - a.mean()) / a.var()
            ),
        },
        title="Scale without peeking",
        random=lambda rng: (rng.normal(5, 3, rows(rng)).round(1), numbers(rng, -5, 15, rows(rng))),
        judge=judge_scaling,
    ),
    "my_suspect": Exercise(
        "c",
        mistakes={
            "That odds ratio is for one day. Age is a fair feature, and is known on arrival.": "a",
            "A large odds ratio is no fault, and the ambulance is known on arrival.": "b",
            "An interval that includes 1 marks a weak feature. It cannot inflate a score.": "d",
        },
        title="Too good to be true",
    ),
    "my_birds": Exercise(
        83 * 7**2,
        mistakes={
            "Seven times the birds narrow the interval only √7 times.": 83 * 7,
        },
        title="How many birds?",
        tolerance=250,
    ),
}
