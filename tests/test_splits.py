import numpy as np
import pandas as pd
import pytest
from scipy.stats import hypergeom

from logreg_lib import folds, split_counts, split_rows


@pytest.mark.parametrize("labels", [[0, 1], ["no", "yes"], pd.Series(["no", "yes"])])
def test_split_keeps_each_class_in_proportion_and_loses_no_row(labels):
    y = np.repeat(labels, [96, 4])
    train, test = split_rows(y)
    assert sorted([*train, *test]) == list(range(100))
    assert np.bincount(test >= 96).tolist() == [24, 1]


@pytest.mark.parametrize("seed", range(10))
def test_folds_hold_each_row_out_once_and_share_each_class_evenly(seed):
    rng = np.random.default_rng(seed)
    y, count = rng.choice(3, rng.integers(20, 200), p=[0.7, 0.2, 0.1]), rng.integers(2, 11)
    pairs = folds(y, count, seed)
    rows = list(range(len(y)))
    assert len(pairs) == count and sorted(np.concatenate([held for _, held in pairs])) == rows
    assert all(sorted([*train, *held]) == rows for train, held in pairs)
    sizes = np.array([np.bincount(y[held], minlength=3) for _, held in pairs])
    assert np.ptp(sizes, axis=0).max() <= 1 and np.ptp(sizes.sum(axis=1)) <= 1


def test_the_seed_decides_the_folds():
    first, again, other = (folds(np.arange(50) % 2, seed=seed)[0][1].tolist() for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: split_rows(np.linspace(0, 1, 200_000)), "200,000 different values"),
        (lambda: split_rows(np.arange(100), 0.8), "too small"),
        (lambda: split_rows([0, 1, np.nan] * 9), "no label in row 2"),
        (lambda: folds(["a", None] * 9), "no label in row 1"),
        (lambda: folds(np.ma.masked_equal([0, 1, 9] * 9, 9)), "masked"),
        (lambda: folds([]), "no rows"),
        (lambda: folds([0, 1] * 3, 1), "from 2 to 6"),
        (lambda: folds([0, 1] * 3, 7), "from 2 to 6"),
        (lambda: folds(np.arange(100_000) % 2, 100_000), "from 2 to 1,000"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("seed", range(10))
def test_counts_are_shared_out_exactly_and_each_class_in_proportion(seed):
    rng = np.random.default_rng(seed)
    y, counts = np.arange(12) % 2, rng.integers(0, 10 ** rng.integers(1, 9), 12) + 1
    train, test = split_counts(y, counts, 0.25, seed)
    assert (train + test == counts).all() and min(train.min(), test.min()) >= 0
    assert np.abs(np.bincount(y, test) - np.bincount(y, counts) / 4).max() <= 1
    pairs = folds(y, 4, seed, weights=counts)
    assert (sum(held for _, held in pairs) == counts).all()
    for train, held in pairs:
        assert (train + held == counts).all()
        assert np.abs(np.bincount(y, held) - np.bincount(y, counts) / 4).max() <= 2


def test_a_held_out_count_varies_as_a_draw_from_an_urn_does():
    held = [split_counts([0, 0, 1], [30, 70, 8], 0.2, seed)[1][0] for seed in range(500)]
    assert (np.mean(held), np.var(held)) == pytest.approx(hypergeom(100, 30, 20).stats(), rel=0.15)


def test_counts_of_any_size_are_split_and_none_is_lost():
    counts = np.array([4e10, 25, 2e9, 3e9])
    train, test = split_counts([0, 1, 0, 0], counts)
    assert (train + test == counts).all() and test == pytest.approx(counts / 4, rel=1e-3, abs=1)


def test_counts_of_one_are_split_as_rows_are():
    y = np.arange(50) % 2
    assert np.flatnonzero(split_counts(y, np.ones(50), seed=3)[1]).tolist() == [
        *split_rows(y, seed=3)[1]
    ]
    with pytest.raises(ValueError, match="whole numbers"):
        split_counts([0, 1], [2.5, 1])
