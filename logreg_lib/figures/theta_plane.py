"""Maps of the cost over (θ₀, θ₁), for a model with one feature."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..features import add_intercept
from ..inputs.arrays import Floats
from ..live import Slider
from ..model import log_loss
from ..solver import fit
from .ranges import limits, round_step
from .scenes import Data


class ThetaPlane:
    """The θs worth showing for some data: the origin, the best θ, and as far again beyond it."""

    def __init__(self, data: Data) -> None:
        self.data, self.X = data, add_intercept(data.x)
        result = fit(self.X, data.y, warn=False)
        self.has_best = result.converged
        if not self.has_best:  # Separated classes: center on a θ that is merely good.
            result = fit(self.X, data.y, l2=0.1 * data.x.var())
        self.best = result.theta
        offset, slope = self.best
        slope = math.copysign(max(abs(slope), 1 / data.x.std()), slope)
        offsets = [-0.3 * offset, 2.1 * offset, offset - 2.5, offset + 2.5]
        self.grid = plots.Grid(limits(offsets), limits([-0.3 * slope, 2.1 * slope]), size=61)

    def sliders(self, start: ArrayLike | None = None) -> dict[str, Any]:
        """theta0 and theta1. Unless told otherwise, they start a quarter of the way to the best."""
        ranges = {"theta0": self.grid.xlim, "theta1": self.grid.ylim}
        labels = ["θ₀ · 1", "θ₁ · x"]
        given, sliders = self.data.theta([] if start is None else start).ravel(), {}
        for j, (name, (low, high)) in enumerate(ranges.items()):
            step = round_step(high - low, 150)
            slider = partial(Slider, low, high, step=step, label=labels[j])
            first = slider().nearest(self.best[j] / 4) if start is None else given[j]
            sliders[name] = slider(start=float(first))
        return sliders

    def show(
        self, ax: Axes, title: str, costs_at: Callable[[Floats], Floats] | None = None
    ) -> None:
        """Draw the map, of the log loss unless `costs_at` is given, with + at its lowest place."""
        thetas = np.vstack([self.grid.points, self.best])
        costs = costs_at(thetas) if costs_at else log_loss_costs(thetas, self.X, self.data.y)
        finite = costs[np.isfinite(costs)]
        if len(finite) and np.ptp(finite):
            low, high = finite.min(), finite.max()
            costs = np.where(np.isfinite(costs), costs, high)
            levels = low + (high - low) * np.geomspace(0.001, 0.8, 12)
            plots.landscape(ax, self.grid, costs[:-1], levels)
            if self.has_best:
                ax.plot(*thetas[costs.argmin()], "+", color=plots.INK, markersize=11)
        plots.frame(ax, "θ₀", "θ₁", self.grid.xlim, self.grid.ylim, title)


def log_loss_costs(thetas: Floats, X: Floats, y: ArrayLike) -> Floats:
    """The cost of each row of `thetas`."""
    z = thetas @ X.T
    return log_loss(z, np.broadcast_to(y, z.shape)).mean(axis=1)
