import numpy as np
from numpy.typing import ArrayLike

from ..exercise import Exercise


def judge_paradox(answer: ArrayLike) -> str:
    women, men = counts = np.asarray(answer, dtype=float)
    if counts.min() < 0 or counts.max() > 100 or (counts % 1).any():
        return "Give two whole numbers of people, each from 0 to 100."
    admitted_women = (80 * women + 30 * (100 - women)) / 100
    admitted_men = (70 * men + 20 * (100 - men)) / 100
    if admitted_men > admitted_women:
        return ""
    return f"Then {admitted_women:g} women get in on average, and {admitted_men:g} men."


EXERCISES = {
    "my_risk_ratio": Exercise(
        lambda baseline, odds_ratio: odds_ratio / (1 - baseline + baseline * odds_ratio),
        [(0.5, 3.0), (0.2, 12.0), (0.01, 2.0), (0.9, 0.5)],
        {
            "That is the odds ratio. The two are close only for a rare event.": lambda p, r: r,
            "That is the new probability. Divide it by the baseline.": (
                lambda p, r: p * r / (1 - p + p * r)
            ),
            "The ratio is upside down: divide the new probability by the baseline.": (
                lambda p, r: (1 - p + p * r) / r
            ),
            "The new odds must be turned back into a probability first.": lambda p, r: r / (1 - p),
            "The baseline must be turned into odds before it is multiplied.": (
                lambda p, r: r / (1 + p * r)
            ),
        },
        title="From odds to risk",
        random=lambda rng: (round(rng.uniform(0.01, 0.99), 2), round(rng.uniform(0.1, 15), 1)),
    ),
    "my_odds_ratio_at_60": Exercise(
        0.7408,
        mistakes={
            "That is the odds ratio at age 0. The product term changes it with age.": 4.4817,
            "That is the change in the log-odds. Turn it into a factor.": -0.3,
            "That is the drug's weight. You need e to a power, and the product term too.": 1.5,
            "The term −0.02 · age is the same with the drug and without, so it cancels.": 0.2231,
            "That is the odds with the drug. Divide by the odds without it.": 0.3679,
            "The product term is there, but the drug's own weight is missing.": 0.1653,
            "The ratio is upside down: divide the odds with the drug by those without.": 1.3499,
        },
        title="Read a fit",
        tolerance=0.006,
    ),
    "my_paradox": Exercise([10, 90], title="Build a paradox", judge=judge_paradox),
    "my_adjustment": Exercise(
        "b",
        mistakes={
            "Then the operation is blamed for the bad state of those who get it.": "a",
            "Stopping the bleeding is how the operation works, so this hides its effect.": "c",
            "The lowest deviance is for predicting. One of the two would hide the effect.": "d",
        },
        title="Choose the model",
    ),
}
