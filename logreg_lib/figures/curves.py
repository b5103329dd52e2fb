"""A model of one feature: its curve, what its height means, and the decision that follows."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..features import add_intercept
from ..formatting import number, rounded
from ..inputs.arrays import Floats
from ..live import Drag, Explorer, Slider, Toggle, explore
from ..model import log_odds, sigmoid
from ..solver import fit
from .formulas import crossings, defined, place_text, places_text, values_at, values_of
from .scenes import Data, Formula, Names, round_step, settled, strip, theta_of, theta_sliders

LINE_HEIGHTS = (-0.5, 1.5)  # A line needs room above 1 and below 0.
CURVE_POINTS = 601


def show_cuts(ax: Axes, x: Floats, h: Floats, **style: Any) -> str:
    """Mark where the curve h crosses 0.5, and say where that is."""
    cuts = crossings(x, h, 0.5)
    for cut in cuts:
        plots.cut(ax, cut, **style)
    return places_text(cuts, (x[0], x[-1]))


def _show_line(ax: Axes, x: Floats, heights: Floats) -> None:
    """A curve that can leave the axes altogether. A mark at their edge then says which way."""
    plots.curve(ax, x, heights)
    bottom, top = ax.get_ylim()
    if (heights < bottom).all() or (heights > top).all():
        plots.spot(ax, x[len(x) // 2], heights[len(x) // 2], plots.INK)


def cut_scene(ax: Axes, data: Data, heights: plots.Limits = (-0.1, 1.1)) -> None:
    plots.level(ax, 0.5)
    plots.key(ax, "cut", plots.GREEN)
    strip(ax, data, "y and h", heights)
    ax.set_yticks([tick for tick in (-0.5, 0, 0.5, 1, 1.5) if heights[0] <= tick <= heights[1]])


def axis_slider(limits: plots.Limits, start: float, label: str, stops: int = 400) -> Slider:
    """A slider as long as an axis, that starts at the stop nearest to `start`."""
    low, high = limits
    step = round_step(high - low, stops)
    return Slider(low, high, Slider(low, high, step=step).nearest(start), step, label)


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
        wrong = (heights >= 0.5) != data.y
        plots.stems(ax, data.x, data.y, heights, linewidth=1)
        _show_line(ax, along, curve)
        plots.rings(ax, data.x[wrong], data.y[wrong])
        return (
            f"h crosses 0.5 {show_cuts(ax, along, curve)}. Wrong: {wrong.sum()} of {len(wrong)}.\n"
            f"Mean squared error, from the gray gaps: {np.mean((heights - data.y) ** 2):.3f}"
        )

    description = f"The examples by {data.features[0]}, the line h, and where it crosses 0.5."
    return explore(draw, scene, description=description, **sliders)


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

    return explore(
        draw,
        scene,
        description="The graph of g against the score z, with a point that slides along it.",
        drag=Drag(x="z"),
        z=Slider(-8, 8, start=0, step=0.1, label="score z"),
    )


def _score_sliders(data: Data, start: ArrayLike | None) -> dict[str, Any]:
    """θ₀ and θ₁ of a score. They reach past the fit, and start from a gentle rising curve."""
    mean, spread = data.x.mean(), data.x.std()
    best = fit(add_intercept((data.x - mean) / spread), data.y, l2=0.1).theta
    steepest = 1.35 * max(abs(best[1]), 1) / spread
    if start is None:
        slope = round_step(2.2 / spread, 1)
        start = [rounded(-slope * (mean - spread), 1), slope]
    return theta_sliders(data.theta(start), ["1", "x"], [max(steepest * abs(mean), 5), steepest])


def curve_by_hand(
    h: Formula,
    x: ArrayLike,
    y: ArrayLike,
    names: Names | None = None,
    *,
    start: ArrayLike | None = None,
) -> Explorer:
    """Sliders on the probability `h(theta, x)`, with its cut at 0.5 and how many it gets right."""
    data = Data(x, y, names, features=1)
    along = data.line(CURVE_POINTS)

    def scene(ax: Axes) -> None:
        plots.key(ax, "h")
        cut_scene(ax, data)

    def draw(ax: Axes, **thetas: float) -> str:
        curve = values_at(h, theta_of(thetas), along)
        right = (defined(values_at(h, theta_of(thetas), data.x)) >= 0.5) == data.y
        plots.curve(ax, along, curve)
        return (
            f"h crosses 0.5 {show_cuts(ax, along, curve)}.\n"
            f"Predicting 1 where h ≥ 0.5 gets {right.sum()} of {len(right)} right."
        )

    description = f"The examples by {data.features[0]}, the curve h, and where it crosses 0.5."
    return explore(draw, scene, description=description, **_score_sliders(data, start))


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

    return explore(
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
        return f"{first}.\nThe odds go from {change}: {ratios[1] / ratios[0]:.2f} times as large."

    return explore(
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
        plots.frame(top, "", "score z", span, (-6, 6), yticks=[-5, 0, 5], xticklabels=[])
        plots.frame(middle, "", "h = g(z)", span, (-0.1, 1.1), yticks=[0, 0.5, 1], xticklabels=[])
        plots.frame(bottom, data.features[0], "decision", span, (-0.3, 1.3), yticks=[0, 1])
        plots.points(bottom, data.x, data.y, data.y)
        plots.points(top, [], [], [], data.classes)
        plots.key(top, "threshold", plots.PURPLE, linestyle=":")
        plots.key(top, "boundary", plots.GREEN)
        plots.legend(top)

    def draw(axes: list[Axes], threshold: float, **thetas: float) -> str:
        top, middle, bottom = axes
        theta = theta_of(thetas)
        z, boundary = values_at(score, theta, along), flips(theta, threshold)
        defined(values_at(score, theta, data.x))
        wrong = (decisions(theta, data.x, threshold) >= 0.5) != data.y
        _show_line(top, along, z)
        plots.curve(middle, along, sigmoid(z))
        plots.curve(bottom, along, decisions(theta, along, threshold), linewidth=1.2)
        plots.level(top, float(log_odds(threshold)), plots.PURPLE, linewidth=2)
        plots.level(middle, threshold, plots.PURPLE, linewidth=2)
        plots.rings(bottom, data.x[wrong], data.y[wrong])
        for place in boundary:
            for ax in axes:
                plots.cut(ax, place)
        where = places_text(boundary, data.limits[0])
        if len(boundary) == 1:
            (there,) = values_at(score, theta, boundary)
            where = f"at x = {place_text(boundary[0], data.limits[0])}, where z = {number(there)}"
            where += f" and h = {sigmoid(there):.2f}"
        return f"The decision flips {where}.\nWrong: {wrong.sum()} of {len(wrong)}."

    return explore(
        draw,
        scene,
        figsize=(6.6, 4.4),
        panels="A;B;C",
        description="The score, the probability and the decision, one above another, against x.",
        drag=Drag(y="threshold", panel=1),
        **_score_sliders(data, start),
        threshold=Slider(0.01, 0.99, start=threshold, step=0.01),
    )
