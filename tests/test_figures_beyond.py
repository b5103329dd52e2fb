"""Lessons 11 to 15: do what each "Try it" says, and find what its answer claims."""

import re
from itertools import product

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import chi2

from logreg_cli.export.packs import solved as solutions_of
from logreg_cli.lessons import find_lesson
from logreg_cli.page.lesson import read_lesson
from logreg_lib import add_intercept, cost, datasets, figures, fit, sigmoid

from .lesson_runs import (
    Lesson,
    after,
    explorers_on,
    new_kernel,
    press,
    read,
    run,
    shared_lesson,
    shows,
)


def test_11_the_spread_is_the_standard_error_and_falls_like_a_root():
    lesson = shared_lesson(11)
    fan = lesson.explorer("fan")
    spreads = [after("θ₁ is", fan, m=m) for m in (100, 200, 400, 1600)]
    assert spreads == [0.22, 0.14, 0.10, 0.05]
    assert after("standard error of", fan) == 0.05
    lesson.states("fan-try", "at m = 100, 200 and 400.")
    lesson.states(
        "fan-why",
        "From 100 patients to 400, the spread goes from {} to {}.",
        spreads[0],
        spreads[2],
    )
    alike = lesson.what_if("fan", "all alike")
    assert after("θ₁ is", alike) == 0.78
    lesson.states("fan-try", "from 4 to 5 cm")
    lesson.states(
        "fan-why", "at m = {} the spread grows to {}.", alike.values["m"], after("θ₁ is", alike)
    )


def test_11_one_interval_in_twenty_misses_at_any_size():
    lesson = shared_lesson(11)
    misses = lesson.explorer("misses")
    for m in (100, 400, 1600):
        assert 3.5 < after("were run,", misses, m=m, studies=100) < 6.5
    assert 28 < after("were run,", lesson.what_if("misses", "a reach of 1"), studies=100) < 36
    lesson.states("misses-try", "run 100 studies. Then raise m to 1,600,")
    lesson.states("misses-why", "About 1 in 20 misses, at either size")
    lesson.states("misses-why", "With a reach of 1, about a third miss")
    covered = 100 - 100 * lesson["p_value(interval(0, 1)[1], 1)"]
    lesson.states("misses-why", 'So "{}%" describes', covered)
    lesson.states("misses-why", "about {}% hold the truth", covered)


def test_11_small_studies_miss_a_real_effect_or_exaggerate_it():
    lesson = shared_lesson(11)
    power = lesson.explorer("power")
    assert 4 < after("studies (", power) < 6
    assert after("studies (", power, effect=0.1) == 14
    assert after("θ₁ is", power) == 0.27
    lesson.states("power-try", "Set the true θ1 to 0.1.")
    lesson.states("power-why", "Only {}% do.", after("studies (", power))
    lesson.states("power-why", "are {} from zero, where the truth is 0.1.", after("θ₁ is", power))
    lesson.states("power-why", "the {} fixes only the false alarms", after("p <", power))
    assert after("studies (", power, m=1600) > 95
    lesson.states("power-why", "It takes about 1,600 patients")


def test_11_formulas_match_statsmodels():
    lesson, (x, y) = shared_lesson(11), datasets.challenger()
    theirs = sm.Logit(y, add_intercept(x)).fit(disp=False)
    assert lesson["p_value(estimate, error)"] == pytest.approx(theirs.pvalues[1])
    assert lesson["interval(estimate, error)"] == pytest.approx(theirs.conf_int()[1], abs=1e-4)
    band = theirs.get_prediction([[1, 31]]).conf_int()[0]
    assert lesson["band(result, np.array([1, 31]))"] == pytest.approx(band, abs=1e-4)


