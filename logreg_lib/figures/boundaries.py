"""The decision boundary of a score `z(theta, x1, x2)` over two features."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..formatting import number
from ..inputs.arrays import Floats, Ints
from ..live import Choice, Drag, Explorer, Points, Slider, explore
from ..model import sigmoid
from ..solver import fit
from .curves import axis_slider
from .formulas import PolynomialReader, defined, polynomial_text, values_at, weighted_terms
from .scenes import Data, Formula, Names, limits, plane, settled, theta_of, theta_sliders

SQUARE = (5.2, 4.4)
MOST_RINGED = 200  # With more examples than this, rings would hide them.

Examples = tuple[Floats, Ints]


class ScorePlane:
    """A score over the plane of the data: its sliders, its picture and what can be said of it."""

    def __init__(self, z: Formula, data: Data, grid_size: int = 81) -> None:
        shared = limits(data.x, margin=0.08)
        if np.ptp(data.limits, axis=1).min() > 0.75 * np.ptp(shared):
            data.limits = [shared, shared]  # Features that are alike get a square picture.
        self.z, self.data, self.grid = z, data, data.grid(grid_size)
        self.reader = PolynomialReader(np.vstack([data.grid(12).points, data.x]), ["x₁", "x₂"])
        width, height = np.ptp(data.limits, axis=1)
        self.aspect = "equal" if 0.5 < width / height < 2 else "auto"

    def scene(self, ax: Axes) -> None:
        plane(ax, self.data, aspect=self.aspect)

    def frame(self, ax: Axes, title: str = "") -> None:
        """The scene without its examples and legend."""
        xlabel, ylabel = self.data.features
        plots.frame(ax, xlabel, ylabel, self.grid.xlim, self.grid.ylim, title, aspect=self.aspect)

    def sliders(self, start: ArrayLike, *others: ArrayLike) -> dict[str, Any]:
        """They reach the `others`, and far enough for any one term to rule the score."""
        thetas = [self.data.theta(theta).ravel() for theta in (start, *others)]
        count = len(thetas[0])
        if any(len(theta) != count for theta in thetas):
            raise ValueError(f"start has {count} numbers, so every other θ needs {count} too.")
        terms = np.array([defined(values_at(self.z, unit, self.data.x)) for unit in np.eye(count)])
        spread = terms.std(axis=1)
        varies = spread > 1e-9 * np.abs(terms).max(axis=1)
        reach = 3 / np.where(varies, spread, 1)
        reach[~varies] = np.max(reach * np.abs(terms.mean(axis=1)), initial=3)
        farthest = np.abs([reach, *thetas]).max(axis=0)
        return theta_sliders(start, self.reader.terms(self.z, count), farthest)

    def show(self, ax: Axes, theta: Floats, shaded: bool = False) -> str:
        """Color the plane and draw the boundary. Return its shape in words, if it has a name."""
        scores = settled(values_at(self.z, theta, self.grid.points))
        (plots.shade if shaded else plots.sides)(ax, self.grid, scores)
        plots.boundary(ax, self.grid, scores)
        shape = self.reader.shape(self.reader.read(self.z, theta))
        if shape and shape.touches:
            plots.touch(ax, *shape.touches)
        return f"θ gives {shape}." if shape else ""

    def wrong(self, theta: Floats, examples: Examples | None = None) -> np.ndarray:
        x, y = examples or (self.data.x, self.data.y)
        return (defined(values_at(self.z, theta, x)) >= 0) != y

    def errors(self, ax: Axes, theta: Floats, examples: Examples | None = None) -> str:
        """Ring the examples that are predicted wrong, and count them."""
        x, y = examples or (self.data.x, self.data.y)
        wrong = self.wrong(theta, examples)
        if len(y) <= MOST_RINGED:
            plots.rings(ax, x[wrong, 0], x[wrong, 1], size=11)
        return f"Errors: {wrong.sum()} of {len(y)}."

    def rule(self, theta: Floats) -> str:
        polynomial = self.reader.read(self.z, theta)
        return f"Predict 1 where {'z' if polynomial is None else polynomial_text(polynomial)} ≥ 0."

    def arrow(self, ax: Axes, theta: Floats) -> None:
        """If the score is a tilted plane, the way in which it climbs, from its boundary."""
        polynomial = self.reader.read(self.z, theta) or {}
        slope = np.array([polynomial.get("x₁", 0), polynomial.get("x₂", 0)])
        if self.aspect == "equal" and slope.any() and set(polynomial) <= {"1", "x₁", "x₂"}:
            center = self.data.x.mean(axis=0)
            foot = center - slope * (polynomial.get("1", 0) + slope @ center) / (slope @ slope)
            plots.arrow(ax, foot, slope / np.linalg.norm(slope) * np.ptp(self.grid.xlim) / 4)

    def fitted(self, count: int, examples: Examples, used: int | None = None) -> Floats:
        """The θ that `fit` finds for the score's terms, or for the first `used` of them."""
        x, y = examples
        if len(set(y)) < 2:
            raise ValueError(f"A fit needs both classes. Add a point with y = {1 - y[0]}.")
        X = weighted_terms(self.z, count, x)
        if X is None or not (X[:, 0] == 1).all():
            raise ValueError("A fit needs a score of the form θ₀ + θ₁ · term + θ₂ · term + …")
        theta = fit(X[:, :used], y, warn=False).theta
        return np.pad(theta, (0, count - len(theta)))

    def probe_sliders(self, start: ArrayLike) -> dict[str, Any]:
        """Sliders x1 and x2, for a point that can be dragged over the plane."""
        x1, x2 = np.ravel(start)
        return {
            "x1": axis_slider(self.grid.xlim, x1, "purple x₁", stops=120),
            "x2": axis_slider(self.grid.ylim, x2, "purple x₂", stops=120),
        }

    def probe(self, ax: Axes, theta: Floats, x1: float, x2: float) -> str:
        (z,) = defined(values_at(self.z, theta, np.array([[x1, x2]])))
        plots.spot(ax, x1, x2)
        return f"At the purple point z = {number(z)}, so h = g(z) = {sigmoid(z):.3f}."


