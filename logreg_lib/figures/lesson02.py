"""Lesson 2: the sigmoid, and what its height means.

The lesson also shows `curve_by_hand` of lesson 0, and `far_point` and `clearest_cases` of lesson 1.
"""

import math

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..formatting import number
from ..inputs.arrays import Floats
from ..live import Drag, Explorer, Slider, Toggle, make_explorer
from .formulas import Formula, defined, values_at, values_of
from .ranges import axis_slider
from .scenes import Data, Names, strip


def squashing(g: Formula) -> Explorer:
    """A point that slides along the graph of `g(z)`."""
    scores = np.linspace(-8, 8, 321)

    def scene(ax: Axes) -> None:
        plots.curve(ax, scores, values_of(g, scores, count=len(scores)))
        for height in (0, 0.5, 1):
            plots.level(ax, height)
        plots.frame(ax, "score z", "g(z)", (-8.3, 8.3), (-0.1, 1.1))

    def draw(ax: Axes, z: float) -> str:
        here, further = defined(values_of(g, np.array([z, z + 1]), count=2))
        plots.curve(ax, [z, z, -9], [-1, here, here], plots.PURPLE, linewidth=1)
        plots.spot(ax, z, here)
        return (
            f"g({number(z, 'g')}) = {number(here, '.4f')}. "
            f"One more unit of score would add {number(further - here, '.4f')}."
        )

    return make_explorer(
        draw,
        scene,
        description="The graph of g against the score z, with a point that slides along it.",
        drag=Drag(x="z"),
        z=Slider(-8, 8, start=0, step=0.1, label="score z"),
    )


def crowd(
    h: Formula, theta: ArrayLike, x: ArrayLike, y: ArrayLike, names: Names | None = None
) -> Explorer:
    """The probability `h(theta, x)` at one x, shown as 100 cases with that x."""
    data = Data(x, y, names, features=1)
    weights, along = data.theta(theta), data.line()
    row, column = np.divmod(np.arange(100), 10)

    def scene(axes: list[Axes]) -> None:
        model, cases = axes
        strip(model, data)
        plots.curve(model, along, values_at(h, weights, along))
        plots.frame(cases, "", "", (-1, 10), (-1, 10), "100 cases with this x", aspect="equal")
        cases.set_axis_off()

    def draw(axes: list[Axes], x: float) -> str:
        model, cases = axes
        (chance,) = defined(values_at(h, weights, np.array([x])))
        plots.spot(model, x, chance)
        if not 0 <= chance <= 1:
            return f"h = {number(chance, '.4f')}, which is not a probability.\nNo crowd matches it."
        ones = round(100 * chance)
        plots.points(cases, column, row, np.arange(100) < ones, markersize=9)
        return (
            f"P({data.classes[1]}) = h = {chance:.4f}, or about {ones} in 100.\n"
            f"P({data.classes[0]}) = 1 − h = {1 - chance:.4f}, or about {100 - ones} in 100."
        )

    return make_explorer(
        draw,
        scene,
        panels=2,
        description="A point on the curve h, beside 100 cases split between the classes by h.",
        drag=Drag(x="x"),
        x=axis_slider(data.limits[0], data.x.mean(), "x"),
    )


def odds_step(
    h: Formula,
    odds: Formula,
    theta: ArrayLike,
    x: ArrayLike,
    y: ArrayLike,
    names: Names | None = None,
) -> Explorer:
    """What one step in x does to `h(theta, x)`, to `odds(h)`, and to the log of the odds."""
    data = Data(x, y, names, features=1)
    weights, along = data.theta(theta), data.line()
    unit = 10.0 ** round(math.log10(np.ptp(along) / 20))

    def scales(at: Floats) -> tuple[Floats, Floats, Floats]:
        chances = values_at(h, weights, at)
        ratios = values_of(odds, chances, count=len(at))
        return chances, ratios, values_of(np.log, ratios, count=len(at))

    chance_curve, odds_curve, log_curve = scales(along)

    def scene(axes: list[Axes]) -> None:
        top, bottom = axes
        plots.curve(top, along, chance_curve)
        plots.frame(top, "", "h", data.limits[0], (-0.08, 1.08), xticklabels=[])
        plots.level(bottom, 0)
        plots.frame(bottom, data.features[0], "odds, or log-odds", data.limits[0], (-6, 8))
        bottom.set_yticks([-4, 0, 4, 8])

    def draw(axes: list[Axes], x: float, log: bool) -> str:
        top, bottom = axes
        ends = np.array([x, x + unit])
        chances, ratios, logs = scales(ends)
        plots.curve(bottom, along, log_curve if log else np.minimum(odds_curve, 1000))
        _show_step(top, ends, chances)
        first = f"From x = {number(x, 'g')} to {number(x + unit, 'g')}, h goes from "
        first += " to ".join(number(chance, ".4f") for chance in defined(chances))
        # Nearer to 1 than this, 1 − h has lost the digits that the readout would quote.
        if not (np.isfinite(logs).all() and chances.max() < 1 - 1e-12):
            return f"{first}.\nThe odds here are too extreme to show, or they do not exist."
        _show_step(bottom, ends, logs if log else ratios)
        if log:
            change = f"{number(logs[0])} to {number(logs[1])}"
            return f"{first}.\nThe log-odds go from {change}: that adds {number(np.diff(logs)[0])}."
        change = " to ".join(_three_digits(ratio) for ratio in ratios)
        above = " That is off the top." if ratios.max() > 8 else ""
        factor = ratios[1] / ratios[0]
        return f"{first}.\nThe odds go from {change}: {factor:.2f} times as large.{above}"

    return make_explorer(
        draw,
        scene,
        figsize=(6.6, 4.4),
        panels="A;A;B;B;B",
        description="One step in x, marked on the curve of h and on that of the odds or their log.",
        drag=[Drag(x="x", panel=0), Drag(x="x", panel=1)],
        x=axis_slider(data.limits[0], unit * round(data.x.mean() / unit), "x"),
        log=Toggle(False, label="take the log"),
    )


def _show_step(ax: Axes, x: Floats, heights: Floats) -> None:
    plots.curve(ax, x[[0, 1, 1]], heights[[0, 0, 1]], plots.PURPLE)
    for place, height in zip(x, heights):
        plots.spot(ax, place, height)


def _three_digits(value: float) -> str:
    return np.format_float_positional(value, precision=3, fractional=False, trim="-")
