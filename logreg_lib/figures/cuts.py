"""A curve over one feature, and the places where it is cut into two predictions."""

import math
from typing import Any

from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..features import add_intercept
from ..formatting import number, rounded
from ..inputs.arrays import Floats
from ..model import sigmoid
from ..solver.fitting import fit
from .formulas import crossings
from .ranges import round_step, theta_sliders
from .scenes import Data, strip

LINE_HEIGHTS = (-0.5, 1.5)  # A line needs room above 1 and below 0.
CURVE_POINTS = 601
MOST_LISTED = 3


def cut_scene(ax: Axes, data: Data, heights: plots.Limits = (-0.1, 1.1)) -> None:
    plots.level(ax, 0.5)
    plots.key(ax, "cut", plots.GREEN)
    strip(ax, data, "y and h", heights)
    ax.set_yticks([tick for tick in (-0.5, 0, 0.5, 1, 1.5) if heights[0] <= tick <= heights[1]])


def score_sliders(data: Data, start: ArrayLike | None) -> dict[str, Any]:
    """θ₀ and θ₁ of a score. They reach past the fit, and start from a gentle rising curve."""
    mean, spread = data.x.mean(), data.x.std()
    best = fit(add_intercept((data.x - mean) / spread), data.y, l2=0.1).theta
    steepest = 1.35 * max(abs(best[1]), 1) / spread
    if start is None:
        slope = round_step(2.2 / spread, 1)
        start = [rounded(-slope * (mean - spread), 1), slope]
    return theta_sliders(data.theta(start), ["1", "x"], [max(steepest * abs(mean), 5), steepest])


def show_line(ax: Axes, x: Floats, heights: Floats) -> None:
    """A curve that can leave the axes altogether. A mark at their edge then says which way."""
    plots.curve(ax, x, heights)
    bottom, top = ax.get_ylim()
    if (heights < bottom).all() or (heights > top).all():
        plots.spot(ax, x[len(x) // 2], heights[len(x) // 2], plots.INK)


def show_cuts(ax: Axes, x: Floats, h: Floats, **style: Any) -> str:
    """Mark where the curve h crosses 0.5, and say where that is."""
    cuts = crossings(x, h, 0.5)
    for cut in cuts:
        plots.cut(ax, cut, **style)
    return places_text(cuts, (x[0], x[-1]))


def place_text(x: float, limits: plots.Limits) -> str:
    """A place on an axis, with as many decimals as the axis can show."""
    decimals = 2 - math.floor(math.log10((limits[1] - limits[0]) / 5))
    return number(x, f".{max(0, decimals)}f")


def places_text(places: Floats, limits: plots.Limits) -> str:
    """Such as "at 4.50", "at 1.00 and 7.00" or "nowhere in view"."""
    if not len(places):
        return "nowhere in view"
    if len(places) > MOST_LISTED:
        return f"at {len(places)} places"
    return "at " + " and ".join(place_text(x, limits) for x in places)


def show_sigmoid(ax: Axes, x: Floats, theta: Floats, color: str = plots.INK, **style: Any) -> None:
    plots.curve(ax, x, sigmoid(theta[0] + theta[1] * x), color, **style)


def show_score_cut(ax: Axes, theta: Floats, z: float = 0, **style: Any) -> float | None:
    """Mark and return the x at which θ₀ + θ₁x = z. A level score has none."""
    if not theta[1]:
        return None
    place = (z - theta[0]) / theta[1]
    plots.cut(ax, place, **style)
    return place
