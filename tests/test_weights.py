"""A row with a weight is that many rows."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression

from logreg_lib import add_intercept, datasets, fit, sigmoid

X, y = add_intercept(np.arange(1, 7)), np.array([0, 0, 1, 0, 1, 1])


def counted(m, n, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(m, n))
    return add_intercept(x), rng.binomial(1, sigmoid(x.sum(axis=1) / n)), rng.poisson(2, m)


@pytest.mark.parametrize("l2", [0, 3])
@pytest.mark.parametrize("shape", [(40, 2), (500, 6), (70_000, 8)])
def test_counts_equal_repeated_rows(shape, l2):
    X, y, counts = counted(*shape)
    ours, repeated = fit(X, y, l2, weights=counts), fit(X.repeat(counts, 0), y.repeat(counts), l2)
    for name in ["theta", "cost", "deviance", *([] if l2 else ["standard_errors", "p_values"])]:
        assert_allclose(getattr(ours, name), getattr(repeated, name), rtol=1e-5, atol=1e-7)


@pytest.mark.parametrize("scale", [1e-9, 0.01, 1, 1e9])
def test_fractions_of_any_size_match_statsmodels_and_scikit_learn(scale):
    X, y, counts = counted(300, 3)
    weights = counts + 0.25
    theirs = sm.GLM(y, X, sm.families.Binomial(), freq_weights=weights).fit(tol=1e-12)
    ours = fit(X, y, weights=scale * weights)
    assert_allclose(ours.theta, theirs.params, atol=1e-7)
    assert_allclose(ours.standard_errors * scale**0.5, theirs.bse, rtol=1e-6)
    assert ours.deviance / scale == pytest.approx(theirs.deviance)
    model = LogisticRegression(C=1 / 20, tol=1e-10).fit(X[:, 1:], y, sample_weight=weights)
    penalized = fit(X, y, 20 * scale, weights=scale * weights)
    assert_allclose(penalized.theta, np.r_[model.intercept_, model.coef_[0]], atol=1e-5)


def test_separation_is_that_of_the_rows_that_count():
    seen = []
    for seed in range(300):
        rng = np.random.default_rng(seed)
        m, n = rng.choice([8, 20, 60]), rng.integers(1, 4)
        x = rng.integers(-2, 3, (m, n)) if seed % 2 else rng.normal(size=(m, n))
        X, y = add_intercept(x), rng.binomial(1, sigmoid(3 * x[:, 0]))
        counts = np.round(10 ** rng.uniform(0, rng.choice([1, 4, 9]), m)) * (rng.random(m) < 0.7)
        if len(set(y[counts > 0])) == 2:
            seen.append(fit(X[counts > 0], y[counts > 0], warn=False).separation)
            result = fit(X, y, weights=counts, warn=False)
            assert (result.separation, result.converged) == (seen[-1], not seen[-1]), seed
    assert min(map(seen.count, [None, "complete", "quasi-complete"])) > 20


def test_a_light_row_keeps_its_own_odds_beside_heavy_ones():
    result = fit(add_intercept([0, 0, 1, 1]), [0, 1, 0, 1], weights=[3e9, 1e9, 1, 2])
    assert_allclose(result.odds_ratios, [1 / 3, 6], rtol=1e-5)


def test_berkeleys_odds_ratio_flips_within_departments():
    x, admitted, counts = datasets.admissions()
    departments = x[:, 1:] == np.arange(1, 6)
    for columns, expected in [
        (x[:, 0], [1.8411, 1.6244, 2.0867]),
        (np.c_[x[:, 0], departments], [0.9050, 0.7723, 1.0603]),
    ]:
        result = fit(add_intercept(columns), admitted, weights=counts)
        found = [result.odds_ratios[1], *result.odds_ratio_intervals()[1]]
        assert_allclose(found, expected, atol=5e-5)
        assert "on 4,526 cases" in repr(result)


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, 1, -2, 1, 1, 1], "-2 in row 2"),
        ([1, 1, np.nan, 1, 1, 1], "nan in row 2"),
        ([1, 1, None, 1, 1, 1], "nan in row 2"),
        ([1, 1, np.inf, 1, 1, 1], "inf in row 2"),
        ([1, 1, 1], "6 rows.*3 values"),
        ([0] * 6, "Every weight is 0"),
        (y, "one class only"),
        ([1, 1, 1e-30, 1, 1, 1], "limit"),
    ],
)
def test_bad_weights(weights, message):
    with pytest.raises(ValueError, match=message):
        fit(X, y, weights=weights)
