"""Lessons 0 to 4: what their prose claims, and their figures on edited formulas and other data."""

import math
import re
from itertools import product

import numpy as np
import pytest

from logreg_lib import add_intercept, datasets, figures, fit, plots, sigmoid
from logreg_lib.exercises import EXERCISES, diagnose
from logreg_lib.figures.formulas import PolynomialReader, crossings

from .lesson_runs import Lesson, after, press, read, shared_lesson, shows
from .views import send

pytestmark = pytest.mark.usefixtures("host")


def explorer(number, name, *edit):
    """A lesson's explorer at its start, after replacing edit[0] by edit[1]."""
    return (Lesson(number, *edit) if edit else shared_lesson(number)).explorer(name)


def what_if(number, name, button):
    return shared_lesson(number).what_if(name, button)


def states(number, cell, phrase, *measured):
    shared_lesson(number).states(cell, phrase, *measured)


def green_lines(ax):
    return [line for line in ax.lines if line.get_color() == plots.GREEN and len(line.get_xdata())]


def test_lesson_0():
    right, cases = shows(explorer(0, "first"), "gets {} of {} right", [-15, 1])
    assert (right, cases) == (505, 569)
    states(
        0, "best-why", "θ0 = -15 and θ1 = 1 get {} right, which is {}%", right, 100 * right / cases
    )
    assert "353 of 569" in what_if(0, "first", "1 − sigmoid").readout
    states(0, "careful-prompt", "at least 250 of the 569")
    assert after("gets", explorer(0, "first")) < 250, "the start must not solve the exercise"
    radius, malignant = datasets.biopsies("mean radius")
    most = max(np.sum((radius >= cut) == malignant) for cut in radius)
    states(0, "best-why", "No cut gets more than {}.", most)
    overlap = [radius[malignant == 1].min(), radius[malignant == 0].max()]
    assert np.round(overlap).tolist() == [11, 18]
    states(0, "best-why", "radii of about {} and {} there", *overlap)


def test_lesson_1_a_line_by_hand_and_its_ties():
    line = explorer(1, "line")
    assert "at 5.00. Wrong: 0 of 8" in read(line, [-0.4, 0.18])
    assert "at 4.00. Wrong: 1 of 8" in read(line, [-0.2, 0.175])
    assert read(line, [-0.36, 0.19]).endswith("0.060")
    assert "nowhere" in read(line, [0.5, 0])
    states(1, "line-try", "Can you get below 0.065?")
    size, malignant = datasets.tumors()
    gap = size[malignant == 0].max(), size[malignant == 1].min()
    states(1, "line-why", "crosses 0.5 between sizes {} and {} gets all eight right", *gap)


def test_a_line_that_has_left_the_axes_leaves_a_mark():
    steps = explorer(3, "steps")
    for theta, marked in [([0, 2], False), ([8, 2], True)]:
        read(steps, theta)
        assert any(line.get_marker() == "^" for line in steps.figure.axes[0].lines) == marked


def test_lesson_1_far_points():
    far = explorer(1, "far")
    assert "at 4.50, 0 of 9" in read(far, new=7.1)
    assert "0 of 9" in read(far, new=14) and "1 of 9" in read(far, new=14.3)
    assert "at 5.55, 1 of 9" in press(far, "move to 30")
    cuts = [after("cut at", far, new=new) for new in (7.1, 30)]
    states(1, "far-try", "out to 30,")
    states(1, "far-why", "the cut moves from {} to {}.", *cuts)
    size, malignant = datasets.tumors()
    (missed,) = size[(malignant == 1) & (size < cuts[1])]
    states(1, "far-why", "is past 14 cm, the malignant one at {} cm", missed)

    assert "at 5.55, 1 of 9" in explorer(1, "chopped").readout
    chopped = what_if(1, "chopped", "chop the sizes")
    assert "4.58, 0 of 9 wrong. At the new point h = 1.12" in chopped.readout
    states(1, "chopped-try", "caps every size at 8 cm")
    states(1, "chopped-seen", "pick the 8 by eye")


def test_lesson_1_the_clearest_cases():
    real, errors = explorer(1, "real"), "Missed: {}. False alarms: {}."
    missed, alarms = zip(shows(real, errors), shows(real, errors, largest=2600))
    states(1, "real-why", "The misses rise from {} to {},", *missed)
    states(1, "real-why", "false alarms fall by only {}.", alarms[0] - alarms[1])
    states(1, "real-try", "all {} are counted", shared_lesson(1)["len(cancer)"])


