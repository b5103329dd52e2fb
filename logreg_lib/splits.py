"""Rows to train on and rows to hold out, with each class in proportion."""

import numpy as np
from numpy.typing import ArrayLike

from .inputs.alignment import check_same_rows
from .inputs.arrays import MOST_NUMBERS, Floats, Ints, as_amount, as_classes, as_count, as_weights
from .inputs.labeled import labeled, row_labels

LARGEST_URN = 10**9  # numpy draws without replacement from fewer than this


def split_rows(y: ArrayLike, test_share: float = 0.25, seed: int = 0) -> tuple[Ints, Ints]:
    """Row numbers to train on and to hold out, drawn at random within each class."""
    test_share = as_amount(test_share, "test_share", most=1)
    rows, sizes = _shuffled_by_class(y, seed)
    place_in_class = np.arange(len(rows)) - np.repeat(sizes.cumsum() - sizes, sizes)
    held_out = np.zeros(len(rows), dtype=bool)
    held_out[rows] = place_in_class < np.repeat(np.round(test_share * sizes), sizes)
    if held_out.mean() < test_share / 2 or (~held_out).mean() < (1 - test_share) / 2:
        raise ValueError(
            f"y has {len(sizes):,} different values in {len(rows):,} rows, so its classes are too "
            f"small to hold out {test_share:g} of each. Pass labels, not measurements or IDs."
        )
    return np.flatnonzero(~held_out), np.flatnonzero(held_out)


def split_counts(
    y: ArrayLike, weights: ArrayLike, test_share: float = 0.25, seed: int = 0
) -> tuple[Floats, Floats]:
    """For rows that stand for several cases: how many of each row's to train on, and to hold out.

    Both are weights for all the rows, and they add up to `weights`.
    """
    classes, counts = _counted(y, weights)
    if (counts == 1).all():
        held_out = np.bincount(split_rows(y, test_share, seed)[1], minlength=len(counts))
    else:
        test_share = as_amount(test_share, "test_share", most=1)
        held_out = _draw(classes, counts, test_share, np.random.default_rng(seed))
    return _as_weights(counts - held_out, y), _as_weights(held_out, y)


def folds(
    y: ArrayLike, count: int = 5, seed: int = 0, *, weights: ArrayLike | None = None
) -> list[tuple[np.ndarray, np.ndarray]]:
    """`count` pairs of row numbers (train, held_out), in which each row is held out once.

    With `weights`, each case is held out once, and each pair is of weights, as in `split_counts`.
    """
    count = as_count(count, "count")
    rows, _ = _shuffled_by_class(y, seed)
    classes, counts = _counted(y, np.ones(len(rows)) if weights is None else weights)
    most = min(counts.sum(), MOST_NUMBERS // len(rows))
    if not 2 <= count <= most:
        raise ValueError(f"count must be from 2 to {most:,} for these rows, but it is {count:,}.")
    if weights is None:
        fold = np.empty(len(rows), dtype=int)
        fold[rows] = np.arange(len(rows)) % count  # Deal them out like cards.
        return [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(count)]
    rng, left, pairs = np.random.default_rng(seed), counts, []
    for folds_left in range(count, 0, -1):
        held_out = _draw(classes, left, 1 / folds_left, rng)
        pairs.append((_as_weights(counts - held_out, y), _as_weights(held_out, y)))
        left = left - held_out
    return pairs


def _counted(y: ArrayLike, weights: ArrayLike) -> tuple[Ints, Ints]:
    check_same_rows(y=y, weights=weights)
    classes = as_classes(y)
    counts = as_weights(weights, len(classes), against="y")
    if (counts % 1).any() or counts.sum() > 2**53:
        raise ValueError("To be split, weights must be whole numbers that add to less than 9e15.")
    return classes, counts.astype(np.int64)


def _draw(classes: Ints, counts: Ints, share: float, rng: np.random.Generator) -> Ints:
    """How many of each row's cases are drawn, when this share of each class is."""
    drawn = np.zeros_like(counts)
    sizes = np.bincount(classes, counts)
    wanted = np.diff(np.round(share * sizes.cumsum()), prepend=0)  # so that no rounding adds up
    by_class = np.split(np.argsort(classes, kind="stable"), np.bincount(classes).cumsum()[:-1])
    for rows, size, number in zip(by_class, sizes, wanted):
        if size < LARGEST_URN:
            drawn[rows] = rng.multivariate_hypergeometric(counts[rows], int(min(number, size)))
        else:  # Among so many, the share comes out right by chance.
            drawn[rows] = rng.binomial(counts[rows], share)
    return drawn


def _as_weights(counts: Ints, y: ArrayLike) -> Floats:
    """Floats, so that numpy refuses to take them for row numbers."""
    return labeled(counts.astype(float), row_labels(y))


def _shuffled_by_class(y: ArrayLike, seed: int) -> tuple[Ints, Ints]:
    """The row numbers, class after class and at random within each; and the classes' sizes."""
    classes = as_classes(y)
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    return shuffled[np.argsort(classes[shuffled], kind="stable")], np.bincount(classes)
