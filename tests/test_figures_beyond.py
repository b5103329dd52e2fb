"""Lessons 11 to 13: do what each "Try it" says, and find what its answer claims."""

import re
from itertools import product

import nbformat
import numpy as np
import pytest
import statsmodels.api as sm

from logreg_cli.lessons import lessons_in
from logreg_lib import add_intercept, cost, datasets, figures, fit, sigmoid


class Lesson:
    """A lesson's formulas, with one edit if wanted. Its explorers are made when asked for."""

    def __init__(self, number, old="", new=""):
        cells = nbformat.read(lessons_in(None)[number], as_version=4).cells
        code = [cell for cell in cells if cell.cell_type == "code"]
        assert any(old in cell.source for cell in code)
        self.calls, self.names = {}, {"__name__": "__main__"}
        for cell in code:
            tags, source = set(cell.metadata.get("tags", [])), cell.source.replace(old, new)
            if "explorer" in tags:
                self.calls[cell.id] = source
            elif tags <= {"setup", "formula"}:
                exec(source, self.names)

    def __getitem__(self, code):
        """The explorer of the cell with this id, or else the value of this expression."""
        return eval(self.calls.get(code, code), self.names)


def read(explorer, **values):
    explorer.set(**values)
    return explorer.readout


def figure_after(words, explorer, **values):
    found = re.search(re.escape(words) + r" ?(−?[\d.]*\d)", read(explorer, **values))
    return float(found[1].replace("−", "-"))


def test_11_the_spread_is_the_standard_error_and_falls_like_a_root():
    fan = Lesson(11)["fan"]
    spreads = [figure_after("θ₁ is", fan, m=m) for m in (100, 200, 400, 1600)]
    assert spreads == [0.22, 0.14, 0.10, 0.05]
    assert figure_after("standard error of", fan) == 0.05
    assert figure_after("θ₁ is", Lesson(11, "uniform(1, 8", "uniform(4, 5")["fan"]) == 0.78


def test_11_one_interval_in_twenty_misses_at_any_size():
    misses = Lesson(11)["misses"]
    for m in (100, 400, 1600):
        assert 3.5 < figure_after("were run,", misses, m=m, studies=100) < 6.5
    assert 28 < figure_after("were run,", Lesson(11, "1.96 *", "1 *")["misses"], studies=100) < 36


def test_11_small_studies_miss_a_real_effect_or_exaggerate_it():
    power = Lesson(11)["power"]
    assert 4 < figure_after("studies (", power) < 6
    assert figure_after("studies (", power, effect=0.1) == 14
    assert figure_after("θ₁ is", power) == 0.27
    assert figure_after("studies (", power, m=1600) > 95


def test_11_formulas_match_statsmodels():
    lesson, (x, y) = Lesson(11), datasets.challenger()
    theirs = sm.Logit(y, add_intercept(x)).fit(disp=False)
    assert lesson["p_value(estimate, error)"] == pytest.approx(theirs.pvalues[1])
    assert lesson["interval(estimate, error)"] == pytest.approx(theirs.conf_int()[1], abs=1e-4)
    band = theirs.get_prediction([[1, 31]]).conf_int()[0]
    assert lesson["band(result, np.array([1, 31]))"] == pytest.approx(band, abs=1e-4)


def test_11_separable_resamples_count_in_the_bootstrap_interval():
    lesson = Lesson(11)
    bootstrap = lesson["bootstrap"]
    assert "so far: 15.\nWald: −0.44 to −0.02. Bootstrap: −0.09 or less" in bootstrap.readout
    assert "has no best θ" in read(bootstrap, resamples=36)
    rng = np.random.default_rng(0)
    x, y = [lesson["resample"](*datasets.challenger(), rng) for _ in range(36)][-1]
    assert x[y == 1].max() <= x[y == 0].min()

    biopsies = figures.bootstrap(lesson["resample"], *datasets.biopsies("mean radius"))
    assert "Wald: 0.85 to 1.22. Bootstrap: 0.90 to 1.25" in biopsies.readout


def test_11_resampling_x_and_y_apart_centers_the_slopes_on_zero():
    def apart(x, y, rng):
        return rng.choice(x, len(x)), rng.choice(y, len(y))

    bootstrap = figures.bootstrap(apart, *datasets.challenger())
    low, high = figure_after("Bootstrap:", bootstrap), float(bootstrap.readout.split()[-1][:-1])
    assert low < -0.1 and high > 0.1 and abs(low + high) < 0.1


def test_11_the_band_at_launch_depends_on_the_model():
    band = Lesson(11)["launch-day"]
    assert "h is over 0.999. The band runs from 0.482 to" in read(band, at=31)
    assert "from under 0.001 to over 0.999" in read(band, squared=True)