def test_lesson_2_curve_and_crowd():
    squashing, curve, crowd = explorer(2, "g"), explorer(2, "curve"), explorer(2, "crowd")
    assert "0.8808" in read(squashing, z=2) and "g(−2) = 0.1192" in read(squashing, z=-2)
    heights = [after(f"g({z}) =", squashing, z=z) for z in (2, -2)]
    states(2, "g-try", "Read off g(2) and g(-2).")
    states(2, "g-seen", "They are {} and {}, which add up to {}.", *heights, sum(heights))
    states(2, "g-seen", "around z = 0, where g = {},", after("g(0) =", squashing, z=0))
    assert after("would add", squashing, z=5) < 0.005
    states(2, "g-seen", r"hardly at all beyond \pm 5.")

    assert curve.values["theta1"] == 0.5
    for theta in [(-7, 0.5), (-14, 1), (14, -1)]:
        assert "at 14.00." in read(curve, theta)
    states(2, "curve-try", "put the cut at 14.")
    states(2, "curve-try", "its cut still at 14.")
    states(2, "curve-seen", "θ0 = -7, with θ1 = 0.5.")
    states(2, "curve-seen", "Double both, to -14 and 1.")
    states(2, "curve-seen", "θ0 = 14 and θ1 = -1.")

    for radius, ones in {14: 32, 14.75: 50, 15: 56, 15.55: 70, 20: 100, 21: 100}.items():
        assert f"about {ones} in 100.\n" in read(crowd, x=radius)
        (crosses,) = [line for line in crowd.figure.axes[1].lines if line.get_marker() == "x"]
        assert len(crosses.get_xdata()) == ones
    states(2, "crowd-try", "Go from 14 to 15, and then from 20 to 21.")
    states(2, "crowd-seen", "At a radius of 14.75.")
    states(2, "crowd-seen", "From 14 to 15, about a quarter of them. From 20 to 21, nobody.")
    states(2, "crowd-try", "of {} imagined patients", after("about 100 in", crowd, x=21))
    told = after("or about", crowd, x=15.55)
    states(2, "crowd-try", "who is told {}%", told)
    states(2, "crowd-seen", "radius of 15.55 the model expects {} of 100 patients", 100 - told)


def test_lesson_2_odds():
    odds = explorer(2, "odds")
    assert "227 to 639: 2.81 times" in read(odds, x=20) and "2.81 times" in read(odds, x=10)
    step = shows(odds, "from {} to {}: {} times", x=20)
    states(2, "odds-try", "Set x to 20, and then to 10.")
    states(2, "odds-why", "They go from {} to {}, and the factor is {} wherever", *step)
    assert "adds 1.03" in read(odds, x=10, log=True)
    states(2, "odds-why", "its step is {}, which is θ1", after("adds", odds))
    other = what_if(2, "odds", "another S")
    assert read(other, x=14, log=True)[-5:] != read(other, x=20)[-5:]


def test_lesson_2_far_points():
    far, real = explorer(2, "far"), explorer(2, "real")
    assert "logistic: cut at 4.50" in read(far, new=30)
    states(2, "far-why", "tumor at 30 cm, the cut is at {},", after("logistic: cut at", far))
    logistic_h = float(far.readout.rpartition("h = ")[2].rstrip("."))
    states(2, "far-why", r"already says h \approx {} there", logistic_h)
    assert "logistic: cut at 4.50" not in read(far, positive=False)
    curve = [c for c in far.figure.axes[0].lines if len(c.get_xdata()) > 99][-1]
    assert (np.diff(curve.get_ydata()) < 0).all()
    assert re.findall(r": (\d+)\.", real.readout) == ["50", "10", "47", "20"]
    assert re.findall(r": (\d+)\.", read(real, largest=2600)) == ["76", "6", "46", "20"]
    states(
        2,
        "real-seen",
        "misses go from {} to {}, and the logistic model's from {} to {}.",
        50,
        76,
        47,
        46,
    )
    after_move, before = (re.findall(r"at (\d+)", read(real, largest=x)) for x in (2600, 1000))
    cuts = np.array([before, after_move], float).T.ravel()
    states(2, "real-seen", "from {} to {}, and the logistic one only from {} to {}.", *cuts)