def test_11_separable_resamples_count_in_the_bootstrap_interval():
    lesson = shared_lesson(11)
    bootstrap = lesson.explorer("bootstrap")
    assert "so far: 15.\n" in bootstrap.readout
    assert "Wald: −0.44 to −0.02. Bootstrap: −0.09 or less" in bootstrap.readout
    separable, resamples = after("so far", bootstrap), bootstrap.values["resamples"]
    lesson.states("bootstrap-seen", "happens in {} of the {}.", separable, resamples)
    assert separable / resamples > 0.025
    lesson.states("bootstrap-seen", "They are more than 2.5%")
    lesson.states(
        "bootstrap-seen", "Wald interval, {} to {},", *shows(bootstrap, "Wald: {} to {}.")
    )
    assert "has no best θ" in read(bootstrap, resamples=36)
    lesson.states("bootstrap-try", "go to number 36.")
    rng = np.random.default_rng(0)
    x, y = [lesson["resample"](*datasets.challenger(), rng) for _ in range(36)][-1]
    assert x[y == 1].max() <= x[y == 0].min()
    ends = [end(x[y == label]) for label in (0, 1) for end in (min, max)]
    assert shows(bootstrap, "y = 0 from {} to {}, and y = 1 from {} to {}.") == ends

    biopsies = figures.bootstrap(lesson["resample"], *datasets.biopsies("mean radius"))
    assert "Wald: 0.85 to 1.22. Bootstrap: 0.90 to 1.25" in biopsies.readout
    assert "Bootstrap: −0.23 to −0.23" in lesson.what_if("bootstrap", "no replacement").readout


def test_11_resampling_x_and_y_apart_centers_the_slopes_on_zero():
    def apart(x, y, rng):
        return rng.choice(x, len(x)), rng.choice(y, len(y))

    bootstrap = figures.bootstrap(apart, *datasets.challenger())
    low, high = after("Bootstrap:", bootstrap), float(bootstrap.readout.split()[-1][:-1])
    assert low < -0.1 and high > 0.1 and abs(low + high) < 0.1


def test_11_the_band_at_launch_depends_on_the_model():
    lesson = shared_lesson(11)
    band = lesson.explorer("launch-day")
    assert "h is over 0.999." in read(band, at=31)
    lesson.states("band-try", "down to {} °F, and on to 31 °F", lesson["temperature"].min())
    lows = after("likelihood", band), after("Wald", band)
    assert lows == (0.804, 0.482)
    lesson.states("band-why", "It reaches down to {}, where Wald's reaches {}.", *lows)
    lesson.states("band-why", "all the way to 31 °F")
    band.set(squared=True)
    ends = shows(band, "likelihood: under {} to over {}.")
    lesson.states("band-why", "everything from {} to {}.", *ends)


def test_12_the_risk_ratio_depends_on_the_baseline():
    lesson = shared_lesson(12)
    assert round(lesson["survived[male == 1].mean()"], 3) == 0.205
    ratios = lesson.explorer("ratios")
    assert "75.2%" in read(ratios, baseline=20.5)
    assert "Odds ratio: 11.78. Risk ratio: 3.67" in ratios.readout
    men = 100 * lesson["survived[male == 1].mean()"]
    lesson.states("ratio-try", "baseline to {}%", men)
    lesson.states("ratio-why", "{}% became about {}%", men, after("becomes", ratios))
    lesson.states("ratio-why", "was {} times as likely", after("Risk ratio", ratios))
    lesson.states("ratio-why", "but {} is the width of the step", lesson["weight"])
    assert "Odds ratio: 11.78. Risk ratio: 1.01" in read(ratios, baseline=99)
    headline = lesson.what_if("ratios", "as in a headline")
    assert "241.6%, which has no odds" in read(headline, baseline=20.5)
    lesson.states(
        "ratio-why",
        "At {}% it would give the women a chance of {}%",
        men,
        after("becomes", headline),
    )


def test_12_the_sign_flips_wherever_the_formula_puts_its_columns():
    for lesson in [shared_lesson(12), Lesson(12, "[male, *indicators]", "[*indicators, 1 - male]")]:
        departments = lesson.explorer("departments")
        assert "1.84 (1.62 to 2.09)" in departments.readout
        assert "0.90 (0.77 to 1.06)" in read(departments, split=True)
        ratios = after("all together", departments), after("new columns", departments)
        lesson.states("berkeley-why", "It falls from {} to {},", *ratios)
    lesson.states("berkeley-why", "95% interval, in parentheses, includes 1.")
    assert "women in C (34% admitted), men in A (62% admitted)" in departments.readout
    assert after("would be", departments, moved=100) < 1
    assert "women in A (82% admitted)" in departments.readout
    varying = Lesson(12, "[male, ", "[male, male * (department == 0), ").explorer("departments")
    assert "it varies from 0.35" in read(varying, split=True)


