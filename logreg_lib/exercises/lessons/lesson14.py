import numpy as np

from ..exercise import Exercise
from .common import SIGN, numbers, probabilities

EXERCISES = {
    "my_odds_interval": Exercise(
        np.exp([0.8 - 1.96 * 0.3, 0.8 + 1.96 * 0.3]),
        mistakes={
            "That is the interval for the weight. Raise e to the power of each end.": [0.21, 1.39],
            "Make the interval first, and only then raise e to its ends.": [1.64, 2.81],
            "A 95% interval reaches 1.96 standard errors each way.": [1.65, 3.0],
        },
        title="Read a row",
        tolerance=0.02,
    ),
    "my_twin_choice": Exercise(
        "c",
        mistakes={
            "Each p-value asks only what that column adds to the other.": "a",
            "The two share one effect between them, so neither weight can be read alone.": "b",
        },
        title="Two large p-values",
    ),
    "my_true_intercept": Exercise(
        lambda theta0, share: theta0 + np.log(share),
        [(-2.0, 0.1), (0.5, 1.0)],
        {
            f"{SIGN} With fewer negatives, θ₀ came out too high.": lambda t, s: t - np.log(s),
            "The share multiplies the odds, so its log is added to θ₀.": lambda t, s: t * s,
            "The log-odds use the natural logarithm.": lambda t, s: t + np.log10(s),
        },
        title="Repair a balanced fit",
        random=lambda rng: (numbers(rng, -4, 4), probabilities(rng)),
    ),
}