def test_lesson_2_takes_other_data_in_one_cell():
    swap = 'datasets.biopsies("mean radius")', "datasets.challenger()"
    curve, odds = explorer(2, "curve", *swap), explorer(2, "odds", *swap)
    assert "at 64.66." in read(curve, [15, -0.232]) and "20 of 23" in curve.readout
    assert 45 <= curve.figure.axes[0].get_xlim()[0] < 53
    assert explorer(2, "other").values["theta1"] > 0, "the start must not answer the question"
    assert "0.79 times" in odds.readout
    assert "about 23 in 100" in read(explorer(2, "crowd", *swap), x=70)


def test_lesson_3_three_steps_and_their_ties():
    steps = explorer(3, "steps")
    assert "x = 4.00, where z = 0.00 and h = 0.50" in read(steps, [-2, 0.5], threshold=0.5)
    flips = [read(steps, theta).partition(" At x")[0] for theta in ([-2.1, 0.7], [-3, 1])]
    assert flips[0] == flips[1]
    slip = what_if(3, "steps", "skip the sigmoid")
    assert "x = 5.00, where z = 0.50 and h = 0.62" in read(slip, [-2, 0.5], threshold=0.5)
    flip = shows(slip, "z = {} and h = {}.")
    states(3, "flip-why", r"cutting z at {} amounts to demanding h \ge {}.", *flip)
    flip = shows(explorer(3, "steps"), "z = {} and h = {}.", [-2, 0.5], threshold=0.5)
    states(3, "flip-why", "belongs to h, and g({}) = {}.", *flip)
    states(3, "flip-why", "flips where z = {}.", flip[0])


def test_lesson_3_two_features():
    plane, scale = explorer(3, "plane"), explorer(3, "scale")
    assert not green_lines(plane.figure.axes[0])
    assert "Errors: 62 " in press(plane, "the fit") and "vertical" in press(plane, "radius alone")
    press(plane, "the fit")
    states(3, "plane-try", "which makes {} errors", after("Errors", plane))
    assert "Errors: 57 " in read(plane, [-0.5, 4, 1])
    states(3, "plane-seen", "θ = [-0.5, 4, 1] makes {} errors", after("Errors", plane))
    sure = {}
    for factor in (0.1, 1, 10):
        assert "Errors: 62 " in read(scale, scale=factor)
        sure[factor] = [int(count) for count in re.findall(r"sure and \w+: (\d+)", scale.readout)]
    assert sure[0.1] == [0, 0] and sure[1][1] == 0 and sure[10][1] > 31 and sum(sure[10]) > 512
    states(3, "scale-why", "so do the {} errors", after("Errors", scale))
    states(3, "scale-why", "At 0.1 the model is sure of nothing")
    states(3, "scale-why", "At 10 it is sure of nearly everything")
    states(3, "scale-why", "At 1 it is sure mostly where")


def test_lesson_4_no_line_makes_fewer_than_22_errors():
    errors = after("Errors", explorer(4, "line"), [-2.2, -3, -1])
    assert errors == 22
    states(4, "line-why", "best line makes {} errors, for example θ = [-2.2, -3, -1]", errors)
    assert "no boundary" in read(explorer(4, "line"), [1, 0, 0])
    states(4, "line-why", "With θ1 = θ2 = 0 the score is the same everywhere")
    ring, outside = datasets.ring()
    angles = np.linspace(0, 2 * np.pi, 3600)
    orders = np.argsort(ring @ [np.cos(angles), np.sin(angles)], axis=0)
    assert 24 + np.cumsum(2 * outside[orders] - 1, axis=0).min() == 22


def test_lesson_4_shapes():
    conic = explorer(4, "conic")
    for theta, words in [
        ([1, 0, 0, -1, -1], "60 of 60. θ gives a circle of radius 1; predicts 1 inside"),
        ([1, 0, 0, 1, 1], "no boundary"),
        ([-1, 0, 0, 1, -1], "hyperbola"),
        ([-2.25, 0, 0, 1, 1], "radius 1.5"),
        ([-0.75, -1, 0, 1, 1], "−0.75 − x₁ + x₁² + x₂² ≥ 0"),
    ]:
        assert words in read(conic, theta)
    assert np.nanmax(green_lines(conic.figure.axes[0])[0].get_xdata()) == pytest.approx(1.5, 0.01)
    assert all(shape in press(conic, shape) for shape in ("ellipse", "parabola", "point"))
    states(4, "conic-seen", "At θ0 = {} the circle has shrunk to a point", conic.values["theta0"])
    radius = after("radius", conic, [-1, 0, 0, 1, 1])
    states(4, "moved-why", "The circle is x_1^2 + x_2^2 = {}.", radius**2)
    states(4, "conic-try", "until θ is [1, 0, 0, -1, -1]")
    states(4, "signs-why", "all {} points are now wrong", after("Errors", conic, [1, 0, 0, -1, -1]))