def test_12_the_slopes_part_and_a_term_for_boys_fits_better():
    lesson = shared_lesson(12)
    slopes, best = (
        lesson.explorer("slopes"),
        lesson["fit(with_product(age, male), survived).theta[3]"],
    )
    assert "θ = [0.493, 0.023, −1.154, −0.046]" in read(slopes, weight=best)
    assert after("which is", slopes) == 17.9
    lesson.states("slopes-why", "Each year adds {} to a woman's", shows(slopes, "[{}, {},")[1])
    boys = lesson.what_if("slopes", "boys were saved")
    press(boys, "fit it")
    gains = after("which is", boys), 17.9
    lesson.states("slopes-why", "lowers the deviance by {}, against {},", *gains)

    age, male, cabin = datasets.titanic()[0].T
    first_class = cabin[male == 0] == 1
    assert first_class[age[male == 0] >= 40].mean() > 2 * first_class[age[male == 0] < 18].mean()


def test_12_the_log_fits_best_and_a_change_of_unit_changes_nothing():
    residuals = shared_lesson(12).what_if("residuals", "add a root")
    shapes = ["squared", "as it is", "times 10", "root", "log"]
    deviances = [after("Deviance:", residuals, shape=shape) for shape in shapes]
    assert deviances == [3976.4, 3930.7, 3930.7, 3911.5, 3898.4]
    assert "band: 1 of 10" in residuals.readout
    shared_lesson(12).states("shape-why", "falls from {} to {},", deviances[1], deviances[-1])
    shared_lesson(12).states(
        "shape-why", "Times 10 changes nothing at all: the fit just divides the weight by 10."
    )


def test_12_degrees_of_freedom():
    lesson = shared_lesson(12)
    lesson.states("test-idea", "by {} or more, and five lower it by {} or", *chi2.isf(0.05, [1, 5]))
    assert lesson["drop, freedom, fits[1].odds_ratios[1]"] == pytest.approx(
        (20.204, 5, 0.349), 1e-3
    )


def test_14_twins_trade_their_weights():
    lesson = shared_lesson(14)
    twins = lesson.explorer("twins")
    assert "p = " not in twins.readout, "the start must not answer the question"
    p_values = shows(twins, "p = {} and p = {}.", moved=0.1)
    lesson.states("twins-why", "They are {} and {}.", *p_values)
    rise = after("up by", twins, moved=3)
    lesson.states(
        "twins-why", "moving 3 from one to the other raises the deviance by only {}.", rise
    )
    assert lesson["fit(add_intercept(radius), cancer).p_values[1]"] < 1e-20
    sloppy = lesson.what_if("twins", "a sloppy lab")
    assert "p < 0.01 and p = 0." in read(sloppy, moved=1) and after("up by", sloppy) > 100


def test_14_dropping_negatives_moves_only_the_intercept():
    lesson = shared_lesson(14)
    balance = lesson.explorer("balance")
    whole, tenth = (shows(balance, "[{}, {}, {}]. ROC area {}.", share=s) for s in (1, 0.1))
    lesson.states("balance-why", "goes from {} to {}, but", whole[3], tenth[3])
    counts = shows(balance, "expects {} positives, and there are {}.")
    lesson.states("balance-why", "expects {} frauds where there are {}.", *counts)
    lesson.states("balance", "Only {} of", counts[1])
    lesson.states("balance-why", "which is {}.", np.log(10))
    assert np.subtract(tenth, whole)[:3] == pytest.approx([np.log(10), 0, 0], abs=0.1)


