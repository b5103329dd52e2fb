"""Newton's method: step to the bottom of the parabola that matches the cost, and repeat.

The Hessian (the parabola's curvature) is the expensive part. So a large problem starts from
the fit of a sample of its rows, and keeps a Hessian for as long as its steps work well.
"""

from typing import NamedTuple

import numpy as np

from ..inputs.arrays import Floats
from .losses import Loss

TOLERANCE = 1e-14  # stop when the next step promises to lower the mean cost by less than this
SEPARATED = 0.05  # a total loss below log 2 proves that every row is on its right side
MOST_STEPS = 300
MOST_HALVINGS = 500  # where the cost is straight, a step can be 1e100 times too long
SAMPLE_STRIDE = 7
CHEAP_HESSIAN = 30_000  # multiplications


class Minimum(NamedTuple):
    theta: Floats
    total: float
    """The cost at theta, summed over the rows"""
    steps: int
    finished: bool


def minimize(loss: Loss, penalty: Floats, theta: Floats, tolerance: float = TOLERANCE) -> Minimum:
    """Minimize loss(θ) + θᵀ·penalty·θ / 2, starting from `theta`."""

    def evaluate(theta: Floats) -> tuple[float, Floats]:
        total, slope = loss.evaluate(theta)
        if not penalized:
            return total, slope
        pull = penalty @ theta
        return total + float(pull @ theta) / 2, slope + pull

    m, n = len(loss.X), len(theta)
    rounding = 1e-14 * loss.cases  # Each case's loss is rounded, however small it is.
    penalized = penalty.any()
    costly = m * n * n > CHEAP_HESSIAN
    inverse = None
    if costly and m >= SAMPLE_STRIDE * max(10 * n, 300):
        # A sample's θ is off by about n / m in cost anyway, so a rough fit of it will do.
        sample = loss.every(SAMPLE_STRIDE)
        rough = minimize(sample, penalty / SAMPLE_STRIDE, theta, n / m)
        if rough.total > n:  # Otherwise the sample is all but separated, and says little.
            theta = rough.theta
            inverse = invert(SAMPLE_STRIDE * sample.hessian(theta) + penalty)

    total, slope = evaluate(theta)
    last_gain = np.inf
    for steps in range(MOST_STEPS):
        if total < SEPARATED and not penalized:
            return Minimum(theta, total, steps, True)
        # The gain is twice the fall in cost that a step promises. It should shrink fast.
        fresh = inverse is None or slope @ inverse @ slope > last_gain / (4 if costly else 100)
        if inverse is None or fresh:
            inverse = invert(loss.hessian(theta) + penalty)
        step = -(inverse @ slope)
        gain = -float(slope @ step)
        next_gain = abs(gain) * (min(1, max(gain / last_gain, 1e-4)) if steps else 1)
        done = next_gain <= tolerance * m

        # Far from the optimum the parabola misleads: shorten the step until the cost falls.
        for halvings in range(MOST_HALVINGS if fresh and not done else 1):
            new_total, new_slope = evaluate(theta + step)
            if new_total <= total - 1e-4 * gain / 2**halvings + 1e-14 * total + rounding:
                break
            step = step / 2
        else:
            if fresh:
                return Minimum(theta, total, steps, done)
            inverse = None
            continue
        if done:
            return Minimum(theta + step, new_total, steps + 1, True)

        if costly:
            inverse = _corrected(inverse, step, new_slope - slope)
        theta, total, slope, last_gain = theta + step, new_total, new_slope, max(gain, 1e-300)
    return Minimum(theta, total, MOST_STEPS, False)


def invert(hessian: Floats) -> Floats:
    """Invert at unit scale, with a trace of damping for directions in which the cost is flat."""
    scale = 1 / np.sqrt(np.maximum(hessian.diagonal(), 1e-100))
    scales = scale * scale[:, None]
    unit = hessian * scales
    unit.flat[:: len(unit) + 1] = 1 + 1e-14
    return np.linalg.inv(unit) * scales


def _corrected(inverse: Floats, step: Floats, slope_change: Floats) -> Floats | None:
    """The BFGS update: make the inverse Hessian agree with what the last step found."""
    curvature = step @ slope_change
    if not curvature > 0:
        return None
    moved = inverse @ slope_change
    half = np.outer(step, ((1 + slope_change @ moved / curvature) / 2 * step - moved) / curvature)
    return inverse + half + half.T
