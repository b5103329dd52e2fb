"""Lesson 13: a network with one hidden layer, its cuts placed by hand and then by descent."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..features import add_intercept
from ..formatting import number
from ..inputs.arrays import Floats, as_count, subscript
from ..live import Drag, Explorer, Slider, make_explorer
from ..live.editing import is_changed
from ..model import log_loss, log_odds
from .formulas import Formula, call
from .ranges import round_step
from .scenes import WIDE_PAIR, Data, Errors, Names, label_panel, plane, show_boundary, show_curves

STARTS = 8
BATCH_START = 2  # On the ring, this start does not stall, which would muddle the comparison.
PREPARED_STEPS = 12_000  # Taken ahead of time, so that the batch size slides smoothly.
SNAPSHOTS = 100  # How many steps of a descent have their cost drawn.
CUT_STYLE: dict[str, Any] = {"linewidth": 1.5, "linestyle": "--"}

Weights = tuple[Floats, Floats]  # W and θ


def three_cuts(
    hidden: Formula, z: Formula, x: ArrayLike, y: ArrayLike, names: Names | None = None
) -> Explorer:
    """Three units, `hidden(W, X)`, each aimed by hand, and the score `z(W, theta, X)` they feed."""
    data = Data(x, y, names, features=2)
    view, coarse = _NetworkView(z, data), data.grid(15)
    coarse_X = add_intercept(coarse.points)
    center, reach = data.x.mean(axis=0), float(np.ptp(data.limits, axis=1).max() / 2)

    def scene(axes: list[Axes]) -> None:
        for j, ax in enumerate(axes[:3], start=1):
            plots.frame(ax, "", f"a{subscript(j)}", coarse.xlim, coarse.ylim, xticks=[], yticks=[])
            ax.set_aspect("equal")
            ax.spines[:].set(visible=True, color=plots.GRAY)
            ax.yaxis.label.set(rotation=0, ha="right", va="center")
        plots.key(axes[3], "cuts", plots.PURPLE, **CUT_STYLE)
        plane(axes[3], data, aspect="equal")

    def draw(
        axes: list[Axes], distance: float, steepness: float, theta0: float, **turns: float
    ) -> str:
        angles = np.radians(list(turns.values()))
        facing = np.array([np.cos(angles), np.sin(angles)])
        W = steepness * np.vstack([-distance - center @ facing, facing])
        for ax, a in zip(axes, np.transpose(call(hidden, W, coarse_X))):
            plots.shade(ax, coarse, log_odds(np.clip(a, 1e-12, 1 - 1e-12)))
        errors = view.draw(axes[3], W, np.array([theta0, 1, 1, 1]))
        return f"θ = [{number(theta0)}, 1, 1, 1]. {errors}"

    length, slope = round_step(reach, 40), round_step(20 / reach)
    return make_explorer(
        draw,
        scene,
        figsize=(6.2, 4.3),
        panels="ADDDD;BDDDD;CDDDD",
        description="Three small maps show the output of three units, each with one straight "
        "cut. A large map shows the points, the three cuts and the fourth unit's boundary.",
        turn1=Slider(0, 360, 0, 5, "turn cut 1 (°)"),
        turn2=Slider(0, 360, 0, 5, "turn cut 2 (°)"),
        turn3=Slider(0, 360, 0, 5, "turn cut 3 (°)"),
        distance=Slider(0, 30 * length, round(12 * length, 9), length, "cuts' distance"),
        steepness=Slider(5 * slope, 150 * slope, 100 * slope, 5 * slope, "steepness"),
        theta0=Slider(-3, 0, -0.5, 0.05, "θ₀ · 1"),
    )


def network_starts(
    step: Formula,
    z: Formula,
    x: ArrayLike,
    y: ArrayLike,
    names: Names | None = None,
    units: int = 3,
    steps: int = 200,
) -> Explorer:
    """Repeat `step(W, theta, X, y)` from several random starts, and compare where they lead."""
    data = Data(x, y, names, features=2)
    view = _NetworkView(z, data)

    def advance(W: Floats, theta: Floats) -> Weights:
        return call(step, W, theta, view.X, data.y)

    runs = [view.descend(advance, _random_start(units, n + 1), steps) for n in range(STARTS)]

    def draw(axes: list[Axes], start: int, step: int) -> str:
        state = _draw_descent(axes, view, runs[start - 1], runs, step)
        theta = runs[start - 1].weights[step][1]
        return f"{state}\n{_show_theta(theta)}"

    return _explore_descent(
        draw,
        data,
        steps,
        keys=("this start", "the others"),
        description="On the left, the points with a network's cuts and boundary at one step of "
        f"descent. On the right, the cost so far, from this start and from {STARTS - 1} others.",
        start=Slider(1, STARTS, 1, label="random start"),
    )


def network_batches(
    batch_step: Formula,
    z: Formula,
    x: ArrayLike,
    y: ArrayLike,
    names: Names | None = None,
    units: int = 3,
    steps: int = 200,
    batch: Formula | None = None,
) -> Explorer:
    """Repeat `batch_step(W, theta, X, y, size, rng)`, beside descent with a batch of every row.

    If it chooses its rows by `batch(m, size, rng)`, those of the next step are marked.
    """
    data = Data(x, y, names, features=2)
    view, m = _NetworkView(z, data), len(data.y)

    @cache
    def run(size: int, start: int) -> _Run:
        rng = np.random.default_rng(0)

        def advance(W: Floats, theta: Floats) -> Weights:
            return call(batch_step, W, theta, view.X, data.y, size, rng)

        return view.descend(advance, _random_start(units, start), steps)

    prepared = 0 if is_changed(batch_step) else min(m, PREPARED_STEPS // max(steps, 1))
    for size in range(1, prepared + 1):
        run(size, BATCH_START)

    @cache
    def batches(size: int) -> list[Any]:
        rng = np.random.default_rng(0)
        return [call(batch, m, size, rng) if batch and size < m else [] for _ in range(steps + 1)]

    def draw(axes: list[Axes], size: int, start: int, step: int) -> str:
        x1, x2 = data.x[batches(size)[step]].T
        axes[0].plot(x1, x2, "s", color=plots.GOLD, markerfacecolor="none", markersize=13)
        state = _draw_descent(axes, view, run(size, start), [run(m, start)], step)
        return f"{state}\nWith a batch of {m}, the cost is {_show_cost(view, run(m, start), step)}."

    return _explore_descent(
        draw,
        data,
        steps,
        keys=("this size", f"batch of {m}"),
        description="On the left, the points with a network's cuts and boundary. On the right, "
        "the cost at each step for the chosen batch size, and for a batch of all the points.",
        size=Slider(1, m, m, label="batch size"),
        start=Slider(1, STARTS, BATCH_START, label="random start"),
    )


class _Run(NamedTuple):
    weights: list[Weights]
    """At the start, and after each step."""
    costs: Floats
    """Rows of (step, cost), for about SNAPSHOTS of the steps."""


class _NetworkView:
    """The score `z(W, theta, X)` on some data."""

    def __init__(self, z: Formula, data: Data) -> None:
        self._z, self._data, self._grid = z, data, data.grid(51)
        self.X, self._grid_X = add_intercept(data.x), add_intercept(self._grid.points)

    @np.errstate(all="ignore")
    def scores(self, W: Floats, theta: Floats) -> Floats:
        return call(self._z, W, theta, self.X)

    def cost(self, W: Floats, theta: Floats) -> float:
        scores = self.scores(W, theta)
        return float(log_loss(scores, self._data.y).mean()) if _in_range(scores) else np.inf

    @np.errstate(all="ignore")
    def descend(self, advance: Callable[..., Weights], start: Weights, steps: int) -> _Run:
        weights = [start]
        for _ in range(as_count(steps, "steps")):
            # Copies, in case an edited step changes its arguments in place.
            W, theta = weights[-1]
            weights.append(advance(W.copy(), theta.copy()) if _in_range(theta) else (W, theta))
        drawn = range(0, steps + 1, max(1, steps // SNAPSHOTS))
        return _Run(weights, np.array([(k, self.cost(*weights[k])) for k in drawn]))

    def draw(self, ax: Axes, W: Floats, theta: Floats) -> str:
        """Draw the cuts and the boundary, ring the wrong points, and count them."""
        scores = self.scores(W, theta)
        if not _in_range(scores):
            return "The weights have blown up."
        cuts = _cut_lines(W, self._data)
        plots.curve(ax, cuts[:, 0], cuts[:, 1], plots.PURPLE, **CUT_STYLE)
        show_boundary(ax, self._grid, self._z(W, theta, self._grid_X))
        errors = Errors(scores, self._data.y)
        errors.ring(ax, self._data.x, size=10)
        return f"Errors: {errors}."


def _in_range(values: Floats) -> bool:
    return bool(np.abs(values).max() < 1e6)


def _cut_lines(W: Floats, data: Data) -> Floats:
    """The line on which each unit's score is 0, as two far ends and then a gap."""
    center, reach = np.mean(data.limits, axis=1), np.ptp(data.limits, axis=1).sum()
    ends = [[np.nan, np.nan]]
    for w in W.T:
        if length := np.hypot(w[1], w[2]):
            nearest = center - (w[0] + center @ w[1:]) * w[1:] / length**2
            along = reach * np.array([-w[2], w[1]]) / length
            ends += [nearest - along, nearest + along, [np.nan, np.nan]]
    return np.array(ends)