@pytest.mark.parametrize("solved", [range(6), [], [0, 1, 4, 5]], ids=["all", "none", "some"])
def test_15_the_learners_code_finds_the_circle_and_matches_scikit_learn(solved):
    lesson = read_lesson(find_lesson("15", None))
    solutions = [*solutions_of(lesson).items()]
    own = {solutions[step][0]: solutions[step][1].partition("\ncheck(")[0] for step in solved}
    code = [
        own[cell.id] + cell.source[cell.source.index("\ncheck(") :]
        if cell.id in own
        else cell.source
        for cell in lesson.code
    ]
    with new_kernel() as host:
        variables = run(code)
    (circle,) = explorers_on(host)
    assert host.verdicts.count("Correct") == len(solved)
    assert ("def own_descend" in circle.formula) == (4 in solved)
    assert after("Errors", circle, step=30) == 0
    sure = after("z =", circle, step=200)
    circle.edit(circle._editing.what_ifs["λ = 30"])
    assert abs(after("z =", circle)) < abs(sure) / 3
    theirs = np.append(variables["model"].intercept_, variables["model"].coef_)
    assert variables["yours"].round(3).tolist() == theirs.round(3).tolist()


def errors_by_start(explorer, **values):
    return [after("Errors:", explorer, start=start, **values) for start in range(1, 9)]


def test_13_three_gentle_cuts_make_the_ring_and_linear_ones_cannot():
    lesson = shared_lesson(13)
    cuts = lesson.explorer("cuts")
    lesson.states("cuts-why", "With θ = [{}, {}, {}, {}],", *shows(cuts, "θ = [{}, {}, {}, {}]"))
    assert after("Errors:", cuts, turn2=120, turn3=240) > 0
    assert after("Errors:", cuts, steepness=3, theta0=-0.85) == 0
    lesson.states("cuts-try", "Turn cut 2 to 120° and cut 3 to 240°.")
    lesson.states("cuts-try", "Lower the steepness to 3.")
    lesson.states("cuts-why", "At steepness 3, θ0 = -0.85 makes no errors")
    linear = lesson.what_if("cuts", "no sigmoid")
    for turn2, turn3 in product(range(0, 360, 120), repeat=2):
        assert after("Errors:", linear, turn2=turn2, turn3=turn3) > 20


def test_13_a_step_follows_the_slope_of_the_cost():
    lesson, rng = shared_lesson(13), np.random.default_rng(0)
    X, y = lesson["add_intercept(ring)"], lesson["outside"]

    def cost_of(weights):
        hidden = add_intercept(sigmoid(X @ weights[:9].reshape(3, 3)))
        return cost(weights[9:], hidden, y)

    weights = rng.normal(size=13)
    W, theta = lesson["step"](weights[:9].reshape(3, 3), weights[9:], X, y, alpha=1)
    nudged = [(cost_of(weights + e) - cost_of(weights - e)) / 2e-6 for e in 1e-6 * np.eye(13)]
    assert weights - np.r_[W.ravel(), theta] == pytest.approx(nudged, abs=1e-7)


def test_13_some_starts_stall():
    lesson = shared_lesson(13)
    errors = errors_by_start(lesson.explorer("starts"), step=200)
    assert errors == [3, 0, 12, 13, 0, 1, 0, 0]
    lesson.states("starts-try", "At step 200,")
    lesson.states("starts-why", "Five starts end with at most {} error", sorted(errors)[4])
    lesson.states(
        "starts-why", "Start 1 has {} errors left. Starts 3 and 4 have stalled", errors[0]
    )
    lesson.states("starts-why", "of the cost, with {} and {} errors.", *errors[2:4])


@pytest.mark.exhaustive
def test_13_more_steps_or_more_units_free_them():
    lesson = shared_lesson(13)
    assert max(errors_by_start(lesson.what_if("starts", "1,000 steps"), step=1000)) == 0
    assert max(errors_by_start(lesson.what_if("starts", "8 units"), step=200)) == 0
    assert min(errors_by_start(lesson.what_if("starts", "2 units"), step=1000)) > 10
    lesson.states("starts-why", "By step 1,000 all eight have no errors")
    lesson.states("starts-why", "With 2 units, none gets there. With 8, all are there by step 200:")


