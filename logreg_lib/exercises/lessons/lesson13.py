import numpy as np
from numpy import array
from numpy.typing import ArrayLike

from ..exercise import Exercise

# Each place, with its [1, a₁, a₂] and the label that it should get.
PLACES = {
    "Left of the stripe": ([1, 0, 0], 0),
    "In the stripe": ([1, 1, 0], 1),
    "Right of the stripe": ([1, 1, 1], 0),
}


def judge_stripe(theta: ArrayLike) -> str:
    for place, (a, label) in PLACES.items():
        z = round(float(np.dot(a, theta)), 10)
        if (z >= 0) != label:
            return (
                f"{place}, a₁ = {a[1]} and a₂ = {a[2]}. So z = {z:g}, which predicts {1 - label}."
            )
    return ""


def random_network(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    inputs, units = rng.integers(2, 5, 2)
    return rng.uniform(-3, 3, (inputs, units)).round(1), rng.uniform(-3, 3, units + 1).round(1)


EXERCISES = {
    "my_weight_count": Exercise(
        lambda features, units: units * (features + 1) + units + 1,
        [(2, 3), (2, 8), (30, 1), (784, 100)],
        {
            "Each hidden unit has an intercept too.": lambda n, k: n * k + k + 1,
            "The last unit has an intercept too.": lambda n, k: (n + 1) * k + k,
            "Did you count the last unit's θ, and an intercept for every unit?": lambda n, k: (
                (n + 1) * k
            ),
            "The last unit's inputs are the hidden units, not the features.": (
                lambda n, k: (n + 1) * (k + 1)
            ),
        },
        title="Count the weights",
        random=lambda rng: tuple(rng.integers(1, 50, 2).tolist()),
    ),
    "my_stripe": Exercise([-0.5, 1, -1], title="Design a stripe", judge=judge_stripe),
    "my_collapsed": Exercise(
        lambda W, theta: W @ theta[1:] + theta[0] * (np.arange(len(W)) == 0),
        [(array([[1.0, 0.0], [2.0, -1.0], [0.0, 3.0]]), array([5.0, 1.0, 2.0]))],
        {
            "θ₀ is forgotten. It joins the weight of x₀ = 1.": lambda W, t: W @ t[1:],
            "θ₀ is added to every weight. It belongs only with x₀ = 1.": (
                lambda W, t: W @ t[1:] + t[0]
            ),
            "Row 0 of W already belongs to x₀ = 1, so add θ₀ to that entry.": (
                lambda W, t: np.r_[t[0], W @ t[1:]]
            ),
            "The hidden units have intercepts too. Add θ₀ to theirs, and keep both.": (
                lambda W, t: np.r_[t[0], W[1:] @ t[1:]]
            ),
        },
        title="A network with no bend",
        random=random_network,
    ),
    "my_zero_start": Exercise(
        "c",
        mistakes={
            "The errors h − y do not average to 0 here, so θ moves at once, and then W.": "a",
            "More steps do not help. Compare the columns of W after a few.": "b",
        },
        title="Find the bug",
    ),
}
