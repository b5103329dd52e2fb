"""pandas rows and columns are never paired against their labels."""

import copy
import inspect
import pickle

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from matplotlib.figure import Figure
from numpy.testing import assert_allclose

import logreg_lib as lib
from logreg_lib import figures, plots
from logreg_lib.inputs.labeled import labels_of

rng = np.random.default_rng(0)
D = pd.DataFrame({"one": 1.0, "age": rng.normal(50, 9, 80), "dose": rng.normal(2, 1, 80)})
y = pd.Series(rng.binomial(1, lib.sigmoid(D.dose - 2)))
theta = pd.Series([-1, 0.01, 0.5], index=D.columns)

ON_ROWS = {
    "fit": lambda X, y: lib.fit(X, y).theta,
    "weights": lambda X, y: lib.fit(X, X.dose > 0.04 * X.age, 1, weights=y + 1).theta,
    "fit_softmax": lambda X, y: lib.fit_softmax(X, y).theta,
    "fit_one_vs_rest": lambda X, y: lib.fit_one_vs_rest(X, y).theta,
    "fit_line": lib.fit_line,
    "gradient_descent": lambda X, y: lib.gradient_descent(X, y, 1e-4, 3).theta,
    "cost": lambda X, y: lib.cost(theta, X, y),
    "gradient": lambda X, y: lib.gradient(theta, X, y),
    "log_loss": lambda X, y: lib.log_loss(X.dose, y).mean(),
    "confusion": lambda X, y: lib.confusion(y, X.dose > 2),
    "roc": lambda X, y: lib.roc(y, X.dose).area,
    "precision_recall": lambda X, y: lib.precision_recall(y, X.dose).average_precision,
    "calibration": lambda X, y: lib.calibration(y, X.age / 100).observed,
}

ON_COLUMNS = {
    "standardizer": lambda X: lib.standardizer(D)(X),
    "predict_proba": lambda X: lib.fit(D, y).predict_proba(X),
    "predict": lambda X: lib.fit(D, y).predict(X),
    "named": lambda X: lib.fit(D.to_numpy(), y, names=["age", "dose"]).predict_proba(X),
    "softmax": lambda X: lib.fit_softmax(D, y).predict_proba(X),
    "one_vs_rest": lambda X: lib.fit_one_vs_rest(D, y).predict(X),
    "score": lambda X: lib.score(theta, X),
    "cost": lambda X: lib.cost(theta, X, y),
    "start": lambda X: lib.gradient_descent(X, y, 1e-4, 3, start=theta).costs,
}


@pytest.mark.parametrize("call", ON_ROWS.values(), ids=ON_ROWS)
def test_rows_out_of_step_are_refused_and_the_advice_works(call):
    by_age = D.sort_values("age")
    with pytest.raises(ValueError, match="different indexes.*same table"):
        call(by_age, y)
    assert_allclose(call(by_age, y.loc[by_age.index]), call(D, y), atol=1e-9)


@pytest.mark.parametrize("call", ON_COLUMNS.values(), ids=ON_COLUMNS)
def test_columns_are_matched_by_name(call):
    same = [D[["one", "dose", "age"]], D[["dose", "age", "one"]], D.rename(columns={"one": "1"})]
    for X in [*same, pd.DataFrame(D.to_numpy())]:
        assert_allclose(call(X), call(D.to_numpy()))
    with pytest.raises(ValueError, match="'weight'.*'dose'"):
        call(D.rename(columns={"dose": "weight"}))


def test_the_gradient_has_the_order_of_theta():
    assert_allclose(lib.gradient(theta, D[["one", "dose", "age"]], y), lib.gradient(theta, D, y))


BUILDERS = {
    "add_intercept": lib.add_intercept,
    "polynomial_features": lambda x: lib.polynomial_features(x, 1),
    "standardizer": lambda x: lib.standardizer(X := lib.add_intercept(x))(X),
}


