"""Lesson 8: thresholds, the two kinds of error, their prices, and whether chances come true."""

import math

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..features import add_intercept
from ..formatting import amount
from ..inputs.arrays import Floats, Ints, as_finite
from ..live import Drag, Explorer, Slider, make_explorer
from ..metrics import confusion, roc
from ..model import log_odds, score, sigmoid
from .formulas import Formula, call
from .ranges import limits, threshold_slider
from .scenes import BAND, Data, Names, label_panel, plane, show_boundary

CURVES = {"ROC": ("false positive rate", "recall"), "precision-recall": ("recall", "precision")}
UNIT = (-0.05, 1.08)
MOST_MARKERS = 400


class Outcomes:
    """The counts (tp, fp, fn, tn) that probabilities h give at any threshold."""

    def __init__(self, h: ArrayLike, y: ArrayLike) -> None:
        data = Data(h, y, None, features=1)
        if data.x.min() < 0 or data.x.max() > 1 or set(data.y) != {0, 1}:
            raise ValueError("h must hold probabilities, and y must hold both 0 and 1.")
        self.h, self.y = data.x, data.y
        self._by_class = [np.sort(self.h[self.y == label]) for label in (0, 1)]
        self.thresholds = np.unique(self.h)[::-1]  # Between these, nothing changes.

    def at(self, threshold: ArrayLike) -> tuple[Ints, Ints, Ints, Ints]:
        tn, fn = (np.searchsorted(h, threshold) for h in self._by_class)
        return len(self._by_class[1]) - fn, len(self._by_class[0]) - tn, fn, tn


class RateCurves:
    """The ROC and precision-recall curves of `rates(tp, fp, fn, tn)`, which returns a dict."""

    def __init__(self, rates: Formula, outcomes: Outcomes) -> None:
        self._rates, self._outcomes = rates, outcomes
        self._all = self.at(outcomes.thresholds)
        if missing := sorted({name for pair in CURVES.values() for name in pair} - set(self._all)):
            raise ValueError(f"The curves need these rates too: {', '.join(missing)}.")

    def at(self, threshold: ArrayLike) -> dict[str, Floats]:
        with np.errstate(all="ignore"):  # With nothing flagged, precision is 0 / 0.
            return dict(call(self._rates, *self._outcomes.at(threshold)))

    def scene(self, axes: list[Axes]) -> None:
        plots.curve(axes[0], [0, 1], [0, 1], plots.GRAY, linestyle=":", linewidth=1)
        for ax, (title, (across, up)) in zip(axes, CURVES.items()):
            plots.frame(ax, across, up, UNIT, UNIT, title)

    def trace(self, axes: list[Axes], down_to: float) -> None:
        passed = self._outcomes.thresholds >= down_to
        for ax, (across, up) in zip(axes, CURVES.values()):
            plots.curve(ax, self._all[across][passed], self._all[up][passed])

    def mark(self, axes: list[Axes], threshold: float) -> list[str]:
        """Mark the threshold on both curves, and return each rate there in words."""
        rates = self.at(threshold)
        for ax, (across, up) in zip(axes, CURVES.values()):
            plots.spot(ax, float(rates[across]), float(rates[up]))
        return [f"{name} {amount(float(rate), '.1%')}" for name, rate in rates.items()]


def threshold_tradeoff(
    rates: Formula, theta: ArrayLike, x: ArrayLike, y: ArrayLike, names: Names | None = None
) -> Explorer:
    """A threshold, with its boundary, its confusion matrix, and both curves traced down to it."""
    data = Data(x, y, names, features=2)
    outcomes = Outcomes(sigmoid(score(theta, add_intercept(x))), data.y)
    curves = RateCurves(rates, outcomes)
    shown = slice(None, None, math.ceil(len(data.y) / MOST_MARKERS))
    data.limits = [limits(column) for column in data.x[shown].T]
    grid = data.grid(2)
    grid_z = score(data.theta(theta), add_intercept(grid.points))
    cells = {"TP": (1, 1), "FP": (1, 0), "FN": (0, 1), "TN": (0, 0)}

    def scene(axes: list[Axes]) -> None:
        model, table = axes[:2]
        plane(model, data, shown)
        table.imshow([[0, 1], [1, 0]], cmap="Greys", vmax=5, aspect="auto")
        plots.frame(table, "", "", (-0.5, 1.5), (1.5, -0.5), "confusion matrix")
        table.set_xticks([0, 1], ["passed", "flagged"])
        table.set_yticks([0, 1], data.classes, parse_math=False)
        for name, (column, row) in cells.items():
            table.text(column - 0.45, row, name, va="center", size=9, color="0.3")
        curves.scene(axes[2:])

    def draw(axes: list[Axes], threshold: float) -> str:
        model, table = axes[:2]
        show_boundary(model, grid, grid_z - log_odds(threshold))
        for count, (column, row) in zip(outcomes.at(threshold), cells.values()):
            table.text(column + 0.4, row, str(count), ha="right", va="center", size=13)
        curves.trace(axes[2:], down_to=threshold)
        return _in_two_lines(curves.mark(axes[2:], threshold))

    return make_explorer(
        draw,
        scene,
        figsize=(6.8, 4.6),
        panels=(2, 2),
        threshold=threshold_slider(),
        description="A threshold's boundary, confusion matrix, ROC and precision-recall curves.",
    )


