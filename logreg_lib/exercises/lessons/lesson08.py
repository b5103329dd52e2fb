import numpy as np
from numpy import array

from ...metrics import confusion
from ..exercise import Case, Exercise
from .common import labels, numbers, rows

OUTCOMES = [
    (array([0, 1, 1, 1, 1, 0, 0]), array([1, 0, 0, 0, 1, 0, 0])),
    (array([0, 0, 1, 1, 0]), array([1, 1, 1, 1, 1])),
]
POSITIONS = "As an index, 0 and 1 mean positions. To choose rows, write [... == 1]."
AGREEING = "y == predicted also counts the true negatives. A catch needs both to be 1."
ACCURACY = "This is accuracy, which counts the true negatives too."


def outcomes(rng: np.random.Generator) -> Case:
    count = rows(rng)
    return labels(rng, count), labels(rng, count)


EXERCISES = {
    "my_precision": Exercise(
        lambda y, predicted: confusion(y, predicted).precision,
        OUTCOMES,
        {
            "This is recall. Divide by the rows flagged.": lambda y, p: confusion(y, p).recall,
            ACCURACY: lambda y, p: confusion(y, p).accuracy,
            POSITIONS: lambda y, p: y[p].mean(),
            AGREEING: lambda y, p: np.sum(y == p) / np.sum(p),
            "Divide by the rows flagged, not by all rows.": lambda y, p: np.mean(y * p),
        },
        title="Precision",
        random=outcomes,
    ),
    "my_recall": Exercise(
        lambda y, predicted: confusion(y, predicted).recall,
        OUTCOMES,
        {
            "This is precision. Divide by the positives.": lambda y, p: confusion(y, p).precision,
            ACCURACY: lambda y, p: confusion(y, p).accuracy,
            POSITIONS: lambda y, p: p[y].mean(),
            AGREEING: lambda y, p: np.sum(y == p) / np.sum(y),
            "Divide by the positives, not by all rows.": lambda y, p: np.mean(y * p),
        },
        title="Recall",
        random=outcomes,
    ),
    "my_threshold": Exercise(
        lambda miss, false_alarm: false_alarm / (false_alarm + miss),
        [(9.0, 1.0), (2.0, 6.0)],
        {
            "The costs have changed places: a dear miss lowers it.": lambda m, f: m / (f + m),
            "This assumes that a false alarm costs 1.": lambda m, f: 1 / (1 + m),
            "These are odds. Turn them into a probability.": lambda m, f: f / m,
            "0.5 is right only when the two errors cost the same.": lambda m, f: 0.5,
        },
        plot=("cost of a miss", 0.1, 10),
        title="The threshold for a clinic",
        random=lambda rng: (numbers(rng, 0, 20), numbers(rng, 0, 20)),
    ),
    "my_chance_of_disease": Exercise(
        90 / (90 + 495),
        mistakes={
            "This is the chance of a positive test if you are ill. Turn the question around.": 0.9,
            "This is the specificity, or the answer if half of all people were ill.": 0.95,
            "This is the chance before the test.": 0.01,
            "These are odds. Divide the true positives by all positive tests.": 90 / 495,
            "This is the chance that the test is a false alarm.": 495 / (90 + 495),
            "This is the chance of a positive test. How many of those are true?": 0.0585,
        },
        title="A positive test",
        tolerance=0.005,
    ),
}
