"""Lesson 6: gradient descent at work. `descend(X, y, rate, steps)` returns every θ on the way."""

import math

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..features import add_intercept, polynomial_features, polynomial_names
from ..formatting import amount
from ..geometry import equation
from ..inputs.arrays import Floats
from ..live import Drag, Explorer, Slider, make_explorer
from ..live.editing import label_of
from .cuts import show_score_cut, show_sigmoid
from .formulas import Formula, call, settled
from .ranges import aspect
from .scenes import Data, Errors, Names, plane, show_boundary, strip
from .theta_plane import ThetaPlane, log_loss_costs


class Walk:
    """The θs of a descent and their costs, as far as a float can hold them."""

    def __init__(self, descend: Formula, X: Floats, y: ArrayLike, rate: float, steps: int) -> None:
        with np.errstate(all="ignore"):
            path = np.array(call(descend, X, y, rate, steps), dtype=float)
        if path.ndim != 2 or path.shape[1] != X.shape[1] or not np.isfinite(path[:1]).any():
            raise ValueError("descend must return a list of θs: the start, and one for each step.")
        self.thetas = path[np.logical_and.accumulate((np.abs(path) < 1e100).all(axis=1))]
        self.costs = log_loss_costs(self.thetas, X, y)
        self.steps = len(self.thetas) - 1

    def slider(self, start: int = 0) -> Slider:
        if not self.steps:
            raise ValueError("descend took no step. Is each new θ appended to the path?")
        return Slider(0, self.steps, min(start, self.steps), label="step", play=True)

    def trace_path(self, ax: Axes, step: int, color: str = plots.INK, size: float = 5) -> None:
        offsets, slopes = self.thetas[: step + 1].T
        plots.curve(ax, offsets, slopes, color, linewidth=1, marker=".", markersize=size)

    def trace_cost(self, ax: Axes, step: int) -> None:
        plots.curve(ax, range(step + 1), self.costs[: step + 1])
        plots.spot(ax, step, self.costs[step], plots.INK)


def descent_race(
    descend: Formula,
    x: ArrayLike,
    y: ArrayLike,
    names: Names | None = None,
    *,
    rate: float,
    start: ArrayLike | None = None,
) -> Explorer:
    """A θ tuned by hand against 50 steps of descent: curves, path and cost."""
    data = Data(x, y, names, features=1)
    thetas, line = ThetaPlane(data), data.line(100)
    walk = Walk(descend, thetas.X, data.y, rate, 50)

    def scene(axes: list[Axes]) -> None:
        model, surface, history = axes
        strip(model, data)
        thetas.show(surface, "the cost of every θ")
        plots.key(history, "you", plots.PURPLE)
        plots.key(history, "descent")
        _history_scene(history, walk.steps, (0.9 * thetas.lowest_cost, 1.06 * walk.costs[0]))
        plots.legend(history)

    def draw(axes: list[Axes], theta0: float, theta1: float, step: int) -> str:
        model, surface, history = axes
        chosen, reached = np.array([theta0, theta1]), walk.thetas[step]
        for theta, color in [(chosen, plots.PURPLE), (reached, plots.INK)]:
            show_sigmoid(model, line, theta, color)
            plots.spot(surface, theta[0], theta[1], color)
        show_score_cut(model, reached)
        walk.trace_path(surface, step)
        yours, its = thetas.cost(chosen), walk.costs[step]
        plots.level(history, min(yours, history.get_ylim()[1]), plots.PURPLE, linewidth=2)
        walk.trace_cost(history, step)

        leader = "You lead" if yours < its else "Descent leads"
        verdict = "A tie" if amount(yours) == amount(its) else leader
        stride = math.dist(reached, walk.thetas[step - 1])
        moved = (
            f"Step {step} moved θ by {amount(stride)}." if step else "Descent has not moved yet."
        )
        return f"Your cost: {amount(yours)}. Descent's: {amount(its)}. {verdict}.\n{moved}"

    return make_explorer(
        draw,
        scene,
        figsize=(9.2, 3.2),
        panels=3,
        **thetas.sliders(start),
        step=walk.slider(),
        drag=Drag("theta0", "theta1", panel=1),
        description="Your sigmoid and descent's, both on a map of the cost, and their costs.",
    )


def line_and_sigmoid_descend(
    descend: Formula, x: ArrayLike, y: ArrayLike, names: Names | None = None, *, rate: float
) -> Explorer:
    """Descent for logistic regression, beside plain descent for linear regression."""
    data = Data(x, y, names, features=1)
    X, line = add_intercept(data.x), data.line(100)
    walk = Walk(descend, X, data.y, rate, 200)
    linear = Walk(_descend_for_a_line, X, data.y, rate, walk.steps)

    def scene(ax: Axes) -> None:
        plots.key(ax, "linear", plots.GRAY, linestyle="--")
        plots.key(ax, "logistic")
        strip(ax, data, ylim=(-0.4, 1.4))
        plots.level(ax, 0.5)

    def draw(ax: Axes, step: int) -> str:
        straight, curved = linear.thetas[min(step, linear.steps)], walk.thetas[step]
        plots.curve(ax, line, straight[0] + straight[1] * line, plots.GRAY, linestyle="--")
        show_sigmoid(ax, line, curved)
        linear_cut = show_score_cut(ax, straight, z=0.5, linestyle="--")
        logistic_cut = show_score_cut(ax, curved)
        return f"Linear: {_state(straight, linear_cut)}\nLogistic: {_state(curved, logistic_cut)}"

    return make_explorer(
        draw,
        scene,
        step=walk.slider(),
        description="A line and a sigmoid over the examples, after some steps of descent.",
    )