@pytest.mark.exhaustive
def test_13_a_fresh_batch_of_15_keeps_up_and_a_fixed_one_does_not():
    lesson = shared_lesson(13)
    batches = lesson.explorer("batch-sizes")
    costs = {
        size: [after("cost is", batches, size=size, step=200, start=n) for n in range(1, 9)]
        for size in (60, 15, 1)
    }
    assert np.mean(costs[15]) < 1.2 * np.mean(costs[60]) and np.mean(costs[1]) > 0.5
    gains = np.subtract(costs[60], costs[15])
    lesson.states("batch-why", "as from starts 3 and 4, or hold it back, as from start 1.")
    assert min(gains[2:4]) > 0.2 and gains[0] < -0.1
    fixed = lesson.what_if("batch-sizes", "always the same")
    assert len({*lesson["outside[np.random.default_rng(0).permutation(60)[:4]]"]}) == 2
    at_first = after("cost is", fixed, size=4)
    assert after("cost is", fixed, step=200) > at_first
    (marks,) = [line for line in fixed.figure.axes[0].lines if line.get_marker() == "s"]
    assert (marks.get_xydata() == lesson["ring[batch(60, 4, np.random.default_rng(0))]"]).all()
    points = len(lesson["outside"])
    lesson.states("batch-try", "Set the batch size to 15,")
    lesson.states("batch-try", "try a batch of 4.")
    lesson.states("batch-why", "a random 15 is a rough estimate of the mean of all {}.", points)
    lesson.states("batch-why", "At a size of 1 the noise drowns the slope")
    lesson.states("batch-why", "Given the same 4 points at every step")
    lesson.states("batch-why", "its cost on all {} ends above where it began", points)


@pytest.mark.exhaustive
def test_13_a_batch_of_one_learns_at_a_lower_rate():
    lesson = Lesson(13, "alpha=3", "alpha=0.2")
    slow = lesson["figures.network_batches(batch_step, z, ring, outside, steps=5000)"]
    assert after("cost is", slow, size=1, step=5000) < 0.2


def test_13_units_that_start_at_zero_move_and_stay_alike():
    lesson, W, theta = shared_lesson(13), np.zeros((3, 3)), np.zeros(4)
    X, y, step = lesson["add_intercept(ring)"], lesson["outside"], lesson["step"]
    for _ in range(1000):
        W, theta = step(W, theta, X, y)
    assert W.any() and np.allclose(W, W[:, :1])
    assert np.sum((lesson["z"](W, theta, X) >= 0) != y) >= 22


def test_13_weights_that_blow_up_are_reported():
    starts = Lesson(13, "sigmoid(X @ W)", "X @ W").explorer("starts")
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
    lesson.variables["incomes"] = incomes
    explorer = lesson[f"figures.{call}"]
    start, controls = explorer.values, explorer._drawing.board.controls
    readouts = {explorer.readout}
    for name, control in controls.items():
        for end in (control.low, control.high) if hasattr(control, "low") else ():
            readouts.add(read(explorer, **start | {name: end}))
    assert len(readouts) > 1 and not re.search(r"\b(nan|inf)\b", " ".join(readouts))


def test_the_band_figure_follows_the_data():
    x, y = datasets.wells("distance")
    band = figures.confidence_band(shared_lesson(11)["band"], x, y, out_to=900)
    assert after("h is", band, at=900) == round(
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
        shared_lesson(number)[f"figures.{call}"]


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
    with pytest.raises(ValueError, match=f"`{name}` returns nothing"):
        Lesson(number).make_explorers(cell, after_running=f"def {name}(*arguments): pass")


def test_12_department_a():
    x, admitted, counts = datasets.admissions()
    rows = [(x == [male, 0]).all(axis=1) for male in (0, 1)]
    rates = [100 * np.average(admitted[each], weights=counts[each]) for each in rows]
    shared_lesson(12).states("berkeley-differs", "{}% of the women and {}% of the men", *rates)


def test_15_the_penalty_brings_errors_back():
    errors = after("Errors", shared_lesson(15).what_if("circle", "λ = 30"), step=200)
    shared_lesson(15).states("circle-why", "and {} errors come back", errors)