@pytest.mark.parametrize("build", BUILDERS.values(), ids=BUILDERS)
def test_arrays_made_from_a_table_are_checked_as_the_table_is(build):
    x = D[["age", "dose"]]
    result, in_order_of_age = lib.fit(build(x), y), build(x.sort_values("age"))
    assert result.names[1:] == ["age", "dose"]
    with pytest.raises(ValueError, match="different indexes"):
        lib.fit(in_order_of_age, y)
    for h in (lib.predict_proba(result.theta, in_order_of_age), result.predict(in_order_of_age)):
        with pytest.raises(ValueError, match="different indexes"):
            lib.confusion(y, h) if h.dtype.kind == "i" else lib.roc(y, h)
    swapped = build(x[["dose", "age"]])
    assert_allclose(lib.predict_proba(result.theta, swapped), result.predict_proba(build(x)))


X, SWAPPED = (lib.add_intercept(D[columns]) for columns in (["age", "dose"], ["dose", "age"]))
SORTED = lib.add_intercept(D[["age", "dose"]].sort_values("age"))
RESULT = lib.fit(X, y)


def test_such_arrays_behave_as_any_other():
    h, plain = RESULT.predict_proba(X), np.asarray(RESULT.predict_proba(X))
    assert type(X.mean()) is np.float64 and repr(h) == repr(plain)
    assert D.assign(h=h).sort_values("age")["h"].sort_index().tolist() == h.tolist()
    assert lib.fit(X[::-1], y[::-1]).converged
    for work in [np.diff, np.sort, np.median, np.unique, np.cumsum, np.flip, np.argsort, np.std]:
        assert_allclose(work(h), work(plain))
        assert not labels_of(work(h)), work
    assert_allclose(np.cov(X[:, 1:].T), np.cov(D.age, D.dose))
    assert_allclose(h[:, None] * X, plain[:, None] * np.asarray(X))


def in_place(array):
    array = array.copy()
    array *= 1
    return array


SAME = {
    "copy": lambda a: a.copy(),
    "np.copy": np.copy,
    "copy.copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickled": lambda a: pickle.loads(pickle.dumps(a)),
    "pickled with buffers": lambda a: pickle.loads(pickle.dumps(a, 5)),
    "astype": lambda a: a.astype(np.longdouble),
    "arithmetic": lambda a: -(0 - 2 * a) / np.full(a.shape[-1], 2),
    "in place": in_place,
    "round": lambda a: np.round(a.round(14), 13),
    "clip": lambda a: np.clip(a.clip(-999, 999), -998, 998),
    "where": lambda a: np.where(a < 999, a, 0),
    "whole slice": lambda a: a[:],
}


@pytest.mark.parametrize("same", SAME.values(), ids=SAME)
def test_labels_last(same):
    assert_allclose(lib.predict_proba(same(RESULT.theta), same(SWAPPED)), RESULT.predict_proba(X))
    with pytest.raises(ValueError, match="different indexes"):
        lib.confusion(y, same(RESULT.predict_proba(same(SORTED))) >= 0.5)


def test_a_slice_keeps_the_labels_of_the_axes_that_it_leaves_whole():
    for rows in ([5, 2], slice(3), np.asarray(y) == 1):
        assert_allclose(RESULT.predict_proba(SWAPPED[rows]), RESULT.predict_proba(X)[rows])
    with pytest.raises(ValueError, match="different indexes"):
        lib.roc(y, lib.fit_softmax(X, y).predict_proba(SORTED)[:, 1])


@pytest.mark.parametrize(
    "mix",
    [
        lambda: SWAPPED @ RESULT.theta,
        lambda: RESULT.predict_proba(SORTED) - y,
        lambda: RESULT.theta - lib.fit(SWAPPED, y).theta,
        lambda: lib.roc(y, lib.sigmoid(SORTED @ RESULT.theta)),
    ],
)
def test_arithmetic_does_not_pair_what_is_out_of_step(mix):
    with pytest.raises(ValueError, match="different (orders|indexes)"):
        mix()