def _slider_values(theta: ArrayLike) -> dict[str, float]:
    return {f"theta{j}": float(value) for j, value in enumerate(np.ravel(theta))}


def boundary_by_hand(
    z: Formula,
    x: ArrayLike,
    y: ArrayLike,
    names: Names | None = None,
    *,
    start: ArrayLike,
    presets: Mapping[str, ArrayLike] | None = None,
    shaded: bool = False,
) -> Explorer:
    """A slider for each θ in `start`, with the boundary, its equation and its errors.

    `shaded` shows h and the arrow of θ, in place of the two sides. Each preset is a θ.
    """
    view = ScorePlane(z, Data(x, y, names, features=2), 41 if shaded else 81)
    presets = presets or {}

    def draw(ax: Axes, **thetas: float) -> str:
        theta = theta_of(thetas)
        shape = view.show(ax, theta, shaded)
        if shaded:
            view.arrow(ax, theta)
        return f"{view.rule(theta)}\n{view.errors(ax, theta)} {shape}".strip()

    return explore(
        draw,
        view.scene,
        figsize=SQUARE,
        description="The examples over two features, and the boundary between the predictions.",
        presets={text: _slider_values(theta) for text, theta in presets.items()},
        **view.sliders(start, *presets.values()),
    )


def scaled_theta(
    z: Formula, theta: ArrayLike, x: ArrayLike, y: ArrayLike, names: Names | None = None
) -> Explorer:
    """One slider that multiplies all of θ: the plane shaded by h, and the same from the side."""
    data = Data(x, y, names, features=2)
    view, weights = ScorePlane(z, data, 41), data.theta(theta)
    side = Data(defined(values_at(z, weights, data.x)), data.y, Names("score before"), features=1)
    # The side view's curve passes through the examples and the grid, in the order of their scores.
    everywhere = np.vstack([data.x, data.grid(15).points])
    before = values_at(z, weights, everywhere)
    order = np.argsort(before)

    def scene(axes: list[Axes]) -> None:
        view.scene(axes[0])
        plots.points(axes[1], side.x, side.y, side.y)
        plots.frame(axes[1], "z before multiplying", "h", side.limits[0], (-0.08, 1.08))

    def draw(axes: list[Axes], scale: float) -> str:
        view.show(axes[0], scale * weights, shaded=True)
        h = sigmoid(values_at(z, scale * weights, everywhere))
        plots.curve(axes[1], before[order], h[order])
        gaps = np.abs(h[: len(data.y)] - data.y)
        return (
            f"{view.rule(scale * weights)} {view.errors(axes[0], scale * weights)}\n"
            f"Over 99% sure and right: {np.sum(gaps < 0.01)}. "
            f"Over 99% sure and wrong: {np.sum(gaps > 0.99)}."
        )

    return explore(
        draw,
        scene,
        panels=2,
        description="The plane shaded by h with its boundary, beside h seen along the boundary.",
        scale=Slider(0.1, 10, start=1, log=True, label="multiply θ by"),
    )


