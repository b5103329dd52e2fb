"""How good are the predictions? Each function takes the true labels first.

With `weights`, each row counts that many times.
"""

from math import nan
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .inputs.alignment import check_same_rows
from .inputs.arrays import Floats, Ints, as_count, as_finite, as_labels, as_vector, as_weights

Weights = ArrayLike | None


class Confusion(NamedTuple):
    """The four outcomes, counted. A rate with nothing to divide by is NaN."""

    true_negatives: int
    false_positives: int
    false_negatives: int
    true_positives: int

    @property
    def errors(self) -> int:
        return self.false_positives + self.false_negatives

    @property
    def accuracy(self) -> float:
        return _share(self.true_positives + self.true_negatives, self.errors)

    @property
    def precision(self) -> float:
        return _share(self.true_positives, self.false_positives)

    @property
    def recall(self) -> float:
        return _share(self.true_positives, self.false_negatives)

    @property
    def false_positive_rate(self) -> float:
        return _share(self.false_positives, self.true_negatives)


class Roc(NamedTuple):
    false_positive_rate: Floats
    recall: Floats
    thresholds: Floats

    @property
    def area(self) -> float:
        """The chance that a positive outscores a negative, a tie counting half."""
        return float(np.trapezoid(self.recall, self.false_positive_rate))


class PrecisionRecall(NamedTuple):
    precision: Floats
    recall: Floats
    thresholds: Floats

    @property
    def average_precision(self) -> float:
        return float(np.diff(self.recall, prepend=0) @ self.precision)


class Calibration(NamedTuple):
    predicted: Floats
    observed: Floats
    counts: Ints | Floats


def confusion(y: ArrayLike, predicted: ArrayLike, *, weights: Weights = None) -> Confusion:
    """Count the outcomes of 0/1 predictions."""
    y, predicted, weights = _paired(y, predicted, "predicted", weights)
    if not ((predicted == 0) | (predicted == 1)).all():
        raise ValueError("predicted must hold 0 and 1. For probabilities h, pass h >= 0.5.")
    counts = np.bincount((2 * y + predicted).astype(int), weights, minlength=4)
    return Confusion(*_whole(counts).tolist())


def roc(y: ArrayLike, h: ArrayLike, *, weights: Weights = None) -> Roc:
    """Recall against the false positive rate, at ∞ and then at each distinct h, high to low."""
    caught, false_alarms, thresholds = _at_each_threshold(y, h, weights)
    if not false_alarms[-1]:
        raise ValueError("y has no 0, so there is no false positive rate.")
    return Roc(
        np.r_[0, false_alarms / false_alarms[-1]],
        np.r_[0, caught / caught[-1]],
        np.r_[np.inf, thresholds],
    )


def precision_recall(y: ArrayLike, h: ArrayLike, *, weights: Weights = None) -> PrecisionRecall:
    """Precision and recall at each distinct h, from high to low."""
    caught, false_alarms, thresholds = _at_each_threshold(y, h, weights)
    return PrecisionRecall(caught / (caught + false_alarms), caught / caught[-1], thresholds)


def calibration(
    y: ArrayLike, h: ArrayLike, bins: int = 10, *, weights: Weights = None
) -> Calibration:
    """In each equal-width bin of h that is not empty: the mean h, the share of 1s, the count."""
    y, h, weights = _scored(y, h, weights)
    if h.min() < 0 or h.max() > 1:
        raise ValueError("h must hold probabilities from 0 to 1. For scores z, pass sigmoid(z).")
    if not 1 <= as_count(bins, "bins") <= 1_000_000:
        raise ValueError(f"bins must be from 1 to 1,000,000, but it is {bins}.")
    which = np.searchsorted(np.linspace(0, 1, int(bins) + 1)[1:-1], h)
    sums = np.array([np.bincount(which, weights * values) for values in (1, h, y)])
    counts, predicted, observed = sums[:, sums[0] > 0]
    return Calibration(predicted / counts, observed / counts, _whole(counts))


def _at_each_threshold(y: ArrayLike, h: ArrayLike, weights: Weights) -> tuple[Floats, ...]:
    """True and false positives when each distinct h is the threshold. Ties cross together."""
    y, h, weights = _scored(y, h, weights)
    if not y.any():
        raise ValueError("y has no 1, so there is no recall.")
    thresholds, which = np.unique(h, return_inverse=True)
    caught, false_alarms = (np.bincount(which, weights * each)[::-1] for each in (y, 1 - y))
    return caught.cumsum(), false_alarms.cumsum(), thresholds[::-1]


def _scored(y: ArrayLike, h: ArrayLike, weights: Weights) -> tuple[Floats, Floats, Floats]:
    y, h, weights = _paired(y, h, "h", weights)
    if ((h == 0) | (h == 1)).all():
        raise ValueError(
            "h holds only 0 and 1, which are decisions. Pass the probabilities, "
            "from predict_proba and not from predict."
        )
    return y, h, weights


def _paired(
    y: ArrayLike, values: ArrayLike, name: str, weights: Weights
) -> tuple[Floats, Floats, Floats]:
    """The label, value and weight of each row that counts at all."""
    check_same_rows(**{name: values}, y=y, weights=weights)
    values = as_vector(as_finite(values, name), name)
    if not len(values):
        raise ValueError(f"{name} has no rows.")
    y = as_labels(y, len(values), against=name)
    weights = np.ones(len(y)) if weights is None else as_weights(weights, len(y), against=name)
    return y[weights > 0], values[weights > 0], weights[weights > 0]


def _whole(counts: np.ndarray) -> Ints | Floats:
    return counts if (counts % 1).any() or counts.max() > 2**53 else counts.astype(np.int64)


def _share(part: float, rest: float) -> float:
    return part / (part + rest) if part + rest else nan
