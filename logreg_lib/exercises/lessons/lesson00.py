from typing import Any

import numpy as np

from ... import datasets
from ..exercise import Exercise
from .common import probabilities


def _judge_careful(theta: Any) -> str:
    if np.shape(theta) != (2,):
        return "Give a list of two numbers: θ₀, and then θ₁."
    radius, malignant = datasets.biopsies("mean radius")
    called = np.round(theta[0] + theta[1] * radius, 10) >= 0
    if missed := np.sum(~called & (malignant == 1)):
        return f"This misses {missed} of the malignant biopsies. All must lie where h ≥ 0.5."
    if (right := np.sum(called == malignant)) < 250:
        return f"This misses no cancer, but gets only {right} right. Move the cut to the right."
    return ""


EXERCISES = {
    "my_percent": Exercise(
        lambda p: 100 * p,
        [(0.7,), (0.25,)],
        {"That goes the other way: multiply by 100.": lambda p: p / 100},
        title="A warm-up",
        random=probabilities,
    ),
    "my_careful_theta": Exercise([-10.9, 1], title="A careful model", judge=_judge_careful),
}
