"""Lesson 5: the loss of one prediction, the cost of a θ, and the likelihood."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..formatting import amount, number, rounded
from ..inputs.arrays import Floats
from ..live import Choice, Drag, Explorer, Slider, make_explorer
from ..live.editing import label_of
from ..model import log_loss, sigmoid
from .cuts import show_score_cut, show_sigmoid
from .formulas import Formula, settled, values_of
from .ranges import heights
from .scenes import BAND, Data, Errors, Names, label_panel, strip
from .theta_plane import ThetaPlane

TRUTHS = {"y = 1": 1, "y = 0": 0}


def loss_of_one(loss: Formula) -> Explorer:
    """`loss(h, y)` against h, for either truth."""
    chances = np.linspace(0.001, 0.999, 300)
    curves = {y: values_of(loss, chances, y, count=len(chances)) for y in (0, 1)}

    def scene(ax: Axes) -> None:
        ylim = heights([curves[0], curves[1]])
        plots.frame(ax, "h, the probability given to y = 1", "loss", (-0.02, 1.02), ylim)

    def draw(ax: Axes, h: float, y: int) -> str:
        price = _value_of(loss, np.float64(h), y)
        plots.curve(ax, chances, curves[y], plots.CLASS_COLORS[y])
        plots.spot(ax, h, price)
        return f"The truth was given {h if y else 1 - h:.1%}. The loss is {amount(price, '.3f')}."

    return make_explorer(
        draw,
        scene,
        h=Slider(0.001, 0.999, 0.5, 0.001),
        y=Choice(TRUTHS, label="the truth"),
        drag=Drag(x="h"),
        description="The loss of one prediction, as a curve over the probability h.",
    )


def cost_shares(
    cost: Formula,
    x: ArrayLike,
    y: ArrayLike,
    names: Names | None = None,
    start: ArrayLike | None = None,
) -> Explorer:
    """The model beside a bar for each example: `cost(theta, X, y)` of that example alone."""
    data = Data(x, y, names, features=1)
    plane = ThetaPlane(data)

    def shares(theta: Floats) -> Floats:
        return np.array(
            [_value_of(cost, theta, X, y) for X, y in zip(plane.X[:, None], data.y[:, None])]
        )

    def scene(axes: list[Axes]) -> None:
        model, bill = axes
        _model_scene(model, data)
        plots.key(bill, "cost J", linestyle=":")
        ylim = heights(1.5 * shares(2 * plane.best))
        label_panel(bill, data.features[0], "each one's loss", data.limits[0], ylim)

    def draw(axes: list[Axes], theta0: float, theta1: float) -> str:
        model, bill = axes
        theta = np.array([theta0, theta1])
        losses, total = shares(theta), _value_of(cost, theta, plane.X, data.y)
        _bar_for_each(bill, data, losses)
        plots.level(bill, total, plots.INK, linewidth=2)
        errors, _ = _show_model(model, plane, theta)
        return f"Cost J = {amount(total)}. {errors}\nTallest bars: {_two_bars(data, losses, -1)}."

    sliders = plane.sliders(start)

    def double(**theta: float) -> dict[str, float]:
        if not all(sliders[name].low <= 2 * theta[name] <= sliders[name].high for name in theta):
            raise ValueError("Twice this θ is past the ends of the sliders.")
        return {name: 2 * value for name, value in theta.items()}

    return make_explorer(
        draw,
        scene,
        panels=2,
        presets={"double θ": double},
        description="A sigmoid through the examples, beside a bar for each example's loss.",
        **sliders,
    )


def cost_landscape(
    cost: Formula, x: ArrayLike, y: ArrayLike, names: Names | None = None
) -> Explorer:
    """The model beside a map of `cost(theta, X, y)`, on which a click sets θ."""
    data = Data(x, y, names, features=1)
    plane = ThetaPlane(data)

    def costs_at(thetas: Floats) -> Floats:
        return np.array([_value_of(cost, theta, plane.X, data.y) for theta in thetas])

    def scene(axes: list[Axes]) -> None:
        _model_scene(axes[0], data)
        plane.show(axes[1], "the cost of every θ", costs_at)

    def draw(axes: list[Axes], theta0: float, theta1: float) -> str:
        theta = np.array([theta0, theta1])
        plots.spot(axes[1], theta0, theta1)
        errors, place = _show_model(axes[0], plane, theta)
        cut = "nowhere" if place is None else f"at x = {amount(place, '.3g')}"
        return f"Cost J = {amount(costs_at(theta[None])[0])}. {errors} The boundary is {cut}."

    return make_explorer(
        draw,
        scene,
        panels=2,
        drag=Drag("theta0", "theta1", panel=1),
        description="A sigmoid through the examples, beside a map of the cost over θ₀ and θ₁.",
        **plane.sliders(),
    )


def rival_costs(losses: Mapping[str, Formula], x: ArrayLike, y: ArrayLike) -> Explorer:
    """The mean of each `loss(h, y)` along θ₀. Far from the best θ₀, moving reveals the curves."""
    if len(losses) < 2:
        raise ValueError("Give at least two losses to compare.")
    losses = {label_of(loss, name): loss for name, loss in losses.items()}
    data = Data(x, y, None, features=1)
    best_offset, slope = ThetaPlane(data).best
    middle = round(best_offset)
    offsets = settled(middle + np.linspace(-14, 14, 281))

    def cost_at(loss: Formula, offset: float) -> float:
        h = sigmoid(offset + slope * data.x)
        return float(values_of(loss, h, data.y, count=len(h)).mean())

    curves = [np.array([cost_at(loss, offset) for offset in offsets]) for loss in losses.values()]

    def scene(axes: list[Axes]) -> None:
        for ax, name, costs in zip(axes, losses, curves):
            plots.frame(ax, "θ₀", "", (middle - 15, middle + 15), heights(costs), name)

    def draw(axes: list[Axes], theta0: float) -> str:
        seen = (min(theta0, middle - 3) <= offsets) & (offsets <= max(theta0, middle + 3))
        changes = []
        for ax, (name, loss), costs in zip(axes, losses.items(), curves):
            here = cost_at(loss, theta0)
            plots.curve(ax, offsets[seen], costs[seen])
            plots.spot(ax, theta0, here)
            changes.append(f"{name} {amount(cost_at(loss, theta0 + 0.1) - here)}")
        return "If θ₀ rises by 0.1, each cost changes by:\n" + ",   ".join(changes) + "."

    return make_explorer(
        draw,
        scene,
        figsize=(9.2, 3),
        panels=len(losses),
        theta0=Slider(middle - 14, middle + 14, middle - 2, 0.1, "θ₀ · 1"),
        drag=[Drag(x="theta0", panel=panel) for panel in range(len(losses))],
        description=f"A curve over θ₀ for each of these costs: {', '.join(losses)}.",
    )


def likelihood_product(
    likelihood: Formula, x: ArrayLike, y: ArrayLike, names: Names | None = None
) -> Explorer:
    """The probability given to each label, beside `likelihood(h, y)` of the first 1, 2, … rows."""
    data = Data(x, y, names, features=1)
    plane, m, line = ThetaPlane(data), len(data.y), data.line(100)
    order = np.argsort(data.x, kind="stable")
    counts = np.unique(np.linspace(1, m, min(m, 30)).round().astype(int))
    lowest = max(0.5**m / 8, 1e-300)

    def scene(axes: list[Axes]) -> None:
        model, product = axes
        plots.key(model, f"{data.classes[0]}: 1 − h", plots.RED)
        plots.key(model, f"{data.classes[1]}: h", plots.BLUE)
        label_panel(model, data.features[0], "given to the truth", data.limits[0], (0, 1.05))
        xlabel, xlim, ylim = "factors multiplied", (-0.04 * m, 1.05 * m), (lowest, 2)
        plots.frame(product, xlabel, "product so far", xlim, ylim, yscale="log")
        product.minorticks_off()
        product.locator_params(axis="x", integer=True)
        product.yaxis.set_major_formatter("{x:g}")

    def draw(axes: list[Axes], theta0: float, theta1: float) -> str:
        model, product = axes
        theta = np.array([theta0, theta1])
        h = sigmoid(plane.X @ theta)
        factors = np.array(
            [_value_of(likelihood, *one) for one in zip(h[:, None], data.y[:, None])]
        )
        _bar_for_each(model, data, factors)
        for sign, color in [(-1, plots.RED), (1, plots.BLUE)]:
            show_sigmoid(model, line, sign * theta, color, linewidth=1)
        running = [_value_of(likelihood, h[order[:k]], data.y[order[:k]]) for k in counts]
        plots.curve(product, [0, *counts], [1, *running], marker="o", markersize=4, linewidth=1.5)
        plots.spot(product, m, running[-1])
        with np.errstate(all="ignore"):
            logged = amount(-np.log(running[-1]) / m)
        comparison = f"−log(L) / m = {logged}. Mean log loss = {amount(plane.cost(theta))}."
        smallest = _two_bars(data, factors, 1)
        return f"L = {amount(running[-1], '.3g')}. Smallest factors: {smallest}.\n{comparison}"

    sliders = plane.sliders(start=[0, 0])
    best = {name: rounded(value, 4) for name, value in zip(sliders, plane.best)}
    return make_explorer(
        draw,
        scene,
        panels=2,
        presets={"lowest cost": best} if plane.has_best else {},
        description="A bar for the probability given to each label, beside their running product.",
        **sliders,
    )


def loss_far_out(loss: Formula) -> Explorer:
    """`loss(sigmoid(z), y)` as the computer works it out, traced from z = 0 to the slider."""
    scores = np.linspace(-50, 50, 201)
    computed = {y: values_of(loss, sigmoid(scores), y, count=len(scores)) for y in (0, 1)}

    def scene(ax: Axes) -> None:
        plots.key(ax, "exact log loss", "0.8", **BAND)
        plots.key(ax, "loss(h, y)")
        label_panel(ax, "score z", "loss", (-52, 52), (-3, 55))

    def draw(ax: Axes, z: float, y: int) -> str:
        seen = (min(z, 0) <= scores) & (scores <= max(z, 0))
        h = sigmoid(z)
        price = _value_of(loss, h, y)
        plots.curve(ax, scores[seen], log_loss(scores, y)[seen], "0.8", **BAND)
        plots.curve(ax, scores[seen], computed[y][seen])
        plots.spot(ax, z, price)
        exact = number(float(log_loss(z, y)))
        return f"h = {h:.16g}\nloss(h, y) is {amount(price, '.2f')}. The exact log loss is {exact}."

    return make_explorer(
        draw,
        scene,
        z=Slider(-50, 50, 10, 0.5, "score z"),
        y=Choice(TRUTHS, 0, "the truth"),
        drag=Drag(x="z"),
        description="The loss that the formula returns and the exact one, over the score z.",
    )


def _value_of(formula: Formula, *arguments: Any) -> float:
    return float(values_of(formula, *arguments, count=1)[0])


def _bar_for_each(ax: Axes, data: Data, values: Floats) -> None:
    gap = 0.016 * np.ptp(data.limits[0])  # Two classes can share one x.
    for label, shift in enumerate([-gap, gap]):
        own = data.y == label
        plots.bars(ax, data.x[own] + shift, values[own], plots.CLASS_COLORS[label], 5)
        beyond = data.x[own & (values > ax.get_ylim()[1])] + shift
        tips = {"marker": "^", "markersize": 9, "linestyle": "", "clip_on": False}
        tops = np.full(len(beyond), ax.get_ylim()[1])
        plots.curve(ax, beyond, tops, plots.CLASS_COLORS[label], in_layout=False, **tips)


def _two_bars(data: Data, values: Floats, sign: int) -> str:
    """The two lowest of sign · values, and where they stand."""
    rows = np.argsort(sign * settled(values), kind="stable")[:2]
    return " and ".join(
        f"{amount(values[i], '.2f')} at x = {amount(data.x[i], '.3g')}" for i in rows
    )


def _model_scene(ax: Axes, data: Data) -> None:
    strip(ax, data)
    plots.level(ax, 0.5)


def _show_model(ax: Axes, plane: ThetaPlane, theta: Floats) -> tuple[str, float | None]:
    """Draw the curve and its boundary, and ring the errors. Return their count, and its place."""
    show_sigmoid(ax, plane.data.line(100), theta)
    place = show_score_cut(ax, theta)
    errors = Errors(plane.X @ theta, plane.data.y)
    errors.ring(ax, plane.data.x)
    return f"Errors: {errors}.", place
