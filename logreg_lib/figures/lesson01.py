"""Lesson 1: a line as a classifier, and what examples far from the cut do to its fit.

A model here is a formula `model(x, y, new_x)`: it is fitted to x and y, and returns h for new_x.
"""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..formatting import number
from ..inputs.arrays import Floats, Ints
from ..live import Drag, Explorer, Slider, Toggle, make_explorer
from ..live.editing import label_of
from .cuts import CURVE_POINTS, LINE_HEIGHTS, cut_scene, show_cuts, show_line
from .formulas import Formula, defined, values_at, values_of
from .ranges import limits, round_step, theta_of, theta_sliders
from .scenes import Data, Errors, Names

DASHED: dict[str, Any] = {"color": plots.GRAY, "linestyle": "--"}
DOTTED: dict[str, Any] = {"color": plots.GRAY, "linestyle": ":"}


def line_by_hand(h: Formula, x: ArrayLike, y: ArrayLike, names: Names | None = None) -> Explorer:
    """Sliders on the line `h(theta, x)`, with its cut at 0.5, its errors and its squared error."""
    data = Data(x, y, names, features=1)
    along = data.line(CURVE_POINTS)
    steepest = 1 / data.x.std()
    slope = round_step(steepest, 8)
    start = [round(0.4 - slope * data.x.mean(), 2), slope]
    sliders = theta_sliders(start, ["1", "x"], [steepest * abs(data.x.mean()) / 2.5, steepest])

    def scene(ax: Axes) -> None:
        plots.key(ax, "h")
        plots.rings(ax, [], [], size=11, label="wrong")
        cut_scene(ax, data, LINE_HEIGHTS)

    def draw(ax: Axes, **thetas: float) -> str:
        curve = values_at(h, theta_of(thetas), along)
        heights = defined(values_at(h, theta_of(thetas), data.x))
        errors = Errors(heights, data.y, cut=0.5)
        plots.stems(ax, data.x, data.y, heights, linewidth=1)
        show_line(ax, along, curve)
        errors.ring(ax, data.x)
        return (
            f"h crosses 0.5 {show_cuts(ax, along, curve)}. Wrong: {errors}.\n"
            f"Mean squared error, from the gray gaps: {np.mean((heights - data.y) ** 2):.3f}"
        )

    description = f"The examples by {data.features[0]}, the line h, and where it crosses 0.5."
    return make_explorer(draw, scene, description=description, **sliders)


def far_point(
    model: Formula,
    x: ArrayLike,
    y: ArrayLike,
    names: Names | None = None,
    *,
    start: float,
    farthest: float,
    rival: Formula | None = None,
) -> Explorer:
    """One more example of class 1, to be dragged from `start` to `farthest` as the model refits.

    The dashed curve is the fit without it. With a `rival`, it is that model refitted instead,
    and the new example's label can be flipped.
    """
    data = Data(x, y, names, features=1)
    low, high = min(*data.x, start, farthest), max(*data.x, start, farthest)
    data.limits[0] = limits([low, high], margin=0.03)
    along = data.line(CURVE_POINTS)
    flip: dict[str, Any] = {"positive": Toggle(True, f"it is {data.classes[1]}")} if rival else {}

    def scene(ax: Axes) -> None:
        for band in [(LINE_HEIGHTS[0], 0), (1, LINE_HEIGHTS[1])]:
            ax.axhspan(*band, color="0.93", zorder=0)
        note = "shaded: outside [0, 1]"
        ax.text(0.99, 0.02, note, transform=ax.transAxes, ha="right", va="bottom", color="0.3")
        plots.key(ax, label_of(model))
        plots.key(ax, label_of(rival) if rival else "before", **DASHED)
        if not rival:
            plots.curve(ax, along, _refit(model, data.x, data.y, along, data.x)[0], **DASHED)
        cut_scene(ax, data, LINE_HEIGHTS)

    def draw(ax: Axes, new: float, positive: bool = True) -> str:
        x, y = np.append(data.x, new), np.append(data.y, positive)
        lines = []
        for cut, h in _show_fits(ax, model, rival, x, y, along, x):
            errors = Errors(h, y, cut=0.5)
            lines.append(f"{cut}, {errors} wrong. At the new point h = {number(h[-1])}.")
        if not rival:
            ringed = ", ".join(number(each, "g") for each in x[errors.wrong][:8])
            lines.append(f"Wrong: x = {ringed}" if ringed else "No example is ringed.")
        errors.ring(ax, x)
        plots.spot(ax, new, positive)
        return "\n".join(lines)

    return make_explorer(
        draw,
        scene,
        description="The examples, one more that can be dragged far away, and the refitted model.",
        drag=Drag(x="new"),
        presets={f"move to {number(farthest, 'g')}": {"new": farthest}},
        new=Slider(low, high, start, round_step(high - low, 250), "new x"),
        **flip,
    )


def clearest_cases(
    model: Formula,
    x: ArrayLike,
    y: ArrayLike,
    names: Names | None = None,
    *,
    start: float,
    rival: Formula | None = None,
) -> Explorer:
    """The model is fitted to the examples up to a limit on x, from `start` up, and tried on all."""
    data = Data(x, y, names, features=1)
    along, end = data.line(CURVE_POINTS), data.limits[0][1]
    if len(set(data.y[data.x <= start])) < 2:
        raise ValueError(f"A fit needs both classes, and x up to {start:g} lacks one. Raise start.")

    def scene(ax: Axes) -> None:
        plots.key(ax, label_of(model))
        if rival:
            plots.key(ax, label_of(rival), **DASHED)
        cut_scene(ax, data, LINE_HEIGHTS)

    def draw(ax: Axes, largest: float) -> str:
        used = data.x <= largest
        ax.axvspan(largest, end, color=plots.PURPLE, alpha=0.12, linewidth=0)
        lines = []
        for cut, h in _show_fits(ax, model, rival, data.x[used], data.y[used], along, data.x):
            wrong = Errors(h, data.y, cut=0.5).wrong
            missed, alarms = wrong[data.y == 1].sum(), wrong[data.y == 0].sum()
            lines.append(f"{cut}. Missed: {missed}. False alarms: {alarms}.")
        return "\n".join(lines)

    return make_explorer(
        draw,
        scene,
        description="The examples, a zone of large x left out of the fit, and the fitted model.",
        drag=Drag(x="largest"),
        largest=Slider(start, end, start, round_step(end - start, 60), "fit x up to"),
    )


def _refit(model: Formula, x: Floats, y: Ints, along: Floats, at: Floats) -> tuple[Floats, Floats]:
    """From one fit to x and y: the curve over `along`, and h for the examples `at`."""
    h = values_of(model, x, y, np.append(along, at), count=len(along) + len(at))
    return h[: len(along)], defined(h[len(along) :])


def _show_fits(
    ax: Axes, model: Formula, rival: Formula | None, x: Floats, y: Ints, along: Floats, at: Floats
) -> list[tuple[str, Floats]]:
    """Draw the rival's fit, and then the model's. For each: its cut in words, and its h `at`."""
    fits = []
    for each in [rival, model] if rival else [model]:
        curve, h = _refit(each, x, y, along, at)
        curve_style, cut_style = (DASHED, DOTTED) if each is rival else ({}, {})
        plots.curve(ax, along, curve, **curve_style)
        fits.append((f"{label_of(each)}: cut {show_cuts(ax, along, curve, **cut_style)}", h))
    return fits
