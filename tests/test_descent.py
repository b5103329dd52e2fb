import numpy as np
import pytest
from numpy.testing import assert_allclose

from logreg_lib import (
    FitWarning,
    add_intercept,
    cost,
    datasets,
    fit,
    gradient,
    gradient_descent,
)

X, y = add_intercept(np.arange(1, 7)), [0, 0, 1, 0, 1, 1]


@pytest.mark.parametrize("l2", [0, 1])
def test_descent_reaches_the_optimum(l2):
    assert_allclose(gradient_descent(X, y, 0.3, 5000, l2).theta, fit(X, y, l2).theta, atol=1e-5)


def test_the_history_holds_the_start_and_every_step():
    run = gradient_descent(X, y, 0.1, 5, start=[1, -1])
    assert run.thetas.shape == (6, 2) and run.thetas[0].tolist() == [1, -1]
    assert_allclose(run.costs, [cost(theta, X, y) for theta in run.thetas])
    assert_allclose(run.thetas[1:], [t - 0.1 * gradient(t, X, y) for t in run.thetas[:-1]])


def test_divergence_is_reported_and_the_history_kept():
    with pytest.warns(FitWarning, match="diverged.*learning_rate"):
        run = gradient_descent(X * [1, 1000], y, 0.1, 100)
    assert run.diverged and len(run.costs) == 101 and run.costs[-1] > 1000


def test_overflow_ends_the_run():
    with pytest.warns(FitWarning, match="diverged"):
        assert len(gradient_descent(X, y, 100, 10_000, l2=100).costs) < 200


def test_a_cost_that_bounces_below_its_start_is_oscillating():
    with pytest.warns(FitWarning, match="oscillating"):
        assert not gradient_descent(X, y, 1.2, 500).diverged


def test_no_run_that_settles_or_ends_lower_is_ever_called_diverged():
    size, malignant = datasets.tumors(overlapping=True)
    raw, seen = add_intercept(size), set()
    for rate in [0.4, 0.63, 0.79, 1, 4, 10]:
        settles = gradient_descent(raw, malignant, rate, 5000, warn=False).costs[-1] < 0.3303
        for steps in [1, 2, 5, 50, 51]:
            run = gradient_descent(raw, malignant, rate, steps, warn=False)
            assert not (run.diverged and (settles or run.costs[-1] < run.costs[0])), (rate, steps)
            seen.add(run.trouble)
    assert seen == {"", "oscillating", "diverged"}


def test_on_separable_points_any_rate_settles():
    with pytest.warns(FitWarning, match="oscillating"):
        assert gradient_descent(X, sorted(y), 100, 3).costs[-1] > 1
    assert gradient_descent(X, sorted(y), 100, 500).costs[-1] < 0.01


def test_only_a_long_run_shows_progress(capsys, monkeypatch):
    gradient_descent(X, y, 0.1, 3)
    assert not capsys.readouterr().err
    monkeypatch.setattr("logreg_lib.solver.history.QUIET_SECONDS", 0)
    gradient_descent(X, y, 0.1, 3)
    assert capsys.readouterr().err.endswith("step 3 of 3\n")


@pytest.mark.parametrize(
    ("steps", "message"), [(10**10, "too large"), (2.5, "whole"), (-1, "0 or")]
)
def test_bad_steps(steps, message):
    with pytest.raises(ValueError, match=message):
        gradient_descent(X, y, 0.1, steps)
