"""The hypothesis h = g(θᵀx), its decisions and its cost."""

import numpy as np
from numpy.typing import ArrayLike

from .alignment import check_same_rows, columns_for, in_column_order
from .inputs import Floats, Ints, as_amount, as_design, as_floats, as_labels, as_theta
from .labeled import column_labels, labeled, labels_of, row_labels, shared_labels


def sigmoid(z: ArrayLike) -> Floats:
    """g(z) = 1 / (1 + e⁻ᶻ), for a number or an array."""
    labels, z = labels_of(z), as_floats(z, "z")
    # For z < 0 this is eᶻ / (1 + eᶻ): no exponent is ever positive, so nothing overflows.
    return labeled(np.exp(np.minimum(z, 0)) / (1 + np.exp(-np.abs(z))), *labels)


def log_odds(p: ArrayLike) -> Floats:
    """log(p / (1 − p)), the inverse of the sigmoid. It is ∓∞ at 0 and 1."""
    labels, p = labels_of(p), as_floats(p, "p")
    if not ((p >= 0) & (p <= 1)).all():
        raise ValueError("A probability must lie between 0 and 1. For 70%, pass 0.7.")
    with np.errstate(divide="ignore"):
        return labeled(np.log(p / (1 - p)), *labels)


def score(theta: ArrayLike, X: ArrayLike) -> Floats:
    """z = θᵀx for each row of X."""
    design = as_design(X, columns_for(theta, X))
    return labeled(design @ as_theta(theta, design), row_labels(X))


def predict_proba(theta: ArrayLike, X: ArrayLike) -> Floats:
    """h = P(y = 1 | x; θ) for each row of X."""
    return sigmoid(score(theta, X))


def predict(theta: ArrayLike, X: ArrayLike, threshold: float = 0.5) -> Ints:
    """1 where h ≥ threshold, and 0 elsewhere."""
    z = score(theta, X)
    if as_amount(threshold, "threshold", most=1) == 0.5:
        return (z >= 0).astype(int)  # Just below z = 0, h itself rounds up to 0.5.
    return (sigmoid(z) >= threshold).astype(int)


def log_loss(z: ArrayLike, y: ArrayLike) -> Floats:
    """The loss of each score z: −log h where y = 1, and −log(1 − h) where y = 0."""
    check_same_rows(z=z, y=y)
    labels = shared_labels(z, y) if np.shape(z) == np.shape(y) else labels_of(z)
    z, shape = as_floats(z, "z"), np.shape(y)
    y = as_labels(np.ravel(y), np.size(y)).reshape(shape)
    if z.squeeze().shape == y.squeeze().shape:
        y = y.reshape(z.shape)  # Or a column and a row would broadcast into an m × m table.
    elif not (_repeats_along(y, z) or _repeats_along(z, y)):
        raise ValueError(
            f"z has shape {z.shape}, but y has shape {y.shape}. Give a label per score."
        )
    return labeled(_losses(z, y), *labels)


def _repeats_along(part: Floats, whole: Floats) -> bool:
    sizes = zip(part.shape[::-1], whole.shape[::-1])
    return part.ndim <= whole.ndim and all(own in (1, full) for own, full in sizes)


def _losses(z: Floats, y: Floats) -> Floats:
    return np.logaddexp(0, (1 - 2 * y) * z)


def cost(theta: ArrayLike, X: ArrayLike, y: ArrayLike, l2: float = 0) -> float:
    """The mean log loss, plus l2 / (2m) times the squares of θ₁ … θₙ."""
    return cost_of_arrays(*_checked(theta, X, y, l2))


def gradient(theta: ArrayLike, X: ArrayLike, y: ArrayLike, l2: float = 0) -> Floats:
    """The slope of the cost along each θⱼ."""
    X = in_column_order(X, columns_for(theta, X))
    return labeled(gradient_of_arrays(*_checked(theta, X, y, l2)), column_labels(X))


def cost_of_arrays(theta: Floats, X: Floats, y: Floats, l2: float) -> float:
    return float(_losses(X @ theta, y).sum() + l2 / 2 * theta[1:] @ theta[1:]) / len(y)


def gradient_of_arrays(theta: Floats, X: Floats, y: Floats, l2: float) -> Floats:
    slope = X.T @ (sigmoid(X @ theta) - y)
    slope[1:] += l2 * theta[1:]
    return slope / len(y)


def _checked(
    theta: ArrayLike, X: ArrayLike, y: ArrayLike, l2: float
) -> tuple[Floats, Floats, Floats, float]:
    check_same_rows(X=X, y=y)
    X = as_design(X, columns_for(theta, X))
    return as_theta(theta, X), X, as_labels(y, len(X)), as_amount(l2, "l2")


def softmax(z: ArrayLike) -> Floats:
    """Turn each row of k scores into k probabilities that add to 1."""
    labels, z = labels_of(z), as_floats(z, "z")
    if z.ndim == 0 or z.shape[-1] < 2:
        raise ValueError(
            f"z needs a score for each class along its rows, but its shape is {z.shape}. "
            "For one example, pass a flat list. For one score per example, use sigmoid."
        )
    powers = np.exp(z - z.max(axis=-1, keepdims=True))
    return labeled(powers / powers.sum(axis=-1, keepdims=True), *labels)
