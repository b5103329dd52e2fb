"""Maps of the cost over (θ₀, θ₁), for a model with one feature."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..features import add_intercept
from ..inputs.arrays import Floats
from ..model import log_loss
from ..solver.fitting import fit
from .ranges import axis_slider, limits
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
        self.lowest_cost = float(self.cost(self.best)) if self.has_best else 0
        offset, slope = self.best
        slope = math.copysign(max(abs(slope), 1 / data.x.std()), slope)
        offsets = [-0.3 * offset, 2.1 * offset, offset - 2.5, offset + 2.5]
        self.grid = plots.Grid(limits(offsets), limits([-0.3 * slope, 2.1 * slope]), size=61)

    def sliders(self, start: ArrayLike | None = None) -> dict[str, Any]:
        """theta0 and theta1. Unless told otherwise, they start a quarter of the way to the best."""
        first = self.best / 4 if start is None else self.data.theta(start).ravel()
        return {
            "theta0": axis_slider(self.grid.xlim, first[0], "θ₀ · 1", 150, snap=start is None),
            "theta1": axis_slider(self.grid.ylim, first[1], "θ₁ · x", 150, snap=start is None),
        }

    def cost(self, thetas: Floats) -> Any:
        return log_loss_costs(thetas, self.X, self.data.y)

    def show(
        self, ax: Axes, title: str, costs_at: Callable[[Floats], Floats] | None = None
    ) -> None:
        """Draw the map, of the log loss unless `costs_at` is given, with + at its lowest place."""
        thetas = np.vstack([self.grid.points, self.best])
        costs = (costs_at or self.cost)(thetas)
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
    """The cost of a θ, or of each row of `thetas`."""
    z = thetas @ X.T
    return log_loss(z, np.broadcast_to(y, z.shape)).mean(axis=-1)
