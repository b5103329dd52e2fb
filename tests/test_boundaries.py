"""Boundaries are named rightly, and drawn where θᵀx = 0."""

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from logreg_lib import describe_boundary, equation, plots, polynomial_features

GRID = plots.Grid((-2, 2), (-2, 2), size=101)


def score(theta, points):
    return polynomial_features(points, 2, cross_terms=False)[:, : len(theta)] @ theta


@pytest.mark.parametrize(
    ("theta", "words"),
    [
        ([-3.5, 1], "x = 3.5; predicts 1 to the right"),
        ([1, -2, 0], "a vertical line, x₁ = 0.5; predicts 1 to the left"),
        ([0, 0, 0], "no boundary: everything is predicted 1"),
        ([-1, 0], "no boundary: everything is predicted 0"),
        ([0, 1, -1], "a line; predicts 1 below"),
        ([-1, 0, 0, 1, 1], "a circle of radius 1; predicts 1 outside"),
        ([3, 2, 0, -1, -1], "a circle of radius 2 around (1, 0); predicts 1 inside"),
        ([-1, 0, 0, 1, 2], "an ellipse; predicts 1 outside"),
        ([1, 0, 0, 1, -1], "a hyperbola; predicts 1 between its two branches"),
        ([0, 0, 1, -1, 0], "a parabola; predicts 1 inside its bend"),
        ([0, 0, 0, 1, -1], "two crossing lines; predicts 1 to the left and right"),
        ([1, 0, 0, 0, -1], "two parallel lines; predicts 1 between them"),
        ([0.01, -0.2, 0, 1, 0], "a single line; predicts 1 everywhere"),
        ([0, 0, 0, -1, -1], "a single point; predicts 1 only on it"),
        ([-1, 0, 0, -1, -1], "no boundary: everything is predicted 0"),
    ],
)
def test_description(theta, words):
    assert str(describe_boundary(theta)) == words


def test_equation():
    assert equation([-1, 0, 1, -2.5], ["1", "a", "b", "c"]) == "−1 + b − 2.5·c"
    assert equation([0, 0], ["1", "a"]) == "0"
    assert equation([-1004.9, 0.4975], ["1", "year"]) == "−1004.9 + 0.4975·year"
    assert equation([0.1 + 0.2, -2e-7], ["1", "a"]) == "0.3 − 2e−07·a"


@pytest.mark.parametrize("cut", [0.37, 14.753, 2019.87, 1_700_000_123.4])
@pytest.mark.parametrize("slope", [1.2345678e-4, -0.4975123, 31.415926])
def test_what_is_printed_has_the_same_boundary(cut, slope):
    theta = [-cut * slope, slope]
    written = equation(theta, ["1", "x"]).replace("−", "-").replace("·", "*")
    at_0, at_1 = (eval(written, {"x": x}) for x in (0, 10**10))
    assert at_0 / (at_0 - at_1) * 10**10 == pytest.approx(cut, abs=0.05)
    described = str(describe_boundary(theta)).removeprefix("x = ").split(";")[0]
    assert float(described) == pytest.approx(cut, abs=0.01)


@pytest.mark.parametrize("seed", range(20))
def test_the_drawn_curve_has_score_zero(seed):
    rng = np.random.default_rng(seed)
    theta = rng.uniform(-3, 3, rng.choice([3, 5]))
    theta[2] *= seed % 4 > 0  # Some lines are vertical.
    theta[0] -= score(theta, rng.uniform(-1, 1, (1, 2)))[0]  # Make it pass through the picture.
    ax = Figure().subplots()
    plots.boundary(ax, GRID, score(theta, GRID.points))
    drawn = ax.lines[0].get_xydata()
    drawn = drawn[~np.isnan(drawn[:, 0])]
    assert len(drawn) > 3
    assert np.abs(score(theta, drawn)).max() < 0.002


@pytest.mark.parametrize("tint", [plots.sides, plots.shade])
def test_blue_is_the_positive_side(tint):
    ax = Figure().subplots()
    tint(ax, GRID, score([0, 5, 0], GRID.points))
    (fills,) = ax.collections
    for path, (red, _, blue, _) in zip(fills.get_paths(), fills.get_facecolors()):
        assert (blue > red) == (path.vertices[:, 0].mean() > 0)


def test_a_score_of_zero_everywhere_is_blue_with_no_boundary():
    ax = Figure().subplots()
    plots.sides(ax, GRID, np.zeros(len(GRID.points)))
    plots.boundary(ax, GRID, np.zeros(len(GRID.points)))
    ((red, _, blue, _),) = ax.collections[0].get_facecolors()
    assert blue > red and not ax.lines


def test_labels_stay_text():
    ax = Figure().subplots()
    plots.points(ax, [0, 1], [0, 1], [0, 1], [r"$\bad$", "_hidden"])
    plots.frame(ax, r"$\bad$", "<b>", (0, 1), (0, 1))
    plots.legend(ax)
    ax.figure.draw_without_rendering()  # As math, \bad would raise.
    assert [text.get_text() for text in ax.get_legend().get_texts()] == [r"$\bad$", "_hidden"]
    assert to_rgb(ax.lines[0].get_color()) == to_rgb(plots.RED)
