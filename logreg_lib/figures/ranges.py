"""Round ranges for axes and sliders, fitted to the numbers that they must show."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import plots
from ..formatting import rounded
from ..inputs.arrays import Floats, as_finite, subscript
from ..live import Slider


def round_step(span: float, parts: int = 100) -> float:
    """1, 2 or 5 times a power of ten, that cuts `span` into at least `parts` steps."""
    power = math.floor(math.log10(span / parts) + 1e-9)
    steps = [float(f"{digit}e{power}") for digit in (5, 2, 1)]
    return next(step for step in steps if step * parts <= span * (1 + 1e-6))


def limits(values: ArrayLike, margin: float = 0.06) -> plots.Limits:
    """Round limits that leave a margin around the values."""
    low, high = float(np.min(values)), float(np.max(values))
    span = high - low or abs(high) or 1
    step = round_step(span, 14)
    first, last = (low - margin * span) / step, (high + margin * span) / step
    return rounded(math.floor(first) * step, 12), rounded(math.ceil(last) * step, 12)


def heights(values: ArrayLike) -> plots.Limits:
    """Limits for an axis that shows 0 and every finite one of the values."""
    values = np.asarray(values, dtype=float)
    shown = np.append(values[np.isfinite(values)], 0)
    margin = 0.06 * (np.ptp(shown) or 1)
    return float(shown.min() - margin), float(shown.max() + margin)


def aspect(xlim: plots.Limits, ylim: plots.Limits) -> str:
    """One scale for both axes, unless that would make the picture too narrow or too flat."""
    return "equal" if 0.5 < np.ptp(xlim) / np.ptp(ylim) < 2 else "auto"


def axis_slider(
    limits: plots.Limits, start: float, label: str, stops: int = 400, snap: bool = True
) -> Slider:
    """A slider as long as an axis. With `snap`, it starts at the stop nearest to `start`."""
    low, high = limits
    step = round_step(high - low, stops)
    if snap:
        start = Slider(low, high, step=step).nearest(start)
    return Slider(low, high, float(start), step, label)


def threshold_slider(start: float = 0.5) -> Slider:
    return Slider(0.01, 0.99, start, step=0.01)


def theta_sliders(start: ArrayLike, terms: Sequence[str], reach: ArrayLike) -> dict[str, Any]:
    """Sliders theta0, theta1, … that each go at least `reach`, and as far as `start`, from 0."""
    starts = as_finite(start, "start").ravel()
    if len(starts) != len(terms):
        raise ValueError(f"start needs a number for each of {', '.join(terms)}, not {len(starts)}.")
    sliders = {}
    for j, far in enumerate(np.maximum(np.abs(starts), reach)):
        coarse = round_step(far, 3)
        end = rounded(math.ceil(far / coarse - 1e-9) * coarse, 12)
        label = f"θ{subscript(j)} · {terms[j]}"
        sliders[f"theta{j}"] = Slider(-end, end, float(starts[j]), round_step(2 * end), label)
    return sliders


def theta_of(values: Mapping[str, Any]) -> Floats:
    """The θ that `theta_sliders` are set to."""
    return np.array([value for name, value in values.items() if name.startswith("theta")])


def theta_settings(theta: ArrayLike) -> dict[str, float]:
    """What sets `theta_sliders` to this θ."""
    return {f"theta{j}": float(value) for j, value in enumerate(np.ravel(theta))}
