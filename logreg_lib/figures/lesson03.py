"""Lesson 3: from a score to a decision, and the boundary between the decisions."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..formatting import number
from ..inputs.arrays import Floats
from ..live import Drag, Explorer, Slider, make_explorer
from ..model import log_odds, sigmoid
from .cuts import CURVE_POINTS, place_text, places_text, score_sliders, show_line
from .formulas import Formula, crossings, defined, settled, values_at, values_of
from .ranges import theta_of, theta_settings, threshold_slider
from .scenes import Data, Errors, Names, label_panel
from .score_plane import SQUARE, ScorePlane


def three_steps(
    score: Formula,
    decide: Formula,
    x: ArrayLike,
    y: ArrayLike,
    names: Names | None = None,
    *,
    start: ArrayLike | None = None,
    threshold: float = 0.5,
) -> Explorer:
    """Linked panels: `score(theta, x)`, its sigmoid, and the decision `decide(z, threshold)`."""
    data = Data(x, y, names, features=1)
    along = data.line(CURVE_POINTS)

    def decisions(theta: Floats, at: Floats, threshold: float) -> Floats:
        z = settled(values_at(score, theta, at))
        return values_of(decide, z, threshold, count=len(at))

    def flips(theta: Floats, threshold: float) -> Floats:
        """A jump cannot be interpolated, so each is looked for again between its two neighbors."""
        found: list[float] = []
        for rough in crossings(along, decisions(theta, along, threshold), 0.5):
            near = rough + (along[1] - along[0]) * np.linspace(-0.51, 0.51, 1001)
            found.extend(crossings(near, decisions(theta, near, threshold), 0.5))
        return np.array(found)

    def scene(axes: list[Axes]) -> None:
        top, middle, bottom = axes
        span = data.limits[0]
        plots.points(top, [], [], [], data.classes)
        plots.key(top, "threshold", plots.PURPLE, linestyle=":")
        plots.key(top, "boundary", plots.GREEN)
        label_panel(top, "", "score z", span, (-6, 6), yticks=[-5, 0, 5], xticklabels=[])
        plots.frame(middle, "", "h = g(z)", span, (-0.1, 1.1), yticks=[0, 0.5, 1], xticklabels=[])
        plots.frame(bottom, data.features[0], "y, decision", span, (-0.3, 1.3), yticks=[0, 1])
        plots.points(bottom, data.x, data.y, data.y)

    def draw(axes: list[Axes], threshold: float, **thetas: float) -> str:
        top, middle, bottom = axes
        theta = theta_of(thetas)
        z, boundary = values_at(score, theta, along), flips(theta, threshold)
        defined(values_at(score, theta, data.x))
        errors = Errors(decisions(theta, data.x, threshold), data.y, cut=0.5)
        show_line(top, along, z)
        plots.curve(middle, along, sigmoid(z))
        decided = decisions(theta, along, threshold)
        plots.curve(bottom, along, decided, linewidth=1.2)
        plots.level(top, float(log_odds(threshold)), plots.PURPLE, linewidth=2)
        plots.level(middle, threshold, plots.PURPLE, linewidth=2)
        errors.ring(bottom, data.x)
        for place in boundary:
            for ax in axes:
                plots.cut(ax, place)
        where = places_text(boundary, data.limits[0])
        if len(boundary) == 1:
            (there,) = values_at(score, theta, boundary)
            where = f"at x = {place_text(boundary[0], data.limits[0])}, where z = {number(there)}"
            where += f" and h = {sigmoid(there):.2f}"
        k = CURVE_POINTS // 2
        steps = f"z = {number(z[k])}, h = {sigmoid(z[k]):.2f}, decision {decided[k]:g}"
        middle_x = number(along[k], "g")
        return f"The decision flips {where}.\nWrong: {errors}. At x = {middle_x}: {steps}."

    return make_explorer(
        draw,
        scene,
        figsize=(6.6, 4.4),
        panels="A;B;C",
        description="The score, the probability and the decision, one above another, against x.",
        drag=Drag(y="threshold", panel=1),
        **score_sliders(data, start),
        threshold=threshold_slider(threshold),
    )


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
        arrow = view.arrow(ax, theta) if shaded else ""
        return (
            f"{view.rule(theta)} {arrow}".strip() + f"\n{view.errors(ax, theta)} {shape}".rstrip()
        )

    return make_explorer(
        draw,
        view.scene,
        figsize=SQUARE,
        description="The examples over two features, and the boundary between the predictions.",
        presets={text: theta_settings(theta) for text, theta in presets.items()},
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

    return make_explorer(
        draw,
        scene,
        panels=2,
        description="The plane shaded by h with its boundary, beside h seen along the boundary.",
        scale=Slider(0.1, 10, start=1, log=True, label="multiply θ by"),
    )
