"""fit gives the optimum, or says why there is none."""

import tracemalloc

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.polynomial.legendre import legvander
from numpy.testing import assert_allclose
from scipy.optimize import linprog

from logreg_lib import (
    FitWarning,
    add_intercept,
    datasets,
    fit,
    fit_one_vs_rest,
    fit_softmax,
    gradient,
    polynomial_features,
    predict,
    predict_proba,
    sigmoid,
)

D, LABELS = np.arange(1.0, 7), [0, 0, 1, 0, 1, 1]


def sample(m, n=4, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(m, n))
    return x, rng.binomial(1, sigmoid(x @ rng.normal(size=n)))


def probabilities(X, y):
    result = fit(X, y)
    assert result.converged
    return predict_proba(result.theta, X)


def by_statsmodels(X, y):
    return sm.Logit(y, X).fit(disp=False, maxiter=100).predict()


@pytest.mark.parametrize("m", [200, 20_000])
@pytest.mark.parametrize(
    ("scale", "offset"),
    [([1e-6, 1, 1e4, 1e9], 0), (1e-6, 0), (10, [2000, 0, 0, 0]), ([100, 1e7, 1, 1], 1.7e9)],
)
def test_units_and_offsets_do_not_matter(m, scale, offset):
    x, y = sample(m)
    found = probabilities(add_intercept(x * scale + offset), y)
    assert_allclose(found, by_statsmodels(add_intercept(x), y), atol=1e-5)


@pytest.mark.parametrize(("low", "high"), [(-1, 1), (0, 1), (0, 1000), (7, 28)])
def test_degree_ten(low, high):
    rng = np.random.default_rng(1)
    unit = rng.uniform(-1, 1, 800)
    y = rng.binomial(1, sigmoid(2 * np.sin(5 * unit)))
    found = probabilities(polynomial_features(low + (unit + 1) / 2 * (high - low), 10), y)
    assert_allclose(found, by_statsmodels(legvander(unit, 10), y), atol=1e-5)


def test_powers_that_rounding_has_merged_are_reported():
    x, y = sample(300, 1)
    with pytest.warns(FitWarning, match="within rounding.*standardize"):
        fit(polynomial_features(2000 + 5 * x, 10), y)


@pytest.mark.parametrize(
    ("extra", "named"),
    [(2 * D, r"1 \(a\), 2 \(b\)"), (D + 1e9, r"1 \(a\), 2 \(b\)"), (0 * D + 0.1, r": 2 \(b\)\.")],
)
def test_redundant_columns_are_named_and_change_nothing(extra, named):
    X = add_intercept(np.c_[D, extra])
    with pytest.warns(FitWarning, match=named):
        result = fit(X, LABELS, names=["a", "b"])
    expected = sigmoid(-4.249097 + 1.214028 * D)
    assert_allclose(predict_proba(result.theta, X), expected, atol=1e-5)
    assert result.converged and np.isnan(result.standard_errors[2])


def test_more_columns_than_rows():
    x, y = sample(30, 3000)
    with pytest.warns(FitWarning, match="separation.*more columns"):
        assert (predict(fit(add_intercept(x), y).theta, add_intercept(x)) == y).all()
    with_a_repeated_row = x[[1, *range(1, 30)]] * np.geomspace(1e-6, 1e4, 3000)
    for X in map(add_intercept, [x, with_a_repeated_row]):
        slope = gradient(fit(X, y, l2=1).theta, X, y, l2=1)
        assert np.abs(slope).max() < 1e-7 * np.abs(X).max()


@pytest.mark.parametrize("m", [10_000, 100_000])
def test_one_positive_in_ten_thousand(m):
    x, _ = sample(m, 3)
    y = np.arange(m) % 10_000 == 5
    assert_allclose(probabilities(add_intercept(x), y), by_statsmodels(add_intercept(x), y), 1e-3)


@pytest.mark.parametrize(
    ("x", "kind", "errors"), [(D, "complete", 0), ([1, 2, 3, 3, 4, 5], "quasi-complete", 1)]
)
def test_separation_gives_a_finite_theta_and_one_warning(x, kind, errors):
    X, y = add_intercept(x), [0, 0, 0, 1, 1, 1]
    with pytest.warns(FitWarning, match=f"of {kind} separation.*l2") as caught:
        result = fit(X, y)
    assert len(caught) == 1 and caught[0].filename == __file__
    assert not result.converged and np.sum(predict(result.theta, X) != y) == errors
    assert fit(X, y, l2=1e-3).converged


@pytest.mark.parametrize("overlap", [1e-2, 1e-5, 1e-9])
def test_a_steep_fit_is_not_called_separated(overlap):
    assert fit(add_intercept([1, 2, 3 + overlap, 3, 4, 5]), [0, 0, 0, 1, 1, 1]).converged


@pytest.mark.parametrize("far", [30, 1e4, 1e9])
def test_a_far_point_on_its_right_side_changes_nothing(far):
    result = fit(add_intercept([*D, far]), [*LABELS, 1])
    assert result.converged
    assert_allclose(result.theta, [-4.249097, 1.214028], atol=1e-5)