@pytest.mark.parametrize(
    "find",
    [
        lambda X: lib.gradient_descent(X, y, 1e-4, 3).theta,
        lambda X: lib.gradient_descent(X, y, 1e-4, 3).thetas[2],
        lambda X: np.zeros(3) - lib.gradient(np.zeros(3), X, y),
        lambda X: lib.fit_line(X, y),
        lambda X: lib.fit_softmax(X, y).theta[:, 1],
    ],
)
def test_every_theta_knows_its_columns(find):
    assert_allclose(lib.score(find(X), SWAPPED), lib.score(find(X), X))


def test_names_that_only_count_the_columns_go_by_position():
    h = RESULT.predict_proba(X)
    theirs = sm.Logit(y, X).fit(disp=0)
    assert_allclose(lib.predict_proba(theirs.params, X), theirs.predict())
    for names in (["θ0", "θ1", "θ2"], ["θ₀", "θ₁", "θ₂"], ["theta_0", "theta_1", "theta_2"], None):
        assert_allclose(lib.predict_proba(pd.Series(np.asarray(RESULT.theta), names), X), h)
    # Here statsmodels' x1 is the table's x2, and nothing says so.
    odd = lib.add_intercept(D[["age", "dose"]].set_axis(["x2", "x1"], axis=1))
    with pytest.raises(ValueError, match="in that order"):
        lib.predict_proba(sm.Logit(y, odd).fit(disp=0).params, odd)


@pytest.mark.parametrize("build", [lib.add_intercept, lambda x: lib.polynomial_features(x, 1)])
def test_columns_that_pandas_numbered_keep_their_numbers(build):
    table = pd.DataFrame(D[["age", "dose"]].to_numpy())
    result = lib.fit(build(table), y)
    assert result.names[1:] == ["x₁", "x₂"]
    for same in (build(table[[1, 0]]), X):
        assert_allclose(result.predict_proba(same), RESULT.predict_proba(X))


def test_an_index_is_known_by_its_labels_and_not_by_its_type():
    assert_allclose(lib.fit(X, y.set_axis(y.index.astype("Int64"))).theta, RESULT.theta)


def test_a_standardizer_and_a_fit_can_be_pickled():
    standardize, result = pickle.loads(pickle.dumps((lib.standardizer(X), RESULT)))
    assert_allclose(standardize(SWAPPED), lib.standardizer(X)(X))
    assert_allclose(result.predict_proba(SWAPPED), RESULT.predict_proba(X))


def plotted(function):
    def call(**arguments):
        function(ax := Figure().subplots(), **arguments)
        return np.sort(np.vstack([line.get_xydata() for line in ax.lines]) @ [1, np.pi])

    return call


def straight(theta, x1, x2):
    return theta[0] + theta[1] * x1 + theta[2] * x2


def rates(tp, fp, fn, tn):
    return {"recall": tp / (tp + fn), "precision": tp / (tp + fp), "false positive rate": fp / 80}


