import numpy as np
from numpy import array

from ...model import cost, log_loss, sigmoid
from ..exercise import Exercise
from ..slips import OVERFLOW
from .common import NO_X0, PROBLEMS, SUM, labels, numbers, probabilities, problem

X, Y = PROBLEMS[0][1:]
FAR_OUT = [(-800.0, 1), (800.0, 0), (800.0, 1), (-800.0, 0)]


def textbook_loss(z: np.ndarray, y: np.ndarray) -> np.ndarray:
    return -y * np.log(sigmoid(z)) - (1 - y) * np.log(1 - sigmoid(z))


EXERCISES = {
    "my_loss": Exercise(
        log_loss,
        [(2.0, 1), (2.0, 0), (-1.0, 1), (array([-2.0, 3.0]), Y[:2]), (40.0, 0), *FAR_OUT],
        {
            "The sign is flipped: a loss is never negative.": lambda z, y: -log_loss(z, y),
            "The labels have changed places: y = 1 wants a high z.": lambda z, y: log_loss(-z, y),
            "Only y = 1 is handled. For y = 0 the sign of z flips.": lambda z, y: log_loss(z, 1),
            "z is a score, but is used as if it were the probability h.": (
                lambda z, y: -y * np.log(z) - (1 - y) * np.log(1 - z)
            ),
            f"{OVERFLOW} Here, work from z and never form h.": textbook_loss,
        },
        plot=("z, for y = 1", -6, 6),
        title="A safe loss",
        random=lambda rng: (numbers(rng, -8, 8, 5), labels(rng, 5)),
    ),
    "my_cost": Exercise(
        cost,
        [*PROBLEMS, (array([0.0, -400.0]), X, Y), (array([0.0, 400.0]), X, Y)],
        {
            SUM: lambda t, X, y: cost(t, X, y) * len(y),
            "The sign is flipped: a cost is never negative.": lambda t, X, y: -cost(t, X, y),
            "The loss takes the score z, but was given h.": (
                lambda t, X, y: log_loss(sigmoid(X @ t), y).mean()
            ),
            "This is the squared error.": lambda t, X, y: np.mean((sigmoid(X @ t) - y) ** 2),
            "The ½ belongs to squared error, not to log loss.": lambda t, X, y: cost(t, X, y) / 2,
            "These are the rows' losses. Return their mean.": lambda t, X, y: log_loss(X @ t, y),
            NO_X0: lambda t, X, y: log_loss(X[:, 1:] @ t[1:], y).mean(),
            f"{OVERFLOW} Here, work from z and never form h.": (
                lambda t, X, y: textbook_loss(X @ t, y).mean()
            ),
        },
        title="A safe cost",
        random=problem,
    ),
    "my_likelihood": Exercise(
        lambda h, y: np.where(y, h, 1 - h).prod(),
        [(array([0.2, 0.6, 0.9]), Y), (array([0.5, 0.25]), array([1, 0]))],
        {
            "Where y = 0, the chance of what happened is 1 − h.": lambda h, y: h.prod(),
            "Independent chances multiply; they do not add.": (
                lambda h, y: np.where(y, h, 1 - h).sum()
            ),
            "This takes the likelier outcome. Take the one that happened, which y tells you.": (
                lambda h, y: np.maximum(h, 1 - h).prod()
            ),
            "h and 1 − h have changed places.": lambda h, y: np.where(y, 1 - h, h).prod(),
            "These are the factors. Multiply them, with np.prod.": (
                lambda h, y: np.where(y, h, 1 - h)
            ),
            "The exponent 1 − y needs parentheses.": lambda h, y: np.prod(h**y * (1 - h) - y),
            "This is the log of the likelihood.": lambda h, y: np.log(np.where(y, h, 1 - h)).sum(),
        },
        title="The likelihood in one formula",
        random=lambda rng: (probabilities(rng, 4), labels(rng, 4)),
    ),
    "my_best_h": Exercise(
        0.3,
        mistakes={
            "At h = 0 each of the three malignant tumors has an infinite loss.": 0,
            "0.5 ignores the one thing that the model knows: most of the tumors are benign.": 0.5,
            "h is the probability of malignant, not of benign.": 0.7,
            "These are the odds. Turn them into a probability.": 3 / 7,
            "Give h as a number from 0 to 1, and not in percent.": 30,
            "This is the lowest cost. Give the h at which it is reached.": 0.611,
        },
        title="A model with no features",
        tolerance=0.005,
    ),
}
