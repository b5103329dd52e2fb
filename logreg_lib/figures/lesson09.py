"""Lesson 9: three classes.

A model is a θ with a column per class, and a formula from scores to chances.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..features import add_intercept
from ..formatting import number
from ..inputs.arrays import Floats, as_finite
from ..live import Choice, Drag, Explorer, Toggle, make_explorer
from ..live.editing import label_of
from .formulas import Formula, call
from .ranges import axis_slider, limits, theta_of, theta_sliders
from .scenes import Data, Names

Models = Mapping[str, tuple[Formula, ArrayLike]]


class Comparison:
    """Two panels for each model: its regions, and the probabilities that it gives one place."""

    def __init__(self, models: Models, x: ArrayLike, y: ArrayLike, names: Names | None) -> None:
        self.data = data = Data(x, y, names, features=2)
        self.formulas = {label_of(each, title): each for title, (each, _) in models.items()}
        self.thetas = [data.theta(theta) for _, theta in models.values()]
        if len(models) not in (1, 2) or {t.shape for t in self.thetas} != {(3, len(data.classes))}:
            raise ValueError(
                "Give one or two models, each with 3 rows of θ and a column per class."
            )
        self.grid = plots.Grid(limits(data.x[:, 0], 0.2), limits(data.x[:, 1], 0.2), size=51)
        self.grid_X = add_intercept(self.grid.points)
        self.layout: dict[str, Any] = {
            "panels": "AAAAB" if len(models) == 1 else "AAAABCCCCD",
            "figsize": (6.8, 3.9) if len(models) == 1 else (9.2, 3.3),
        }

    def scene(self, axes: list[Axes]) -> None:
        data, grid, most = self.data, self.grid, len(self.data.classes)
        for title, model, stack in zip(self.formulas, axes[::2], axes[1::2]):
            plots.points(model, data.x[:, 0], data.x[:, 1], data.y)
            ylabel = data.features[1] if model is axes[0] else ""
            plots.frame(model, data.features[0], ylabel, grid.xlim, grid.ylim, title)
            plots.level(stack, 1, plots.INK, zorder=3)
            plots.frame(stack, "sum", "", (-1, 1), (0, most), xticks=[], yticks=range(most + 1))
        plots.points(axes[-1], [], [], [], data.classes)
        plots.legend(axes[-1], (1, 0.4))

    def movable(self, place: Floats) -> dict[str, Any]:
        """Sliders for a point that can also be dragged."""
        return {
            "drag": [Drag("x1", "x2", panel=2 * k) for k in range(len(self.thetas))],
            "x1": axis_slider(self.grid.xlim, place[0], self.data.features[0], stops=100),
            "x2": axis_slider(self.grid.ylim, place[1], self.data.features[1], stops=100),
        }

    def chances(self, title: str, z: Floats) -> Floats:
        with np.errstate(all="ignore"):
            h = np.asarray(call(self.formulas[title], z.copy()), dtype=float)
        if h.shape != z.shape or not np.isfinite(h).all():
            raise ValueError(f"{title} must give a finite number for each score.")
        return h

    def log_odds(self, change: Floats | float = 0) -> list[Floats]:
        """Each model's, on the grid. Unlike steep probabilities, these can be interpolated."""
        tables = []
        for title, theta in zip(self.formulas, self.thetas):
            z = self.grid_X @ (theta + change)
            h = np.clip(self.chances(title, z), 1e-300, 1 - 1e-15)
            # Where two probabilities have both rounded to 1, the score still tells them apart.
            tables.append(np.log(h / (1 - h)) + 1e-9 * z)
        return tables

    def show_regions(self, axes: list[Axes], change: Floats | float = 0) -> None:
        for model, table in zip(axes[::2], self.log_odds(change)):
            plots.regions(model, self.grid, table)

    def show_place(self, axes: list[Axes], place: ArrayLike, change: Floats | float = 0) -> str:
        x = np.append(1, place)
        report = []
        for title, theta, model, stack in zip(self.formulas, self.thetas, axes[::2], axes[1::2]):
            (h,) = self.chances(title, x[None] @ (theta + change))
            plots.spot(model, x[1], x[2])
            for top, share, color in zip(h.cumsum(), h, plots.CLASS_COLORS):
                plots.stems(stack, 0, top - share, top, color, linewidth=18, solid_capstyle="butt")
            shares = [f"{name} {number(p)}" for name, p in zip(self.data.classes, h)]
            report.append(f"{title}: {', '.join(shares)}. Sum: {number(h.sum())}")
        return "\n".join(report)


def class_chances(
    models: Models,
    x: ArrayLike,
    y: ArrayLike,
    names: Names | None = None,
    start: ArrayLike | None = None,
) -> Explorer:
    """What each model says of a point that can be dragged, from `start` or the first class."""
    comparison = Comparison(models, x, y, names)
    data, grid, log_odds = comparison.data, comparison.grid, comparison.log_odds()
    place = data.x[data.y == 0].mean(axis=0) if start is None else as_finite(start, "start").ravel()

    def scene(axes: list[Axes]) -> None:
        comparison.scene(axes)
        comparison.show_regions(axes)

    def draw(axes: list[Axes], x1: float, x2: float, halves: bool) -> str:
        if halves:
            for model, table in zip(axes[::2], log_odds):
                for z, color in zip(table.T, plots.CLASS_COLORS):
                    plots.boundary(model, grid, z, color, linewidth=1.3, linestyle="--")
        return comparison.show_place(axes, [x1, x2])

    return make_explorer(
        draw,
        scene,
        description="Each class's region, and a stack of the probabilities given to one point.",
        **comparison.layout,
        **comparison.movable(place),
        halves=Toggle(False, "lines where h = 0.5"),
    )


def moving_a_class(
    models: Models, x: ArrayLike, y: ArrayLike, names: Names | None = None
) -> Explorer:
    """Sliders that add to the θ of one class or of all, and a point near where the classes meet."""
    comparison = Comparison(models, x, y, names)
    data, theta = comparison.data, comparison.thetas[-1]
    gaps = (theta[:, 1:] - theta[:, :1]).T
    meeting = np.linalg.lstsq(gaps[:, 1:], -gaps[:, 0])[0]
    place = 0.85 * meeting + 0.15 * data.x[data.y == 0].mean(axis=0)

    def draw(axes: list[Axes], moved: int, x1: float, x2: float, **values: float) -> str:
        change = np.zeros_like(theta)
        change[:, slice(None) if moved < 0 else [moved]] = theta_of(values)[:, None]
        comparison.show_regions(axes, change)
        return comparison.show_place(axes, [x1, x2], change)

    reach = 6 / np.sqrt(np.mean(add_intercept(data.x) ** 2, axis=0)).round(9)
    classes = {name: label for label, name in enumerate(data.classes)}
    return make_explorer(
        draw,
        comparison.scene,
        moved=Choice({**classes, "every class": -1}, 1, "add to"),
        description="Each class's region and one point's probabilities, as a class's θ is changed.",
        **comparison.layout,
        **theta_sliders([0, 0, 0], ["1", *data.features], reach),
        **comparison.movable(place),
    )