x, counts = D[["age", "dose"]], pd.Series(rng.integers(1, 5, 80))
h = lib.sigmoid(D.dose - 2)
named = pd.Series(np.asarray(RESULT.theta), ["intercept", "age", "dose"])
JUDGED = {"y": y, "h": pd.Series(h), "weights": counts}
# Each function, and the labeled arguments that it pairs.
PAIRINGS = {
    "fit": (lambda **a: lib.fit(**a).cost, {"X": D, "y": y, "weights": counts}),
    "fit_softmax": (lambda **a: lib.fit_softmax(**a).predict_proba(D), {"X": D, "y": y}),
    "fit_one_vs_rest": (lambda **a: lib.fit_one_vs_rest(**a).predict_proba(D), {"X": D, "y": y}),
    "fit_line": (lambda **a: lib.score(lib.fit_line(**a), D), {"X": D, "y": y}),
    "gradient_descent": (
        lambda **a: lib.gradient_descent(**a, learning_rate=1e-4, steps=3).costs,
        {"X": D, "y": y, "start": theta},
    ),
    "score": (lambda **a: np.sort(lib.score(**a)), {"theta": theta, "X": D}),
    "predict_proba": (lambda **a: np.sort(lib.predict_proba(**a)), {"theta": theta, "X": D}),
    "predict": (lambda **a: np.sort(lib.predict(**a)), {"theta": theta, "X": D}),
    "cost": (lib.cost, {"theta": theta, "X": D, "y": y}),
    "gradient": (lambda **a: np.sort(lib.gradient(**a)), {"theta": theta, "X": D, "y": y}),
    "log_loss": (lambda **a: lib.log_loss(**a).sum(), {"z": D.dose, "y": y}),
    "standardizer": (lambda **a: np.sort(lib.standardizer(**a)(D)), {"X": D, "weights": counts}),
    "confusion": (lib.confusion, {"y": y, "predicted": D.dose > 2, "weights": counts}),
    "roc": (lib.roc, JUDGED),
    "precision_recall": (lib.precision_recall, JUDGED),
    "calibration": (lib.calibration, JUDGED),
    "split_counts": (lib.split_counts, {"y": y, "weights": counts}),
    "folds": (lib.folds, {"y": y, "weights": counts}),
    "equation": (lambda theta: lib.equation(theta, ["1", "age", "dose"]), {"theta": named}),
    "Points": (lambda **a: lib.Points(**a).value[1], {"x": x, "y": y}),
    "plots.points": (plotted(plots.points), {"x1": D.age, "x2": D.dose, "y": y}),
    "plots.rings": (plotted(plots.rings), {"x1": D.age, "x2": D.dose}),
    "plots.curve": (plotted(plots.curve), {"x": D.age, "y": D.dose}),
    "plots.stems": (plotted(plots.stems), {"x": D.age, "start": D.dose, "end": y}),
    "scaled_theta": (
        lambda **a: figures.scaled_theta(straight, **a).readout,
        {"theta": named, "x": x, "y": y},
    ),
    "boundary_by_hand": (
        lambda **a: figures.boundary_by_hand(straight, **a).readout,
        {"x": x, "y": y, "start": named},
    ),
    "threshold_tradeoff": (
        lambda **a: figures.threshold_tradeoff(rates, **a).readout,
        {"theta": named, "x": x, "y": y},
    ),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", PAIRINGS)
def test_shuffling_one_argument_gives_the_same_answer_or_is_refused(name, seed):
    call, arguments = PAIRINGS[name]
    expected, rng = call(**arguments), np.random.default_rng(seed)
    for key, table in arguments.items():
        for axis in range(table.ndim):
            mixed = table.take(rng.permutation(table.shape[axis]), axis)
            try:
                found = call(**arguments | {key: mixed})
            except ValueError:
                continue
            if isinstance(expected, str):
                assert found == expected, (key, axis)
            else:
                assert_allclose(np.hstack([found]), np.hstack([expected]), 1e-7, err_msg=key)


def test_every_function_that_takes_two_arrays_is_shuffled_above():
    def arrays(name):
        function = getattr(lib, name)
        given = inspect.signature(function).parameters.values() if callable(function) else []
        return sum(
            "ArrayLike" in str(each.annotation) or "SupportsArray" in str(each) for each in given
        )

    pairing = {name for name in lib.__all__ if name != "FitWarning" and arrays(name) > 1}
    assert len(pairing) > 12 and pairing <= set(PAIRINGS)


def takes_labels(name):
    function = getattr(figures, name)
    return inspect.isfunction(function) and "y" in inspect.signature(function).parameters


@pytest.mark.parametrize("name", [*filter(takes_labels, vars(figures))])
def test_every_figure_refuses_rows_that_are_out_of_step(name):
    parameters = inspect.signature(function := getattr(figures, name)).parameters
    others = {key: None for key, each in parameters.items() if each.default is each.empty}
    rows = "x" if "x" in parameters else "h" if "h" in parameters else "z"
    if "losses" in others:
        others["losses"] = {"a": None, "b": None}
    with pytest.raises(ValueError, match="different indexes"):
        function(**others | {rows: pd.Series(h, D.index).sort_values(), "y": y})