def test_lesson_4_the_circle_becomes_a_line():
    moving = explorer(4, "moving")
    moving.set(way=1)
    (boundary,) = green_lines(moving.figure.axes[0])
    assert np.nanmax(np.abs(boundary.get_xydata().sum(axis=1) - 1)) < 0.001
    assert shared_lesson(4)["move(1, 0), move(0, 1)"] == ((1, 0), (0, 1))
    states(4, "moved-why", "since (1, 0) and (0, 1) stay where they are")
    total = np.nanmean(boundary.get_xydata().sum(axis=1))
    states(4, "moved-why", "that reads u + v = {},", total)
    states(4, "moved-why", "where u + v = {} has", total)
    diamond = what_if(4, "two-views", "absolute values")
    for ax, measure in zip(diamond.figure.axes, (np.abs, np.positive)):
        assert np.nanmax(np.abs(measure(green_lines(ax)[0].get_xydata()).sum(axis=1) - 1)) < 0.05
    assert "²" not in diamond.readout
    states(4, "two-views-seen", "A diamond, |x_1| + |x_2| = 1.")


def test_lesson_4_fitting_points():
    editor = explorer(4, "editor")
    assert "Errors: 0 " in press(editor, "fit θ")
    x, y = editor.values["points"]
    clicked = (y == 1) & (abs(x[:, 1]) < 0.75)
    assert np.bincount(x[clicked, 0] > 0).tolist() == [3, 3]
    editor.set(points=(x, y * ~clicked))
    states(4, "editor-try", "the three on each side whose x_2 is between -0.75 and 0.75")
    assert "Errors: 0 " in press(editor, "fit θ")
    assert editor.values["theta3"] < editor.values["theta4"] / 2
    press(editor, "checkerboard")
    assert "Every score is 0.\nErrors: 8 of 16" in press(editor, "fit θ")
    states(4, "editor-seen", "a coin: {} errors of {},", *shows(editor, "Errors: {} of {}."))
    press(editor, "two points")
    assert "Errors: 0 of 2" in press(editor, "fit θ")

    crossed = what_if(4, "editor", "x₁·x₂")
    press(crossed, "checkerboard")
    assert press(crossed, "fit θ").endswith("·x₁·x₂ ≥ 0.\nErrors: 0 of 16.")


@pytest.mark.parametrize(
    "edit, labels, hint",
    [((), [1, 1], "Add a point with y = 0"), (("+ theta[4] *", "+ theta[4]**2 *"), [0, 1], "form")],
)
def test_a_fit_that_cannot_be_made_gives_a_hint(edit, labels, hint):
    editor = explorer(4, "editor", *edit)
    editor.set(points=([[0, 0], [1, 1]], labels))
    reply = send(editor, {"preset": "fit θ"})
    assert hint in reply["hint"] and "error" not in reply


def test_lesson_4_iris():
    iris = explorer(4, "iris")
    assert "Errors: 6 of 150. θ gives an ellipse" in iris.readout
    with_squares = after("Errors", iris)
    assert "Errors: 54 of 150. θ gives a line" in read(iris, used=3)
    states(4, "iris-try", "the first 3 terms")
    states(4, "iris-why", "makes {} errors, against {} with", after("Errors", iris), with_squares)
    large = shared_lesson(4)["np.sum(species == 2)"]
    states(
        4,
        "iris-why",
        "the {} large flowers would then be called versicolor: {} errors",
        large,
        large,
    )


def line(theta, x):
    return theta[0] + theta[1] * x


def h(theta, x):
    return sigmoid(line(theta, x))


def logistic(x, y, new_x):
    return h(fit(add_intercept(x), y).theta, new_x)


def straight(theta, x1, x2):
    return theta[0] + theta[1] * x1 + theta[2] * x2


def squares(x1, x2):
    return x1**2, x2**2


