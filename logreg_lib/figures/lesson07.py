"""Lesson 7: too much freedom, the penalty that curbs it, and how to choose the penalty."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..features import polynomial_features
from ..formatting import amount, significant
from ..inputs.arrays import Floats, as_finite
from ..live import Explorer, Slider, make_explorer
from ..solver.fitting import fit
from .cuts import show_sigmoid
from .formulas import Formula, call
from .ranges import heights, limits
from .scenes import BAND, Data, Names, label_panel, plane, show_boundary, show_curves, strip
from .theta_plane import ThetaPlane

DEGREES = range(1, 9)
SHUFFLES = 10


class PolynomialFits:
    """Fits of any degree and λ to the training rows, scored by `error(theta, X, y)`."""

    def __init__(
        self, error: Formula, data: Data, rows: tuple[ArrayLike, ArrayLike], truth: Formula | None
    ) -> None:
        self.error, self.data, self.truth = error, data, truth
        self.train, self.validation = (np.asarray(part) for part in rows)
        self.grid = data.grid(71)
        # The terms of a lower degree are the first columns of these.
        self.X = polynomial_features(data.x, DEGREES[-1])
        self.grid_X = polynomial_features(self.grid.points, DEGREES[-1])

    def refit(self, degree: int, l2: float) -> tuple[Floats, list[float], bool]:
        """θ, its training and validation errors, and whether it is an optimum."""
        X, y = self.X[:, : (degree + 1) * (degree + 2) // 2], self.data.y
        result = fit(X[self.train], y[self.train], l2, warn=False)
        errors = [call(self.error, result.theta, X[r], y[r]) for r in (self.train, self.validation)]
        return result.theta, errors, result.converged

    def scene(self, axes: list[Axes], xlabel: str, xlim: plots.Limits, errors: ArrayLike) -> None:
        model, curves = axes
        plane(model, self.data, self.train, box_aspect=1)
        if self.truth:
            z = call(self.truth, *self.grid.points.T)
            plots.boundary(model, self.grid, z, plots.INK, linewidth=1, linestyle="--")
        plots.key(curves, "training", plots.GRAY)
        plots.key(curves, "validation", plots.PURPLE)
        label_panel(curves, xlabel, "error", xlim, heights(errors))

    def show(self, axes: list[Axes], degree: int, l2: float, places: Floats, trail: Floats) -> str:
        """Draw one fit, and the errors that lead up to it. The last of `places` is its own."""
        model, curves = axes
        theta, errors, converged = self.refit(degree, l2)
        show_boundary(model, self.grid, self.grid_X[:, : len(theta)] @ theta, linewidth=2)
        for before, error, color in zip(trail.T, errors, [plots.GRAY, plots.PURPLE]):
            plots.curve(curves, places, [*before, error], color)
            plots.spot(curves, places[-1], error, color)
        largest = amount(np.abs(theta[1:]).max(), ",.2f") if converged else "growing without limit"
        training, validation = (amount(error, ".2f") for error in errors)
        return (
            f"Training error: {training}. Validation error: {validation}.\n"
            f"{len(theta)} terms. Largest weight: {largest}."
        )


def rising_degree(
    error: Formula,
    x: ArrayLike,
    y: ArrayLike,
    train: ArrayLike,
    validation: ArrayLike,
    names: Names | None = None,
    truth: Formula | None = None,
) -> Explorer:
    """A polynomial boundary with no penalty. `truth(x1, x2)` is the true score, if one is known."""
    fits = PolynomialFits(error, Data(x, y, names, features=2), (train, validation), truth)
    errors = np.array([fits.refit(degree, 0)[1] for degree in DEGREES])

    def scene(axes: list[Axes]) -> None:
        fits.scene(axes, "degree", (0.5, DEGREES[-1] + 0.5), errors)
        axes[1].set_xticks(DEGREES)

    def draw(axes: list[Axes], degree: int) -> str:
        return fits.show(axes, degree, 0, np.array(DEGREES[:degree]), errors[: degree - 1])

    return make_explorer(
        draw,
        scene,
        panels=2,
        degree=Slider(DEGREES[0], DEGREES[-1], 2),
        description="A polynomial boundary on the training points, beside its errors by degree.",
    )


def rising_penalty(
    error: Formula,
    x: ArrayLike,
    y: ArrayLike,
    train: ArrayLike,
    validation: ArrayLike,
    names: Names | None = None,
    truth: Formula | None = None,
) -> Explorer:
    """A polynomial boundary as λ rises from 0. The range of λ suits features of size about 1."""
    fits = PolynomialFits(error, Data(x, y, names, features=2), (train, validation), truth)
    lambdas = np.array([0, *np.geomspace(1e-5, 100, 15)])
    place_of_zero = 1e-6  # A log axis has no 0 of its own.

    @cache
    def errors_of(degree: int) -> Floats:
        return np.array([fits.refit(degree, l2)[1] for l2 in lambdas])

    def scene(axes: list[Axes]) -> None:
        fits.scene(axes, "λ", (5e-7, 200), [errors_of(DEGREES[0]), errors_of(DEGREES[-1])])
        axes[1].set_xscale("log")
        axes[1].set_xticks([place_of_zero, 1e-4, 0.01, 1, 100], ["0", "10⁻⁴", "0.01", "1", "100"])
        axes[1].minorticks_off()

    def draw(axes: list[Axes], l2: float, degree: int) -> str:
        passed = lambdas < l2
        places = np.maximum([*lambdas[passed], l2], place_of_zero)
        return fits.show(axes, degree, l2, places, errors_of(degree)[passed])

    return make_explorer(
        draw,
        scene,
        panels=2,
        l2=Slider(1e-5, 100, 0, 0.25, "λ", log=True, zero=True),
        degree=Slider(DEGREES[0], DEGREES[-1], DEGREES[-1]),
        description="A penalized boundary on the training points, beside its errors by λ.",
    )


def price_of_steepness(
    penalty: Formula, x: ArrayLike, y: ArrayLike, names: Names | None = None
) -> Explorer:
    """The mean loss plus `penalty(theta, l2, m)` along θ₁, with the boundary held in place."""
    data = Data(x, y, names, features=1)
    thetas, line = ThetaPlane(data), data.line(300)
    direction = thetas.best / abs(thetas.best[1])  # θ₁ is ±1
    sizes = np.linspace(0, 36 / data.x.std(), 101)
    unit = 10.0 ** np.floor(np.log10(data.x.var()))  # λ scales as the square of the feature.

    def costs_at(sizes: Floats, l2: float) -> Floats:
        tried = np.outer(sizes, direction)
        return thetas.cost(tried) + [call(penalty, theta, l2, len(data.y)) for theta in tried]

    def scene(axes: list[Axes]) -> None:
        model, valley = axes
        strip(model, data)
        slopes, losses = sizes * direction[1], thetas.cost(np.outer(sizes, direction))
        plots.curve(valley, slopes, losses, "0.8", **BAND, label="loss")
        plots.key(valley, "loss + penalty")
        label_panel(valley, "θ₁", "cost", limits(slopes, 0.02), heights(losses))

    def draw(axes: list[Axes], l2: float) -> str:
        model, valley = axes
        costs = costs_at(sizes, l2)
        plots.curve(valley, sizes * direction[1], costs)
        lowest = int(costs.argmin())
        near = np.linspace(sizes[max(lowest - 1, 0)], sizes[min(lowest + 1, len(sizes) - 1)], 33)
        costs = costs_at(near, l2)
        size = near[costs.argmin()]
        slope = size * direction[1]
        plots.spot(valley, slope, costs.min())
        show_sigmoid(model, line, size * direction)
        shown = significant(slope, 2)  # The search is no finer than two digits.
        if size == sizes[-1]:
            return f"The cost is still falling at θ₁ = {shown}, the picture's edge."
        return f"The cost is lowest at θ₁ = {shown}."

    return make_explorer(
        draw,
        scene,
        panels=2,
        l2=Slider(1e-4 * unit, 100 * unit, 0, 0.1, "λ", log=True, zero=True),
        description="The cheapest sigmoid through the examples, beside the cost along θ₁.",
    )


def luck_of_the_split(cross_validate: Formula, lambdas: ArrayLike) -> Explorer:
    """One fold's cost by λ, beside the mean over all folds, for one shuffle after another.

    `cross_validate(l2, seed)` returns a cost for each fold.
    """
    tried = as_finite(lambdas, "lambdas").ravel()
    if len(tried) < 2 or tried.min() <= 0:
        raise ValueError("The axis of λ is logarithmic, so give two or more values above 0.")
    costs = np.array([[call(cross_validate, l2, seed) for l2 in tried] for seed in range(SHUFFLES)])
    if costs.ndim != 3:
        raise ValueError("cross_validate must return a list, with a cost for each fold.")
    curves = {"One split": costs[..., 0], f"Mean of {costs.shape[2]} folds": costs.mean(axis=2)}

    def scene(axes: list[Axes]) -> None:
        xlim = tried.min() / 2, tried.max() * 2
        best = costs[..., 0].min(axis=1)
        ylim = limits([*best, np.quantile(costs.mean(axis=2), 0.9)], margin=0.15)
        for ax, title, ylabel in zip(axes, curves, ["held-out cost", ""]):
            plots.frame(ax, "λ", ylabel, xlim, ylim, title.lower(), xscale="log")
            ax.minorticks_off()
            ax.xaxis.set_major_formatter("{x:g}")

    def draw(axes: list[Axes], shuffles: int) -> str:
        report = []
        for ax, (title, table) in zip(axes, curves.items()):
            shown = table[:shuffles]
            show_curves(ax, tried, shown[:-1], "0.65", linewidth=1)
            plots.curve(ax, tried, shown[-1])
            chosen, lowest = tried[shown.argmin(axis=1)], shown.min(axis=1)
            plots.curve(ax, chosen, lowest, plots.PURPLE, linewidth=0, marker="o", markersize=5)
            report.append(
                f"{title}: picks λ = {_span(chosen, '.2g')}, at a cost of {_span(lowest, '.2f')}."
            )
        return "\n".join(report)

    return make_explorer(
        draw,
        scene,
        panels=2,
        shuffles=Slider(1, SHUFFLES, 1),
        description="Held-out costs by λ for each shuffle: of one split, and of all folds.",
    )


def _span(values: Floats, spec: str) -> str:
    low, high = amount(values.min(), spec), amount(values.max(), spec)
    return low if low == high else f"{low} to {high}"