def learning_rates(descend: Formula, standardize: Formula, x: ArrayLike, y: ArrayLike) -> Explorer:
    """50 steps of descent at one rate, on x and on `standardize(x)`."""
    raw = Data(x, y, None, features=1)
    scaled = Data(call(standardize, raw.x), raw.y, None, features=1)
    planes = {"raw": ThetaPlane(raw), label_of(standardize, "standardized"): ThetaPlane(scaled)}
    colors = [plots.PURPLE, plots.INK]
    lowest = planes["raw"].lowest_cost
    # Below this rate, no step can raise the cost.
    safe = [8 * len(raw.y) / np.linalg.norm(thetas.X, 2) ** 2 for thetas in planes.values()]
    slowest = 10.0 ** math.floor(math.log10(min(safe) / 10))
    fastest = 10.0 ** math.ceil(math.log10(max(safe) * 10))

    def scene(axes: list[Axes]) -> None:
        for ax, (name, thetas), color in zip(axes, planes.items(), colors):
            thetas.show(ax, name)
            plots.key(axes[2], name, color)
        plots.level(axes[2], lowest)
        _history_scene(axes[2], 50, (0.7 * lowest, 2))
        plots.legend(axes[2])

    def draw(axes: list[Axes], rate: float) -> str:
        report = []
        for ax, (name, thetas), color in zip(axes, planes.items(), colors):
            walk = Walk(descend, thetas.X, raw.y, rate, 50)
            walk.trace_path(ax, walk.steps, color)
            plots.curve(axes[2], range(walk.steps + 1), walk.costs, color, linewidth=1.3)
            rises = np.sum(settled(np.diff(walk.costs)) > 0)
            report.append(
                f"{name.capitalize()}: the cost ends at {amount(walk.costs[-1])}, "
                f"and rose in {rises} of the {walk.steps} steps."
            )
        return "\n".join(report)

    return make_explorer(
        draw,
        scene,
        figsize=(9.2, 3.2),
        panels=3,
        rate=Slider(slowest, fastest, 10 * slowest, 0.05, "learning rate α", log=True),
        description="Descent's path on the raw and the standardized feature, and both costs.",
    )


def newton_beside_descent(
    newton_step: Formula, descend: Formula, x: ArrayLike, y: ArrayLike, *, rate: float
) -> Explorer:
    """Five of `newton_step(theta, X, y)` and 200 steps of descent, on a map of the cost."""
    thetas = ThetaPlane(Data(x, y, None, features=1))

    def leap(X: Floats, y: ArrayLike, rate: float, steps: int) -> list[Floats]:
        path = [np.zeros(2)]
        for _ in range(steps):
            path.append(call(newton_step, path[-1].copy(), X, y))
        return path

    slow = Walk(descend, thetas.X, thetas.data.y, rate, 200)
    quick = Walk(leap, thetas.X, thetas.data.y, rate, 5)

    def scene(ax: Axes) -> None:
        thetas.show(ax, "")
        slow.trace_path(ax, slow.steps, plots.GRAY)
        plots.key(ax, "descent", plots.GRAY)
        plots.key(ax, label_of(newton_step, "Newton"))
        plots.legend(ax)

    def draw(ax: Axes, step: int) -> str:
        quick.trace_path(ax, step, size=11)
        return (
            f"Newton's cost at step {step}: {amount(quick.costs[step])}. "
            f"Descent's at step {slow.steps}: {amount(slow.costs[-1])}."
        )

    description = "The paths of descent and of Newton's method on a map of the cost."
    return make_explorer(draw, scene, description=description, step=quick.slider(start=5))


def learning_a_circle(
    descend: Formula, x: ArrayLike, y: ArrayLike, names: Names | None = None, *, rate: float
) -> Explorer:
    """200 steps of descent on the features [1, x₁, x₂, x₁², x₂²]."""
    data = Data(x, y, names, features=2)
    grid = data.grid(41)
    X, grid_X = (polynomial_features(rows, 2, cross_terms=False) for rows in (data.x, grid.points))
    terms = polynomial_names(["x₁", "x₂"], 2, cross_terms=False)
    walk = Walk(descend, X, data.y, rate, 200)

    def scene(axes: list[Axes]) -> None:
        plane(axes[0], data, aspect=aspect(*data.limits))
        _history_scene(axes[1], walk.steps, (0, 1.08 * walk.costs[0]))

    def draw(axes: list[Axes], step: int) -> str:
        theta = walk.thetas[step]
        show_boundary(axes[0], grid, grid_X @ theta, shaded=True)
        walk.trace_cost(axes[1], step)
        errors = Errors(X @ theta, data.y)
        return f"z = {equation(theta, terms)}\nErrors: {errors}. Cost: {amount(walk.costs[step])}."

    return make_explorer(
        draw,
        scene,
        panels=2,
        step=walk.slider(start=10),
        drag=Drag(x="step", panel=1),
        description="The boundary after some steps of descent, beside the cost so far.",
    )


def _descend_for_a_line(X: Floats, y: Floats, rate: float, steps: int) -> list[Floats]:
    path = [np.zeros(X.shape[1])]
    for _ in range(steps):
        path.append(path[-1] - rate * X.T @ (X @ path[-1] - y) / len(y))
    return path


def _state(theta: Floats, cut: float | None) -> str:
    weights = f"θ = ({amount(theta[0], '.3g')}, {amount(theta[1], '.3g')})"
    return weights if cut is None else f"{weights}, boundary at {amount(cut, '.3g')}"


def _history_scene(ax: Axes, steps: int, ylim: plots.Limits) -> None:
    plots.frame(ax, "step", "cost", (-0.05 * steps, 1.05 * steps), ylim)