@pytest.mark.parametrize(("labels", "expected"), [([1, 1], "quasi-complete"), ([1, 0], None)])
def test_a_rare_category_in_a_tall_table(labels, expected):
    x, y = sample(50_000)
    rare = np.isin(np.arange(len(y)), [11, 12])
    y[rare] = labels
    assert fit(add_intercept(np.c_[x, rare]), y, warn=False).separation == expected


@pytest.mark.parametrize("labels", [(0, 1), (0, 2), (1, 2)])
@pytest.mark.parametrize("seed", range(8))
def test_a_category_in_which_one_of_three_classes_never_occurs(labels, seed):
    rng = np.random.default_rng(seed)
    x, rare = rng.normal(size=400), np.arange(400) < 2
    y = (np.outer(x, [-10, 10, 0]) + rng.gumbel(size=(400, 3))).argmax(axis=1)
    y[rare] = labels
    assert fit_softmax(add_intercept(np.c_[x, rare]), y, warn=False).separation == "quasi-complete"


def test_real_separable_data():
    x, y = datasets.biopsies()
    assert fit(add_intercept(x), y, warn=False).separation == "complete"
    x, y = datasets.iris()
    with pytest.warns(FitWarning, match="quasi-complete separation by each of x₃, x₄:"):
        assert not fit_softmax(add_intercept(x), y).converged


def separation_by_linear_programming(X, y):
    classes = np.eye(y.max() + 1)
    leads = [classes[y] - classes[(y + j) % len(classes)] for j in range(1, len(classes))]
    A = np.vstack([(lead[:, 1:, None] * X[:, None, :]).reshape(len(y), -1) for lead in leads])
    if linprog(np.zeros(A.shape[1]), -A, -np.ones(len(A)), bounds=(None, None)).success:
        return "complete"
    best = linprog(-A.sum(axis=0), -A, np.zeros(len(A)), bounds=(-1, 1))
    return "quasi-complete" if best.fun < -1e-6 else None


def test_separation_agrees_with_linear_programming():
    seen = []
    for seed in range(300):
        rng = np.random.default_rng(seed)
        m, n, k = rng.choice([8, 20, 60, 300]), rng.integers(1, 5), rng.choice([2, 2, 3])
        x = rng.integers(-2, 3, (m, n)) if seed % 2 else rng.standard_cauchy((m, n))
        x = np.c_[x[:, 1:], rng.random(m) < 3 / m] if seed % 3 == 0 else x  # a rare category
        scores = x @ rng.normal(size=(n, k)) * 10 ** rng.uniform(-1, 1) + rng.gumbel(size=(m, k))
        y = np.unique(scores.argmax(axis=1), return_inverse=True)[1]
        if y.any():
            seen.append(separation_by_linear_programming(add_intercept(x), y))
            train = fit if y.max() == 1 else fit_softmax
            result = train(add_intercept(x * 10 ** rng.uniform(-6, 9, n)), y, warn=False)
            assert (result.separation, result.converged) == (seen[-1], not seen[-1]), seed
    assert min(map(seen.count, [None, "complete", "quasi-complete"])) > 20


@pytest.mark.parametrize("offset", [0, 1e9])
def test_extra_memory_stays_under_one_and_a_half_times_x(offset):
    x, y = sample(600_000, 10)
    X = add_intercept(x + offset)
    tracemalloc.start()
    fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.5 * X.nbytes


def test_too_many_unknowns_are_refused():
    with pytest.raises(ValueError, match="numbers to find; the limit"):
        fit_softmax(add_intercept(np.eye(600)), np.arange(600) % 10)


@pytest.mark.parametrize("train", [fit_softmax, fit_one_vs_rest])
@pytest.mark.parametrize("m", [300, 6000])
def test_a_column_of_ids_is_refused_as_labels(train, m):
    with pytest.raises(ValueError, match="classes; the limit.*IDs"):
        train(add_intercept(sample(m, 1)[0]), np.arange(m))


@pytest.mark.parametrize("m", [300, 30_000])
@pytest.mark.parametrize("offset", [0, 1e9])
def test_separation_names_the_columns_at_fault(m, offset):
    x, y = sample(m, 2)
    group = np.arange(m) % 3
    X = add_intercept(np.c_[x + offset, group == 1, group == 2])
    cases = {
        "by C:": (np.where(group == 2, 0, y), ["C"]),
        "by age:": (x[:, 0] > 0.3, ["age"]),
        "by a mixture of B, C:": (np.where(group == 0, 1, y), ["B", "C"]),
    }
    for words, (labels, columns) in cases.items():
        with pytest.warns(FitWarning, match=words):
            assert fit(X, labels, names=["age", "dose", "B", "C"]).separated_by == columns
    assert fit(X, y).separated_by == []


@pytest.mark.parametrize("method", [fit_softmax, fit_one_vs_rest])
def test_rows_times_classes_has_a_limit(method):
    rows = np.arange(1_000_000)
    with pytest.raises(ValueError, match="1,000 classes; the limit for 1,000,000 rows is 100"):
        method(add_intercept(rows % 7), rows % 1000)