def point_editor(
    z: Formula, x: ArrayLike, y: ArrayLike, names: Names | None = None, *, start: ArrayLike
) -> Explorer:
    """Examples to add, drag and relabel, with θ's sliders and a button that fits θ."""
    view = ScorePlane(z, Data(x, y, names, features=2))
    sliders = view.sliders(start)
    ends = np.array([slider.high for slider in sliders.values()])
    center, half = np.mean(view.data.limits, axis=1), np.ptp(view.data.limits, axis=1) / 2
    spots = plots.Grid((-0.6, 0.6), (-0.6, 0.6), size=4).points
    # Mirror images have opposite labels, so no sum of a term in x₁ and one in x₂ tells them apart.
    checkerboard = center + half * spots, spots.prod(axis=1) > 0

    def scene(ax: Axes) -> None:
        plots.points(ax, [], [], [], view.data.classes)
        view.frame(ax)
        plots.legend(ax)

    def draw(ax: Axes, points: Examples, **thetas: float) -> str:
        theta, (x, y) = theta_of(thetas), points
        shape = view.show(ax, theta)
        plots.points(ax, x[:, 0], x[:, 1], y, markersize=6)
        return f"{view.rule(theta)}\n{view.errors(ax, theta, points)} {shape}".strip()

    def fit_theta(points: Examples, **thetas: float) -> dict[str, float]:
        shares = view.fitted(len(ends), points) / ends
        shares /= max(1, 2 * np.abs(shares).max())  # The same boundary, within the sliders' reach.
        return _slider_values(np.round(np.round(shares, 4) * ends, 12) + 0)

    return explore(
        draw,
        scene,
        figsize=SQUARE,
        description="Examples that can be added, moved and relabeled, and the boundary of θ.",
        presets={
            "fit θ": fit_theta,
            "two points": {"points": (center + half * [[-0.5, 0], [0.5, 0]], [0, 1])},
            "checkerboard": {"points": checkerboard},
        },
        **sliders,
        points=Points(view.data.x, view.data.y),
    )


def fitted_boundary(
    z: Formula, x: ArrayLike, y: ArrayLike, names: Names | None = None, *, terms: list[int]
) -> Explorer:
    """The fit of the score, with a point to drag. `terms` offers counts of terms to fit."""
    view = ScorePlane(z, Data(x, y, names, features=2), 51)
    data = view.data

    @cache
    def best(used: int) -> Floats:
        return view.fitted(max(terms), (data.x, data.y), used)

    def draw(ax: Axes, used: int, x1: float, x2: float) -> str:
        shape = view.show(ax, best(used), shaded=True)
        first = f"{view.errors(ax, best(used))} {shape}".strip()
        return f"{first}\n{view.probe(ax, best(used), x1, x2)}"

    return explore(
        draw,
        view.scene,
        description="The examples, the fitted model's shading and boundary, and a point to drag.",
        drag=Drag(x="x1", y="x2"),
        used=Choice({f"the first {count} terms": count for count in terms}, label="fit"),
        **view.probe_sliders(data.x[data.y == 1].mean(axis=0)),
    )
