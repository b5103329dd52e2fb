"""Intervals by the profile likelihood, which unlike Wald's need not be symmetric.

The θs whose loss is within `rise` of the least form a convex region around the best one. An end of
the interval for cᵀθ is where that region reaches farthest along c, or against it.
"""

import numpy as np

from ..inputs.arrays import Floats
from .losses import Loss
from .newton import invert

MOST_STEPS = 200
PRECISION = 1e-10  # of an end, as a share of its distance from the estimate


class Region:
    def __init__(self, loss: Loss, best: Floats, rise: float) -> None:
        self._loss, self._best, self._rise = loss, best, rise
        self._least, self._inverse = loss.evaluate(best)[0], invert(loss.hessian(best))

    def farthest(self, c: Floats) -> float:
        """The most that cᵀθ can exceed its estimate. Each step climbs along the region's edge."""
        inverse, way = self._inverse, self._inverse @ c
        if not (self._rise and c.any()):
            return 0
        reach, slope = self._edge(way * np.sqrt(2 * self._rise / (c @ way)))
        for steps in range(MOST_STEPS):
            if steps > 1:  # With many rows, the curvature at the best θ is good enough.
                inverse = invert(self._loss.hessian(self._best + reach))
            # Go to the farthest point of the parabola that matches the loss here.
            pull = np.sqrt((slope @ inverse @ slope) / (c @ inverse @ c))
            step = inverse @ (pull * c - slope)
            while c @ step > PRECISION * (c @ reach):
                tried = self._edge(reach + step)
                if c @ tried[0] > c @ reach + 0.1 * (c @ step):
                    break
                step = step / 2
            else:
                break
            reach, slope = tried
        return float(c @ reach)

    def _edge(self, way: Floats) -> tuple[Floats, Floats]:
        """The multiple of `way` that leads to the edge, and the loss's slope there."""
        for _ in range(MOST_STEPS):
            total, slope = self._loss.evaluate(self._best + way)
            change = (self._least + self._rise - total) / float(slope @ way)
            way = way * (1 + min(change, 1))
            if abs(change) < 1e-6:  # The next change would be about the square of this one.
                break
        return way, slope