def figures_of(scale):
    """Every figure that takes data, on penguins measured in another unit."""
    both, species = datasets.penguins()
    both, y = scale * both[::4, :2], species[::4] > 0
    x = both[:, 0]
    one, two = fit(add_intercept(x), y).theta, fit(add_intercept(both), y, warn=False).theta
    return [
        figures.line_by_hand(line, x, y),
        figures.curve_by_hand(h, x, y),
        figures.crowd(h, one, x, y),
        figures.odds_step(h, lambda h: h / (1 - h), one, x, y),
        figures.three_steps(line, lambda z, threshold: sigmoid(z) >= threshold, x, y),
        figures.far_point(logistic, x, y, start=x.max(), farthest=3 * x.max()),
        figures.clearest_cases(logistic, x, y, start=np.quantile(x, 0.8)),
        figures.boundary_by_hand(straight, both, y, start=two, shaded=True),
        figures.scaled_theta(straight, two, both, y),
        figures.point_editor(straight, both, y, start=two),
        figures.fitted_boundary(straight, both, y, terms=[3, 2]),
        figures.moving_points(squares, straight, two, both, y),
        figures.two_views(squares, straight, both, y, start=two),
    ]


@pytest.mark.parametrize("scale", [1000, pytest.param(0.001, marks=pytest.mark.exhaustive)])
def test_figures_follow_data_of_another_scale(scale):
    for shown in figures_of(scale):
        low, high = shown.figure.axes[0].get_xlim()
        assert low < 36 * scale < high and high - low > 10 * min(scale, scale**2)
        sliders = {n: c for n, c in shown._drawing.board.controls.items() if hasattr(c, "high")}
        for end in ("low", "high"):
            readout = read(shown, **{n: getattr(c, end) for n, c in sliders.items()})
            assert not re.search(r"\b(nan|inf)\b|\?", readout)


def test_a_cut_is_found_on_the_formula_itself():
    size, malignant = datasets.tumors()
    bump = figures.curve_by_hand(lambda t, x: h(t, (x - 4) ** 2), size, malignant, start=[4, -1])
    assert bump.readout.startswith("h crosses 0.5 at 2.00 and 6.00.")
    x = np.arange(5.0)
    assert crossings(x, np.array([np.nan, 1, 1, 0, -np.inf]), 0.25) == [2.75]


def test_only_a_true_polynomial_is_read_as_one():
    points = plots.Grid((-50, 900), (-3, 3), size=12).points
    reader = PolynomialReader(points, ["x₁", "x₂"])
    rng = np.random.default_rng(0)
    for a, b in product(range(3), range(1, 3)):
        theta = rng.uniform(-3, 3, 2).round(2)
        read = reader.read(lambda t, x1, x2, a=a, b=b: t[0] + t[1] * x1**a * x2**b, theta)
        assert list(read.values()) == list(theta)
    assert reader.read(lambda t, x1, x2: np.minimum(x1, 100), theta) is None
    assert reader.read(lambda t, x1, x2: np.log(x1), theta) is None
    assert reader.terms(lambda t, x1, x2: t[0] + t[1] * x1 * x2, 2) == ["1", "x₁·x₂"]
    assert reader.terms(lambda t, x1, x2: t[0] + t[1] ** 2 * x1, 2)[1] == "?"


@pytest.mark.parametrize(
    "formula, message",
    [
        (lambda t, x: None, "returns nothing"),
        (lambda t, x: np.log(-x), "no finite number"),
        (lambda t, x: math.exp(x), "fails on arrays"),
        (lambda t, x: x ^ 2, "not a power"),
        (lambda x: x, "Keep the arguments"),
        (lambda t, x: 1 - print(), "function that it uses returns nothing"),
        (lambda t, x: float("no slip of ours"), r"\d: ValueError: could not convert"),
    ],
)
def test_a_broken_formula_is_refused_in_plain_words(formula, message):
    with pytest.raises(ValueError, match=message):
        figures.curve_by_hand(formula, *datasets.tumors())


@pytest.mark.parametrize(
    "name, answer, words",
    [
        ("my_careful_theta", [-10.5, 1], "Correct"),
        ("my_careful_theta", [-15, 1], "misses 51"),
        ("my_careful_theta", [0, 1], "only 212 right"),
        ("my_harmless_size", 7.1, "Correct"),
        ("my_doctors_theta", [-13.2, 1.1], "Correct"),
        ("my_doctors_theta", [-12, 1], "88.1%"),
        ("my_line_theta", [1, -0.5, -1], "Correct"),
        ("my_line_theta", [-2, 1, 2], "origin is predicted 0"),
        ("my_line_theta", [2, -2, -1], "At (2, 0)"),
        ("my_line_theta", [0, 0, 0], "no boundary"),
    ],
)
def test_open_exercises(name, answer, words):
    assert words in str(diagnose(EXERCISES[name], answer))
