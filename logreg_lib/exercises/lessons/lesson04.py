import numpy as np
from numpy import array

from ...features import polynomial_features
from ..exercise import Exercise
from ..slips import FLIPPED
from .common import NO_X0, TIE, numbers, rows

RING = array([[0, 0], [0.6, 0.6], [1.2, 0], [0, -1.1], [0, 1], [0.8, 0.8], [1.3, 0], [-2, 1]])


def direction(theta: object) -> np.ndarray:
    return np.asarray(theta) / np.linalg.norm(np.asarray(theta))


EXERCISES = {
    "my_circle_rule": Exercise(
        lambda x1, x2: (-1 + x1**2 + x2**2 >= 0) * 1,
        [*map(tuple, RING.tolist()), tuple(RING.T)],
        {
            "The score is compared with 1, which draws a circle of radius √2. Compare it with 0.": (
                lambda a, b: -1 + a**2 + b**2 >= 1
            ),
            "The threshold 0.5 is applied to z. It belongs on h; for z the cut is 0.": (
                lambda a, b: -1 + a**2 + b**2 >= 0.5
            ),
            TIE: lambda a, b: a**2 + b**2 > 1,
            "This is the score z. Compare it with 0.": lambda a, b: -1 + a**2 + b**2,
            "This is a square. The circle adds x₁² and x₂² before it compares.": (
                lambda a, b: (abs(a) >= 1) | (abs(b) >= 1)
            ),
            FLIPPED: lambda a, b: a**2 + b**2 < 1,
            NO_X0: lambda a, b: a**2 + b**2 >= 0,
        },
        title="Find the slip",
        random=lambda rng: tuple(rng.uniform(-1.3, 1.3, (2, 8)).round(3)),
    ),
    "my_features": Exercise(
        lambda x1, x2: polynomial_features(np.c_[x1, x2], 2, cross_terms=False),
        [(array([2.0, -1.0]), array([3.0, 5.0]))],
        {
            "x₀ = 1 is forgotten: the first column is all ones.": (
                lambda a, b: np.c_[a, b, a**2, b**2]
            ),
            "Rows and columns are swapped: each example is a row.": (
                lambda a, b: [a**0, a, b, a**2, b**2]
            ),
            "The order must match θ: 1, x₁, x₂, x₁², x₂².": (
                lambda a, b: np.c_[a**0, a, a**2, b, b**2]
            ),
        },
        title="Build the features",
        random=lambda rng: tuple(numbers(rng, -3, 3, (2, rows(rng)))),
    ),
    "my_radius": Exercise(
        1.5,
        mistakes={
            "That is the square of the radius.": 18 / 8,
            "√θ₀ is the radius only if the squares have weights of −1. Divide θ by 8.": 18**0.5,
            "That is θ₀. Set the score to 0, and solve for x₁² + x₂².": 18,
            "The fraction is upside down.": 2 / 3,
        },
        title="Read a fit",
        tolerance=0.01,
    ),
    "my_circle": Exercise(
        lambda a, b, r: [a**2 + b**2 - r**2, -2 * a, -2 * b, 1, 1],
        [(0.0, 0.0, 2.0), (1.0, -0.5, 0.5)],
        {
            "The radius must be squared.": (
                lambda a, b, r: [a * a + b * b - r, -2 * a, -2 * b, 1, 1]
            ),
            "The center is mirrored: (x₁ − a)² holds −2a·x₁.": (
                lambda a, b, r: [a * a + b * b - r * r, 2 * a, 2 * b, 1, 1]
            ),
            "The 2 in −2a·x₁ is missing.": lambda a, b, r: [a * a + b * b - r * r, -a, -b, 1, 1],
            "r² is subtracted, not added.": (
                lambda a, b, r: [a * a + b * b + r * r, -2 * a, -2 * b, 1, 1]
            ),
            "θ₀ also collects a² and b² from the squares.": (
                lambda a, b, r: [-r * r, -2 * a, -2 * b, 1, 1]
            ),
            "The circle is right, but it predicts 1 inside. Negate θ.": (
                lambda a, b, r: [r * r - a * a - b * b, 2 * a, 2 * b, -1, -1]
            ),
        },
        meaning=direction,
        title="Any circle",
        random=lambda rng: (numbers(rng, -3, 3), numbers(rng, -3, 3), numbers(rng, 0, 3)),
    ),
}