def price_of_errors(bill: Formula, h: ArrayLike, y: ArrayLike) -> Explorer:
    """`bill(misses, false_alarms, price)` at each threshold, as a multiple of the lowest bill."""
    outcomes = Outcomes(h, y)
    thresholds = np.arange(1, 100) / 100  # the slider's stops, so that it can reach the lowest
    _, all_false_alarms, all_misses, _ = outcomes.at(thresholds)

    def scene(ax: Axes) -> None:
        plots.key(ax, "bill")
        plots.key(ax, "within 5% of the lowest", plots.GREEN, linewidth=4)
        plots.key(ax, "yours", plots.PURPLE, marker="o", linewidth=0)
        label_panel(ax, "threshold", "bill ÷ lowest bill", (0, 1), (0.9, 3))

    def draw(ax: Axes, price: float, threshold: float) -> str:
        bills = call(bill, all_misses, all_false_alarms, price)
        _, false_alarms, misses, _ = outcomes.at(threshold)
        yours, lowest = bill(misses, false_alarms, price), bills.min()
        cheap = bills <= lowest + 0.05 * abs(lowest)
        if lowest > 0:
            plots.curve(ax, thresholds, bills / lowest, linewidth=1.5)
            near_lowest = np.where(cheap, bills / lowest, np.nan)
            plots.curve(ax, thresholds, near_lowest, plots.GREEN, linewidth=4)
            plots.spot(ax, threshold, yours / lowest)
        return (
            f"Misses: {misses:,}. False alarms: {false_alarms:,}. Bill: {amount(yours, ',.6g')}.\n"
            f"The lowest is {amount(lowest, ',.6g')}. "
            f"The green lies within {thresholds[cheap].min():.2f} to {thresholds[cheap].max():.2f}."
        )

    return make_explorer(
        draw,
        scene,
        price=Slider(0.1, 10, 1, 0.025, "price of a miss", log=True),
        threshold=threshold_slider(),
        drag=Drag(x="threshold"),
        description="The bill for misses and false alarms, as a curve over the threshold.",
    )


def do_chances_come_true(came_true: Formula, z: ArrayLike, y: ArrayLike) -> Explorer:
    """`came_true(h, y, low, high)` for each tenth of h = g(scale · z), against the h claimed."""
    scores = as_finite(z, "z").ravel()
    labels = Outcomes(sigmoid(z), y).y
    edges = [0, *np.linspace(0.05, 0.95, 10).round(2), np.nextafter(1, 2)]

    def scene(ax: Axes) -> None:
        plots.curve(ax, [0, 1], [0, 1], plots.GRAY, linestyle=":", linewidth=1)
        plots.key(ax, "the model", marker="o", linewidth=1)
        plots.key(ax, "what luck allows", "0.8", **BAND)
        label_panel(ax, "probability claimed", "share that came true", UNIT, UNIT)

    def draw(ax: Axes, scale: float) -> str:
        h = sigmoid(scale * scores)
        groups = np.digitize(h, edges[1:-1])
        filled, counts = np.unique(groups, return_counts=True)
        claimed = np.bincount(groups, h)[filled] / counts
        shares = np.array([call(came_true, h, labels, edges[k], edges[k + 1]) for k in filled])
        luck = 2 * np.sqrt(claimed * (1 - claimed) / counts)
        low, high = np.clip([claimed - luck, claimed + luck], 0, 1)
        plots.stems(ax, claimed, low, high, "0.8", **BAND, zorder=1)
        plots.curve(ax, claimed, shares, marker="o", linewidth=1)

        seventy = "None was given about 70%."
        if (about := filled == 7).any():
            share = amount(shares[about.argmax()], ".0%")
            seventy = f"Of the {counts[about][0]:,} given about 70%, {share} came true."
        accuracy, area = confusion(labels, h >= 0.5).accuracy, roc(labels, scale * scores).area
        strays = (shares < low) | (high < shares)
        plots.rings(ax, claimed[strays], shares[strays])
        outside = f"Outside their bars: {strays.sum()} of {len(shares)} dots."
        return f"{seventy} {outside}\nAccuracy {accuracy:.1%}. ROC area {area:.3f}."

    return make_explorer(
        draw,
        scene,
        scale=Slider(0.2, 5, 1, 0.02, "multiply θ by", log=True),
        description="The share that came true against the probability claimed, with the diagonal.",
    )


def rare_positives(rates: Formula, h: ArrayLike, y: ArrayLike) -> Explorer:
    """Both curves, with a threshold that starts far below the share of positives."""
    outcomes = Outcomes(h, y)
    curves = RateCurves(rates, outcomes)
    lowest = 10.0 ** math.floor(math.log10(outcomes.y.mean() / 5))

    def scene(axes: list[Axes]) -> None:
        curves.scene(axes)
        curves.trace(axes, down_to=0)

    def draw(axes: list[Axes], threshold: float) -> str:
        caught, false_alarms, missed, _ = outcomes.at(threshold)
        counts = f"Caught {caught:,} of {caught + missed:,}, with {false_alarms:,} false alarms."
        return f"{counts}\n{_in_two_lines(curves.mark(axes, threshold))}"

    return make_explorer(
        draw,
        scene,
        panels=2,
        threshold=Slider(lowest, 1, lowest, 0.025, log=True),
        presets={"threshold 0.5": {"threshold": 0.5}},
        description="The ROC and precision-recall curves, with a dot for the threshold on each.",
    )


def _in_two_lines(rates: list[str]) -> str:
    half = (len(rates) + 1) // 2
    return f"{', '.join(rates[:half])},\n{', '.join(rates[half:])}"
