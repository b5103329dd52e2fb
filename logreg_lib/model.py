"""The course's formulas, from lessons 2 to 9.

X has a row for each example, and its column 0 is all ones. y holds their labels, 0 or 1.
The first line of each function only turns its input into arrays, or says what is wrong with it.
"""

import numpy as np
from numpy.typing import ArrayLike

from .inputs import checked
from .inputs.arrays import Floats, Ints


def sigmoid(z: ArrayLike) -> Floats:
    """g(z) = 1 / (1 + e⁻ᶻ), for a number or an array."""
    z = checked.scores(z)
    # For z < 0 this is eᶻ / (1 + eᶻ): no exponent is ever positive, so nothing overflows.
    return np.exp(np.minimum(z, 0)) / (1 + np.exp(-np.abs(z)))


def log_odds(p: ArrayLike) -> Floats:
    """log(p / (1 − p)), the inverse of the sigmoid. It is −∞ at 0, and ∞ at 1."""
    p = checked.probabilities(p)
    with np.errstate(divide="ignore"):
        return np.log(p / (1 - p))


def score(theta: ArrayLike, X: ArrayLike) -> Floats:
    """z = θᵀx for each row of X."""
    theta, X = checked.model(theta, X)
    return X @ theta


def predict_proba(theta: ArrayLike, X: ArrayLike) -> Floats:
    """The hypothesis h = g(θᵀx) for each row of X: the probability that y is 1."""
    return sigmoid(score(theta, X))


def predict(theta: ArrayLike, X: ArrayLike, threshold: float = 0.5) -> Ints:
    """1 where h ≥ threshold, and 0 elsewhere."""
    threshold = checked.threshold(threshold)
    if threshold == 0.5:  # Just below z = 0, h itself would round up to 0.5.
        return (score(theta, X) >= 0).astype(int)
    return (predict_proba(theta, X) >= threshold).astype(int)


def log_loss(z: ArrayLike, y: ArrayLike) -> Floats:
    """The loss of each score z: −log h where y = 1, and −log(1 − h) where y = 0."""
    z, y = checked.scores_and_labels(z, y)
    # −log h is log(1 + e⁻ᶻ), and −log(1 − h) is log(1 + eᶻ). logaddexp(0, t) is log(1 + eᵗ).
    return np.logaddexp(0, (1 - 2 * y) * z)


def cost(theta: ArrayLike, X: ArrayLike, y: ArrayLike, l2: float = 0) -> float:
    """J(θ): the mean log loss. `l2` is lesson 7's λ, a penalty on every θⱼ but θ₀."""
    theta, X, y, l2 = checked.problem(theta, X, y, l2)
    m = len(y)
    penalty = l2 / 2 * theta[1:] @ theta[1:]
    return float(log_loss(X @ theta, y).sum() + penalty) / m


def gradient(theta: ArrayLike, X: ArrayLike, y: ArrayLike, l2: float = 0) -> Floats:
    """The slope of J along each θⱼ: the mean of (h − y) xⱼ, and the slope of the penalty."""
    theta, X, y, l2 = checked.problem(theta, X, y, l2)
    m = len(y)
    h = sigmoid(X @ theta)
    penalty = l2 * theta
    penalty[0] = 0
    return ((h - y) @ X + penalty) / m


def softmax(z: ArrayLike) -> Floats:
    """Turn each row of k scores into k probabilities that add to 1."""
    z = checked.class_scores(z)
    powers = np.exp(z - z.max(axis=-1, keepdims=True))  # Less the largest, none overflows.
    return powers / powers.sum(axis=-1, keepdims=True)
