"""Lesson 14: two features that say the same, and what is lost by dropping rows of one class."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..features import add_intercept
from ..formatting import number
from ..inputs.arrays import Floats
from ..live import Explorer, Slider, make_explorer
from ..metrics import roc
from ..model import log_loss, sigmoid
from ..solver.fitting import fit
from .formulas import Formula, call, defined, values_of
from .scenes import WIDE_PAIR, Data, Names, label_panel, strip


def trading_weights(
    second: Formula, x: ArrayLike, y: ArrayLike, names: Names | None = None
) -> Explorer:
    """A fit on x and on `second(x, rng)`, with a slider that moves weight between the two."""
    data = Data(x, y, names, features=1)
    copy = defined(values_of(second, data.x, np.random.default_rng(0), count=len(data.y)))
    X = add_intercept(np.column_stack([data.x, copy]))
    result = fit(X, data.y)
    far = float(f"{3 * abs(result.theta[1:].sum()):.1g}")
    tests = " and ".join(f"p = {p:.2f}" if p >= 0.01 else "p < 0.01" for p in result.p_values[1:])

    def scene(axes: list[Axes]) -> None:
        plots.level(axes[0], 0, plots.INK)
        plots.frame(axes[0], "", "weight", (-0.7, 2.7), (-2 * far, 2 * far))
        axes[0].set_xticks([0, 1, 2], ["θ₁", "θ₂", "sum"])
        strip(axes[1], data)

    def draw(axes: list[Axes], moved: float) -> str:
        theta = result.theta + [0, -moved, moved]
        plots.bars(axes[0], [0, 1], theta[1:], plots.PURPLE, width=25)
        plots.bars(axes[0], [2], [theta[1:].sum()], plots.INK, width=25)
        h = sigmoid(X @ theta)
        axes[1].plot(data.x, h, ".", color=plots.INK, markersize=3)
        rise = 2 * log_loss(X @ theta, data.y).sum() - result.deviance
        # The lesson asks for these just above the picture.
        said = f"The fit gives them {tests}." if moved else "Move the slider to see the p-values."
        return (
            f"θ₁ = {number(theta[1])} and θ₂ = {number(theta[2])}. {said}\n"
            f"No h has moved by more than {np.abs(h - result.predict_proba(X)).max():.2f}. "
            f"The deviance is up by {number(rise, '.1f')}."
        )

    return make_explorer(
        draw,
        scene,
        **WIDE_PAIR,
        description="Bars for two weights and their sum, beside each example's h.",
        moved=Slider(-far, far, 0.0, far / 30, "move from θ₁ to θ₂"),
    )


def fewer_negatives(keep: Formula, x: ArrayLike, y: ArrayLike) -> Explorer:
    """A fit on the rows `keep(y, share, rng)`, judged on all of them."""
    data = Data(x, y, None, features=2)
    X, span = add_intercept(data.x), (5e-4, 1.5)
    z = X @ fit(X, data.y).theta
    group = np.digitize(z, np.quantile(z[data.y == 1], [0.2, 0.4, 0.6, 0.8]))

    @cache
    def fitted(share: float) -> Floats:
        rows = call(keep, data.y.copy(), share, np.random.default_rng(0))
        return fit(X[rows], data.y[rows], warn=False).theta

    def scene(ax: Axes) -> None:
        plots.curve(ax, span, span, plots.GRAY, linestyle=":", label="calibrated")
        plots.key(ax, "five groups of cases", marker="o")
        ax.set(xscale="log", yscale="log")
        label_panel(ax, "probability claimed", "share that came true", span, span)
        ax.minorticks_off()

    def draw(ax: Axes, share: float) -> str:
        h = sigmoid(X @ (theta := fitted(share)))
        means = [np.bincount(group, each) / np.bincount(group) for each in (h, data.y)]
        plots.curve(ax, means[0], means[1], marker="o")
        return (
            f"θ = [{', '.join(map(number, theta))}]. ROC area {roc(data.y, h).area:.3f}.\n"
            f"The model expects {h.sum():,.0f} positives, and there are {data.y.sum():,}."
        )

    return make_explorer(
        draw,
        scene,
        description="The share that came true against the probability claimed, on log scales.",
        share=Slider(0.01, 1, 1, 0.05, "share of negatives kept", log=True),
    )
