"""The decision boundary of a score `z(theta, x1, x2)` over two features."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..formatting import number
from ..inputs.arrays import Floats, Ints
from ..model import sigmoid
from ..solver.fitting import fit
from .formulas import (
    Formula,
    PolynomialReader,
    defined,
    polynomial_text,
    settled,
    values_at,
    weighted_terms,
)
from .ranges import aspect, axis_slider, limits, theta_sliders
from .scenes import Data, Errors, plane, show_boundary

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
        self.aspect = aspect(*data.limits)
        # It holds no formula, so that an edit of one can keep the scene.
        self.scene = partial(plane, data=data, aspect=self.aspect)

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
        show_boundary(ax, self.grid, scores, shaded)
        shape = self.reader.shape(self.reader.read(self.z, theta))
        if shape and shape.touches:
            plots.touch(ax, *shape.touches)
        return f"θ gives {shape}." if shape else ""

    def errors(self, ax: Axes, theta: Floats, examples: Examples | None = None) -> str:
        """Ring the examples that are predicted wrong, and count them."""
        x, y = examples or (self.data.x, self.data.y)
        errors = Errors(defined(values_at(self.z, theta, x)), y)
        if len(y) <= MOST_RINGED:
            errors.ring(ax, x, size=11)
        return f"Errors: {errors}."

    def rule(self, theta: Floats) -> str:
        polynomial = self.reader.read(self.z, theta)
        if polynomial == {}:
            return "Every score is 0."
        return f"Predict 1 where {'z' if polynomial is None else polynomial_text(polynomial)} ≥ 0."

    def arrow(self, ax: Axes, theta: Floats) -> str:
        """If the score is a tilted plane, the way in which it climbs, from its boundary."""
        polynomial = self.reader.read(self.z, theta) or {}
        slope = np.array([polynomial.get("x₁", 0), polynomial.get("x₂", 0)])
        if self.aspect == "equal" and slope.any() and set(polynomial) <= {"1", "x₁", "x₂"}:
            center = self.data.x.mean(axis=0)
            foot = center - slope * (polynomial.get("1", 0) + slope @ center) / (slope @ slope)
            plots.arrow(ax, foot, slope / np.linalg.norm(slope) * np.ptp(self.grid.xlim) / 4)
            angle = round(np.degrees(np.arctan2(slope[1], slope[0]))) % 360
            return f"Arrow: {angle}°. Boundary: {(angle + 90) % 180}°."
        return ""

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
