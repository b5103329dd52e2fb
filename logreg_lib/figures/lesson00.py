"""Lesson 0: a first curve, fitted by hand."""

from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..live import Explorer, make_explorer
from .cuts import CURVE_POINTS, cut_scene, score_sliders, show_cuts
from .formulas import Formula, defined, values_at
from .ranges import theta_of
from .scenes import Data, Errors, Names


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
        right = ~Errors(defined(values_at(h, theta_of(thetas), data.x)), data.y, cut=0.5).wrong
        plots.curve(ax, along, curve)
        return (
            f"h crosses 0.5 {show_cuts(ax, along, curve)}.\n"
            f"Predicting 1 where h ≥ 0.5 gets {right.sum()} of {len(right)} right."
        )

    description = f"The examples by {data.features[0]}, the curve h, and where it crosses 0.5."
    return make_explorer(draw, scene, description=description, **score_sliders(data, start))