def test_12_the_risk_ratio_depends_on_the_baseline():
    lesson = Lesson(12)
    assert round(lesson["survived[male == 1].mean()"], 3) == 0.205
    ratios = lesson["ratios"]
    assert "75.2%" in read(ratios, baseline=20.5)
    assert "Odds ratio: 11.78. Risk ratio: 3.67" in ratios.readout
    assert "Odds ratio: 11.78. Risk ratio: 1.01" in read(ratios, baseline=99)
    headline = Lesson(12, "return odds / (1 + odds)", "return odds_ratio * baseline")["ratios"]
    assert "241.6%, which has no odds" in read(headline, baseline=20.5)


def test_12_the_sign_flips_wherever_the_formula_puts_its_columns():
    for edit in [(), ("[male, *indicators]", "[*indicators, 1 - male]")]:
        departments = Lesson(12, *edit)["departments"]
        assert "1.84 (1.62 to 2.09)" in departments.readout
        assert "0.90 (0.77 to 1.06)" in read(departments, split=True)
    assert figure_after("would be", departments, moved=100) < 1
    varying = Lesson(12, "[male, ", "[male, male * (department == 0), ")["departments"]
    assert "it varies from 0.35" in read(varying, split=True)


def test_12_the_slopes_part_and_a_term_for_boys_fits_better():
    lesson = Lesson(12)
    slopes, best = lesson["slopes"], lesson["fit(with_product(age, male), survived).theta[3]"]
    assert "θ = [0.493, 0.023, −1.154, −0.046]" in read(slopes, weight=best)
    assert figure_after("which is", slopes) == 17.9
    boys = Lesson(12, "age * male]", "(age < 13) * male]")["slopes"]
    assert figure_after("which is", boys, weight=1.98) == 32.5

    age, male, cabin = datasets.titanic()[0].T
    first_class = cabin[male == 0] == 1
    assert first_class[age[male == 0] >= 40].mean() > 2 * first_class[age[male == 0] < 18].mean()


def test_12_the_log_fits_best_and_a_change_of_unit_changes_nothing():
    residuals = Lesson(12, '"log": np.log', '"log": np.log, "root": np.sqrt')["residuals"]
    shapes = ["squared", "as it is", "times 10", "root", "log"]
    deviances = [figure_after("Deviance:", residuals, shape=shape) for shape in shapes]
    assert deviances == [3976.4, 3930.7, 3930.7, 3911.5, 3898.4]
    assert "band: 1 of 10" in residuals.readout


def errors_by_start(explorer, **values):
    return [figure_after("Errors:", explorer, start=start, **values) for start in range(1, 9)]


def test_13_three_gentle_cuts_make_the_ring_and_linear_ones_cannot():
    cuts = Lesson(13)["cuts"]
    assert figure_after("Errors:", cuts, turn2=120, turn3=240) > 0
    assert figure_after("Errors:", cuts, steepness=3, theta0=-0.85) == 0
    linear = Lesson(13, "sigmoid(X @ W)", "X @ W")["cuts"]
    for turn2, turn3 in product(range(0, 360, 120), repeat=2):
        assert figure_after("Errors:", linear, turn2=turn2, turn3=turn3) > 20


def test_13_a_step_follows_the_slope_of_the_cost():
    lesson, rng = Lesson(13), np.random.default_rng(0)
    X, y = lesson["add_intercept(ring)"], lesson["outside"]

    def cost_of(weights):
        hidden = add_intercept(sigmoid(X @ weights[:9].reshape(3, 3)))
        return cost(weights[9:], hidden, y)

    weights = rng.normal(size=13)
    W, theta = lesson["step"](weights[:9].reshape(3, 3), weights[9:], X, y, alpha=1)
    nudged = [(cost_of(weights + e) - cost_of(weights - e)) / 2e-6 for e in 1e-6 * np.eye(13)]
    assert weights - np.r_[W.ravel(), theta] == pytest.approx(nudged, abs=1e-7)


def test_13_some_starts_stall():
    assert errors_by_start(Lesson(13)["starts"], step=200) == [3, 0, 12, 13, 0, 1, 0, 0]


@pytest.mark.exhaustive
def test_13_more_steps_or_more_units_free_them():
    assert max(errors_by_start(Lesson(13, "steps=200", "steps=1000")["starts"], step=1000)) == 0
    assert max(errors_by_start(Lesson(13, "units=3", "units=8")["starts"], step=200)) == 0
    two = Lesson(13, "units=3, steps=200", "units=2, steps=1000")["starts"]
    assert min(errors_by_start(two, step=1000)) > 10


@pytest.mark.exhaustive
def test_13_a_fresh_batch_of_15_keeps_up_and_a_fixed_one_does_not():
    batches = Lesson(13)["batch-sizes"]
    costs = {
        size: [figure_after("cost is", batches, size=size, step=200, start=n) for n in range(1, 9)]
        for size in (60, 15, 1)
    }
    assert np.mean(costs[15]) < 1.2 * np.mean(costs[60]) and np.mean(costs[1]) > 0.5
    fixed = Lesson(13, "rng.permutation", "np.random.default_rng(1).permutation")["batch-sizes"]
    at_first = figure_after("cost is", fixed, size=4)
    assert figure_after("cost is", fixed, step=200) > at_first


