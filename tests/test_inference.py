import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.linalg import null_space
from scipy.stats import chi2

from logreg_lib import add_intercept, datasets, fit, likelihood_ratio_test
from logreg_lib.solver.inference import chi_squared_tail

x, switched = datasets.wells()
distance, arsenic = x[:, 0] / 100, x[:, 1]


def on(*columns, y=switched, **options):
    return fit(np.column_stack([np.ones(len(y)), *columns]), y, warn=False, **options)


def test_published_figures_of_the_wells():
    assert_allclose(on(distance).standard_errors, [0.060310, 0.097426], atol=1e-6)
    assert on(distance, arsenic).deviance == pytest.approx(3930.67, abs=0.005)
    assert on(distance, np.log(arsenic)).deviance == pytest.approx(3898.37, abs=0.005)


def test_published_figures_of_the_titanic():
    x, y = datasets.titanic("age", "male")
    test = likelihood_ratio_test(on(x, y=y), on(x, x.prod(axis=1), y=y))
    assert test.statistic == pytest.approx(17.903, abs=5e-4) and test.degrees_of_freedom == 1
    by_sex = on(1 - x[:, 1], y=y)
    men, women = by_sex.predict_proba(add_intercept([0, 1]))
    assert_allclose([by_sex.odds_ratios[1], women / men], [11.78, 3.67], atol=0.005)


@pytest.mark.parametrize("weights", [None, np.arange(len(x)) % 3], ids=["plain", "weighted"])
@pytest.mark.parametrize("kept", [0, 1, 2, 3])
def test_the_likelihood_ratio_test_matches_statsmodels(kept, weights):
    few, many = (
        sm.GLM(switched, add_intercept(part), sm.families.Binomial(), freq_weights=weights).fit()
        for part in (x[:, :kept], x)
    )
    statistic = 2 * (many.llf - few.llf)
    # Other units, another order and a repeated column leave the larger model the same.
    larger = on(x[:, ::-1] * 10 + 1e6, x[:, 0], weights=weights)
    ours = likelihood_ratio_test(on(x[:, :kept], weights=weights), larger)
    assert_allclose(ours, [statistic, 4 - kept, chi2.sf(statistic, 4 - kept)], rtol=1e-5)


@pytest.mark.parametrize("degrees", [1, 2, 3, 4, 7, 50, 999, 4000])
def test_the_chi_squared_tail_matches_scipy(degrees):
    statistics = np.r_[0, np.geomspace(1e-9, 1e5, 60), degrees]
    ours = [chi_squared_tail(statistic, degrees) for statistic in statistics]
    assert_allclose(ours, chi2.sf(statistics, degrees), rtol=1e-9, atol=1e-300)


@pytest.mark.parametrize(
    ("smaller", "larger", "message"),
    [
        (lambda: on(x), lambda: on(distance), "more independent columns"),
        (lambda: on(distance), lambda: on(distance, 2 * distance), "more independent columns"),
        (lambda: on(arsenic), lambda: on(distance, np.log(arsenic)), "not nested"),
        (lambda: on(distance[1:], y=switched[1:]), lambda: on(x), "same rows"),
        (lambda: on(distance, weights=arsenic), lambda: on(x), "same rows"),
        (lambda: on(distance), lambda: on(x, l2=1), "penalized"),
        (lambda: on(distance), lambda: on(distance, switched), "no optimum"),
        (lambda: on(distance).theta, lambda: on(x), "two results"),
    ],
)
def test_fits_that_cannot_be_compared_are_refused(smaller, larger, message):
    with pytest.raises(ValueError, match=message):
        likelihood_ratio_test(smaller(), larger())


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("label", [0, 1])
@pytest.mark.parametrize("counted", [False, True])
def test_one_rare_category_costs_only_its_own_standard_error(label, counted):
    rare = np.arange(len(switched)) == np.argmax(switched == label)
    weights = np.resize([1, 2, 5] if counted else [1], len(rare))
    result = on(distance, rare, arsenic, names=["distance", "rare", "arsenic"], weights=weights)
    X = np.column_stack([np.ones(len(rare)), distance, rare, arsenic])
    theirs = sm.GLM(switched, X, sm.families.Binomial(), freq_weights=weights).fit()
    assert result.separated_by == ["rare"] and np.isnan(result.intervals()[2]).all()
    assert_allclose(result.intervals()[[0, 1, 3]], theirs.conf_int()[[0, 1, 3]], rtol=1e-5)
    lines = repr(result).splitlines()
    assert " to " in lines[3] and lines[4].split()[2:] == ["–"] * 4


def test_where_every_weight_grows_none_has_a_standard_error():
    assert np.isnan(on([1, 2, 3, 3, 4, 5], y=[0, 0, 0, 1, 1, 1]).standard_errors).all()


def deviance_with(X, y, weights, row, value):
    """By statsmodels: the least deviance among the θs that give this row this score."""
    others = null_space(row[None])
    offset = X @ row * value / (row @ row)
    family = sm.families.Binomial()
    return sm.GLM(y, X @ others, family, offset=offset, freq_weights=weights).fit().deviance


def test_likelihood_intervals_match_rs_confint_for_the_shuttle():
    temperature, damaged = datasets.challenger()
    result = fit(add_intercept(temperature), damaged)
    assert result.intervals(method="likelihood")[1] == pytest.approx([-0.5154, -0.0608], abs=1e-4)
    ratios = result.odds_ratio_intervals(method="likelihood")[1]
    assert ratios == pytest.approx(np.exp([-0.5154, -0.0608]), abs=1e-4)
    lows = [result.probability_intervals([[1, 31]], method=m)[0, 0] for m in ("likelihood", "wald")]
    assert lows == pytest.approx([0.804, 0.482], abs=1e-3)


@pytest.mark.parametrize("seed", range(25))
def test_at_each_end_the_deviance_has_risen_by_the_quantile(seed):
    rng = np.random.default_rng(seed)
    m, n, level = rng.choice([14, 30, 300]), rng.integers(1, 4), rng.choice([0.5, 0.95, 0.99])
    x = rng.normal(size=(m, n))
    y = rng.random(m) < 1 / (1 + np.exp(1 - x.sum(axis=1)))
    X = add_intercept(np.vstack([x, x[:4]]) * 10.0 ** rng.integers(-2, 3, n))
    y, weights = np.r_[y, ~y[:4]] * 1, rng.integers(2, 5, m + 4) ** (seed % 2)
    result = fit(X, y, weights=weights)
    chances = result.probability_intervals(X[:1], level, "likelihood")
    ends = np.vstack([result.intervals(level, "likelihood"), np.log(chances / (1 - chances))])
    for row, pair in zip([*np.eye(n + 1), X[0]], ends):
        rises = [deviance_with(X, y, weights, row, end) - result.deviance for end in pair]
        assert rises == pytest.approx([chi2.ppf(level, 1)] * 2, abs=1e-5)


def test_a_separating_column_has_no_likelihood_interval_and_the_others_keep_theirs():
    temperature, damaged = datasets.challenger()
    X = add_intercept(np.c_[np.r_[temperature, 60, 70], np.arange(25) >= 23])
    intervals = fit(X, np.r_[damaged, 1, 1], warn=False).intervals(method="likelihood")
    assert intervals[1] == pytest.approx([-0.5154, -0.0608], abs=1e-4) and np.isnan(intervals[2, 0])
    with pytest.raises(ValueError, match="wald"):
        fit(X[:23, :2], damaged).intervals(method="profile")