def _random_start(units: int, seed: int) -> Weights:
    rng = np.random.default_rng(seed)
    return rng.uniform(-2, 2, (3, as_count(units, "units"))), rng.uniform(-2, 2, units + 1)


def _explore_descent(
    draw: Formula, data: Data, steps: int, keys: tuple[str, str], **more: Any
) -> Explorer:
    """The network beside its cost so far. `keys` name the chosen run and those in gray."""

    def scene(axes: list[Axes]) -> None:
        plane(axes[0], data, aspect="equal")
        plots.key(axes[1], keys[0])
        plots.key(axes[1], keys[1], plots.GRAY, linewidth=1)
        label_panel(axes[1], "step", "cost", (-0.03 * steps, 1.03 * steps), (0, 1.2))

    return make_explorer(
        draw,
        scene,
        **WIDE_PAIR,
        presets={"new start": lambda start, **rest: {"start": start % STARTS + 1}},
        drag=Drag(x="step", panel=1),
        step=Slider(0, steps, 0, max(1, steps // SNAPSHOTS), play=True),
        **more,
    )


def _draw_descent(
    axes: list[Axes], view: _NetworkView, run: _Run, others: list[_Run], step: int
) -> str:
    so_far = run.costs[:, 0] <= step
    steps, costs = run.costs[so_far].T
    show_curves(axes[1], steps, [each.costs[so_far, 1] for each in others], plots.GRAY, linewidth=1)
    plots.curve(axes[1], steps, costs)
    plots.spot(axes[1], step, view.cost(*run.weights[step]))
    errors = view.draw(axes[0], *run.weights[step])
    return f"After {step} steps the cost is {_show_cost(view, run, step)}. {errors}"


def _show_cost(view: _NetworkView, run: _Run, step: int) -> str:
    cost = view.cost(*run.weights[step])
    return number(cost) if np.isfinite(cost) else "off the scale"


def _show_theta(theta: Floats) -> str:
    if not _in_range(theta):
        return "Try a smaller learning rate."
    shown = [number(value, ".1f") for value in theta[:5]] + (["…"] if len(theta) > 5 else [])
    return f"θ = [{', '.join(shown)}]"