@pytest.mark.exhaustive
def test_13_a_batch_of_one_learns_at_a_lower_rate():
    lesson = Lesson(13, "alpha=3", "alpha=0.2")
    slow = lesson["figures.network_batches(batch_step, z, ring, outside, steps=5000)"]
    assert figure_after("cost is", slow, size=1, step=5000) < 0.2


def test_13_units_that_start_at_zero_move_and_stay_alike():
    lesson, W, theta = Lesson(13), np.zeros((3, 3)), np.zeros(4)
    X, y, step = lesson["add_intercept(ring)"], lesson["outside"], lesson["step"]
    for _ in range(1000):
        W, theta = step(W, theta, X, y)
    assert W.any() and np.allclose(W, W[:, :1])
    assert np.sum((lesson["z"](W, theta, X) >= 0) != y) >= 22


def test_13_weights_that_blow_up_are_reported():
    starts = Lesson(13, "sigmoid(X @ W)", "X @ W")["starts"]
    assert "off the scale. The weights have blown up." in read(starts, step=200)


OTHER_DATA = [
    (11, "fan_of_fits(incomes, [2, -0.00005])"),
    (11, "interval_misses(interval, incomes, [2, -0.00005])"),
    (11, "p_values(p_value, incomes, [2, -0.00005])"),
    (11, "bootstrap(resample, [1, 2, 3, 4, 5], [0, 1, 0, 0, 0])"),
    (11, "confidence_band(band, *datasets.wells('distance'), out_to=900)"),
    (12, "odds_against_risk(with_effect, 0.2)"),
    (12, "pooled_or_split(features, *datasets.titanic('male', 'class'), np.ones(1046))"),
    (12, "interaction(with_product, *datasets.wells('distance', 'association'))"),
    (12, "binned_residuals(features, shapes, *datasets.biopsies('mean texture', 'mean area'))"),
    (13, "three_cuts(hidden, z, *datasets.biopsies('mean radius', 'mean texture'))"),
    (13, "network_starts(step, z, *datasets.noisy_ring(), units=6, steps=35)"),
    (13, "network_batches(batch_step, z, ring[::5], outside[::5], units=1, steps=35)"),
]


def incomes(theta, m, rng):
    x = rng.uniform(10_000, 90_000, m)
    return x, rng.random(m) < sigmoid(theta[0] + theta[1] * x)


@pytest.mark.parametrize(
    ("number", "call"), OTHER_DATA, ids=[c.split("(")[0] for _, c in OTHER_DATA]
)
def test_each_figure_suits_other_data(number, call):
    lesson = Lesson(number)
    lesson.names["incomes"] = incomes
    explorer = lesson[f"figures.{call}"]
    start, controls = explorer.values, explorer._drawing.board.controls
    readouts = {explorer.readout}
    for name, control in controls.items():
        for end in (control.low, control.high) if hasattr(control, "low") else ():
            readouts.add(read(explorer, **start | {name: end}))
    assert len(readouts) > 1 and not re.search(r"\b(nan|inf)\b", " ".join(readouts))


def test_the_band_figure_follows_the_data():
    x, y = datasets.wells("distance")
    band = figures.confidence_band(Lesson(11)["band"], x, y, out_to=900)
    assert figure_after("h is", band, at=900) == round(
        fit(add_intercept(x), y).predict_proba([[1, 900]])[0], 3
    )
    assert band.figure.axes[0].get_xlim()[1] >= 900


@pytest.mark.parametrize(
    ("number", "call", "message"),
    [
        (11, "fan_of_fits(study, [1, 2, 3])", "θ₀, θ₁"),
        (11, "fan_of_fits(study, [-45000, 10000])", "must overlap"),
        (11, "interval_misses(lambda *_: (np.nan, 1), study, truth)", "no finite number"),
        (12, "odds_against_risk(with_effect, -1)", "0.01 to 100"),
        (12, "interaction(with_product, wells, switched)", "two groups"),
        (12, "pooled_or_split(features, passengers[:, ::-1], survived, 1 + male)", "each stratum"),
    ],
)
def test_bad_input_is_refused_with_its_cause(number, call, message):
    with pytest.raises(ValueError, match=message):
        Lesson(number)[f"figures.{call}"]


@pytest.mark.parametrize(
    "number, name, cell",
    [
        (4, "move", "moving-explorer"),
        (6, "newton_step", "newton-explorer"),
        (7, "error", "degree-explorer"),
        (8, "rates", "tradeoff-explorer"),
        (8, "bill", "price-explorer"),
        (11, "study", "fan"),
        (11, "resample", "bootstrap"),
        (11, "band", "launch-day"),
        (12, "with_departments", "departments"),
        (12, "with_product", "slopes"),
        (13, "hidden", "cuts"),
        (13, "step", "starts"),
    ],
)
def test_a_formula_with_no_return_is_told_so(number, name, cell):
    lesson = Lesson(number)
    exec(f"def {name}(*arguments): pass", lesson.names)
    with pytest.raises(ValueError, match=f"`{name}` returns nothing"):
        lesson[cell]
