import numpy as np

from ..exercise import Exercise

SIDES = np.array([-1, 1])

EXERCISES = {
    "my_sample_size": Exercise(
        1080,
        mistakes={
            "Three times the patients divides the standard error only by √3.": 360,
            "It is √m that must grow 3 times, so m grows by more than 3, not by less.": 208,
            "That is how many more patients it takes. Give the total.": 960,
            "That is the factor by which m must grow. Give the number of patients.": 9,
            "A smaller standard error takes more patients, not fewer.": 13.3,
        },
        title="Plan a study",
        tolerance=1,
    ),
    "my_odds_ratio_interval": Exercise(
        lambda estimate, standard_error: np.exp(estimate + 1.96 * standard_error * SIDES),
        [(0.0, 0.5), (1.0, 0.25), (-0.7, 0.1)],
        {
            "This is the interval for θ₁. Raise e to the power of each end.": (
                lambda t, error: t + 1.96 * error * SIDES
            ),
            "The standard error belongs to θ₁, not to e^θ₁. Make the interval first.": (
                lambda t, error: np.exp(t) + 1.96 * error * SIDES
            ),
            "One standard error each way gives only a 68% interval.": (
                lambda t, error: np.exp(t + error * SIDES)
            ),
            "Nearly. Use 1.96 standard errors, not 2.": lambda t, error: np.exp(
                t + 2 * error * SIDES
            ),
            "Give the low end first.": lambda t, error: np.exp(t - 1.96 * error * SIDES),
        },
        title="An interval for the odds ratio",
        random=lambda rng: (round(rng.uniform(-1, 1), 2), round(rng.uniform(0.05, 0.6), 2)),
        tolerance=1e-3,  # 1.959964 is as right as 1.96.
    ),
    "my_two_trials": Exercise(
        "d",
        mistakes={
            "Not significant does not mean no effect. Does the small trial rule out 0.40?": "a",
            "A p-value assumes that the drug does nothing, so it is not the chance of that.": "b",
            "A smaller p-value is not a larger effect. Compare the two θ₁.": "c",
        },
        title="Read two fits",
    ),
    "my_bootstrap_center": Exercise(
        0,
        mistakes={
            "That is the data's own slope. Do x and y still come from the same launch?": -0.23,
            "That would be the odds ratio. What is the slope θ₁?": 1,
        },
        title="Find the bug",
        tolerance=0.05,
    ),
}
