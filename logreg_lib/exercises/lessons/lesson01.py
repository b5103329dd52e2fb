import numpy as np
from numpy import array

from ..exercise import Exercise
from ..slips import FLIPPED
from .common import NO_X0, SIGN, TIE, numbers, rows

EXERCISES = {
    "my_line_labels": Exercise(
        lambda theta0, theta1, x: (theta0 + theta1 * x >= 0.5) * 1,
        [(-0.5, 0.25, array([1, 3, 5, 8])), (-0.5, 0.25, array([4])), (1, -0.25, array([1, 3]))],
        {
            TIE: lambda t0, t1, x: t0 + t1 * x > 0.5,
            FLIPPED: lambda t0, t1, x: t0 + t1 * x < 0.5,
            "The line is cut at 0. Cut it at 0.5, halfway between the labels.": (
                lambda t0, t1, x: t0 + t1 * x >= 0
            ),
            "This is the line's height h. Compare it with 0.5.": lambda t0, t1, x: t0 + t1 * x,
            NO_X0: lambda t0, t1, x: t1 * x >= 0.5,
            "Rounding can give labels other than 0 and 1, and sends a tie to 0.": (
                lambda t0, t1, x: np.round(t0 + t1 * x)
            ),
            "For a falling line the 1s lie left of the cut. Compare h, not x.": (
                lambda t0, t1, x: x >= (0.5 - t0) / t1
            ),
        },
        title="From a line to labels",
        random=lambda rng: (
            numbers(rng, -2, 2),
            numbers(rng, -1, 1),
            numbers(rng, -4, 8, rows(rng)),
        ),
    ),
    "my_cut": Exercise(
        lambda theta0, theta1: (0.5 - theta0) / theta1,
        [(-0.5, 0.25), (0.2, 0.05), (1.5, -0.5)],
        {
            "That is where the line reaches 0, not 0.5.": lambda t0, t1: -t0 / t1,
            "θ₀ changes sign when it crosses the equals sign.": lambda t0, t1: (0.5 + t0) / t1,
            SIGN: lambda t0, t1: (t0 - 0.5) / t1,
            "Only θ₀ is divided by θ₁: add parentheses.": lambda t0, t1: 0.5 - t0 / t1,
        },
        title="Where is the cut?",
        random=lambda rng: (numbers(rng, -3, 3), numbers(rng, -2, 2)),
    ),
    "my_impossible": Exercise(
        lambda h: ((h < 0) | (h > 1)).sum(),
        [(array([-0.2, 0.4, 1.3, 1.1, 0.9]),), (array([0, 1, 0.5, 2]),)],
        {
            "Outputs below 0 are impossible too.": lambda h: (h > 1).sum(),
            "Outputs above 1 are impossible too.": lambda h: (h < 0).sum(),
            "Exactly 0 and exactly 1 are possible.": lambda h: ((h <= 0) | (h >= 1)).sum(),
            "No output is both below 0 and above 1: use | (or), not & (and).": lambda h: 0,
            "That counts every entry. Count the True ones with sum.": len,
            "This marks the impossible ones with True. Now count them, with sum.": (
                lambda h: (h < 0) | (h > 1)
            ),
            "That counts the possible ones.": lambda h: ((h >= 0) & (h <= 1)).sum(),
            "That is the share; count them with sum.": lambda h: ((h < 0) | (h > 1)).mean(),
        },
        title="Impossible probabilities",
        random=lambda rng: rng.uniform(-1.5, 2.5, rows(rng)).round(2),
    ),
    "my_harmless_size": Exercise(
        57 / 8,  # where the eight tumors' line, −5/14 + 4x/21, reaches 1
        mistakes={
            "That is the cut. There h is 0.5, so a label of 1 would pull the line up.": 4.5,
            "There the line is at 0. That size would suit a benign tumor.": 15 / 8,
            "That is the mean of the malignant sizes. The line is still below 1 there.": 6.5,
            "Nearly. At 7 cm the line is still just below 1. Give one decimal.": 7,
            "At 14 cm no label goes wrong yet, but the line has tilted a long way.": 14,
        },
        title="The harmless patient",
        tolerance=0.08,
    ),
}
