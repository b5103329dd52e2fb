"""Lesson 4: curved boundaries. `move(x1, x2)` makes the new features u and v that a model sees.

The lesson also shows `boundary_by_hand` of lesson 3.
"""

from functools import cache, partial

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..formatting import number
from ..inputs.arrays import Floats
from ..live import Choice, Drag, Explorer, Points, Slider, make_explorer
from .formulas import Formula, call, defined, values_at
from .ranges import aspect, limits, theta_of, theta_settings
from .scenes import Data, Names, label_panel
from .score_plane import SQUARE, Examples, ScorePlane


def moving_points(
    move: Formula,
    z: Formula,
    theta: ArrayLike,
    x: ArrayLike,
    y: ArrayLike,
    names: Names | None = None,
) -> Explorer:
    """A slider that carries the examples, and the boundary of z, from (x₁, x₂) to (u, v)."""
    data = Data(x, y, names, features=2)
    grid = data.grid(161)
    scores = values_at(z, data.theta(theta), grid.points)
    (outline,) = grid.contours(-scores).lines(0)[0]
    outline = np.empty((0, 2)) if outline is None else outline
    examples_there, outline_there = defined(_moved(move, data.x)), _moved(move, outline)
    xlim, ylim = (limits(column, 0.03) for column in np.vstack([data.x, examples_there]).T)

    def scene(ax: Axes) -> None:
        plots.points(ax, [], [], [], data.classes)
        plots.key(ax, "boundary", plots.GREEN)
        plots.level(ax, 0)
        plots.cut(ax, 0, plots.GRAY, linewidth=1.2, linestyle=":")
        xlabel, ylabel = (f"{old}  →  {new}" for old, new in zip(data.features, "uv"))
        label_panel(ax, xlabel, ylabel, xlim, ylim, aspect=aspect(xlim, ylim))

    def draw(ax: Axes, way: float) -> str:
        examples = data.x + way * (examples_there - data.x)
        boundary = outline + way * (outline_there - outline)
        plots.points(ax, examples[:, 0], examples[:, 1], data.y)
        plots.curve(ax, boundary[:, 0], boundary[:, 1], plots.GREEN, linewidth=2.5)
        shown = boundary[np.isfinite(boundary).all(axis=1)]
        bulge = np.ptp(shown @ np.linalg.eigh(np.cov(shown.T))[1][:, 0]) if len(shown) > 1 else 0
        followed = examples[data.x.sum(axis=1).argmin()]
        ax.plot(*followed, "o", color=plots.PURPLE, fillstyle="none", markersize=14)
        return (
            f"At {way:.0%} of the way, the boundary fits in a strip {bulge:.2f} wide.\n"
            f"The point in the purple ring is at ({', '.join(map(number, followed))})."
        )

    return make_explorer(
        draw,
        scene,
        figsize=SQUARE,
        description="The examples and the boundary, on their way from the old features to the new.",
        way=Slider(0, 1, start=0, step=0.01, label="part of the way", play=True),
    )


def two_views(
    move: Formula,
    z: Formula,
    x: ArrayLike,
    y: ArrayLike,
    names: Names | None = None,
    *,
    start: ArrayLike,
) -> Explorer:
    """The score `z(theta, u, v)` over the old features and over the new, with a point in both."""
    data = Data(x, y, names, features=2)
    old = ScorePlane(lambda theta, x1, x2: z(theta, *move(x1, x2)), data, 61)
    moved = Data(defined(_moved(move, data.x)), data.y, Names("u", "v"), features=2)
    new = ScorePlane(z, moved, 31)
    old_scene, new_aspect = old.scene, new.aspect

    def scene(axes: list[Axes]) -> None:
        old_scene(axes[0])
        plots.points(axes[1], moved.x[:, 0], moved.x[:, 1], moved.y)
        xlim, ylim = moved.limits
        plots.frame(axes[1], "u", "v", xlim, ylim, "what the model sees", aspect=new_aspect)

    def draw(axes: list[Axes], x1: float, x2: float, **thetas: float) -> str:
        theta = theta_of(thetas)
        old.show(axes[0], theta)
        new.show(axes[1], theta)
        u, v = _moved(move, np.array([[x1, x2]]))[0]
        plots.spot(axes[1], u, v)
        first = f"{old.rule(theta)} {old.errors(axes[0], theta)} Twin: ({number(u)}, {number(v)})."
        return f"{first}\n{old.probe(axes[0], theta, x1, x2)}"

    return make_explorer(
        draw,
        scene,
        panels=2,
        description="One boundary and one purple point, over the old features and over the new.",
        drag=Drag(x="x1", y="x2"),
        **old.sliders(start),
        **old.probe_sliders(data.x.mean(axis=0) + data.x.std(axis=0) * [0.9, 0.5]),
    )


def point_editor(
    z: Formula, x: ArrayLike, y: ArrayLike, names: Names | None = None, *, start: ArrayLike
) -> Explorer:
    """Examples to add, drag and relabel, with θ's sliders and a button that fits θ."""
    view = ScorePlane(z, Data(x, y, names, features=2))
    sliders = view.sliders(start)
    ends = np.array([slider.high for slider in sliders.values()])
    center, half = np.mean(view.data.limits, axis=1), np.ptp(view.data.limits, axis=1) / 2
    spots = plots.Grid((-0.6, 0.6), (-0.6, 0.6), size=4).points
    # Mirror images have opposite labels, so no sum of a term in x₁ and one in x₂ tells them apart.
    checkerboard = center + half * spots, spots.prod(axis=1) > 0

    def draw(ax: Axes, points: Examples, **thetas: float) -> str:
        theta, (x, y) = theta_of(thetas), points
        shape = view.show(ax, theta)
        plots.points(ax, x[:, 0], x[:, 1], y, markersize=6)
        return f"{view.rule(theta)}\n{view.errors(ax, theta, points)} {shape}".strip()

    def fit_theta(points: Examples, **thetas: float) -> dict[str, float]:
        shares = view.fitted(len(ends), points) / ends
        shares /= max(1, 2 * np.abs(shares).max())  # The same boundary, within the sliders' reach.
        return theta_settings(np.round(np.round(shares, 4) * ends, 12) + 0)

    return make_explorer(
        draw,
        partial(view.scene, rows=[]),  # The examples move, so `draw` adds them.
        figsize=SQUARE,
        description="Examples that can be added, moved and relabeled, and the boundary of θ.",
        presets={
            "fit θ": fit_theta,
            "two points": {"points": (center + half * [[-0.5, 0], [0.5, 0]], [0, 1])},
            "checkerboard": {"points": checkerboard},
        },
        **sliders,
        points=Points(view.data.x, view.data.y),
    )


def fitted_boundary(
    z: Formula, x: ArrayLike, y: ArrayLike, names: Names | None = None, *, terms: list[int]
) -> Explorer:
    """The fit of the score, with a point to drag. `terms` offers counts of terms to fit."""
    view = ScorePlane(z, Data(x, y, names, features=2), 51)
    data = view.data

    @cache
    def best(used: int) -> Floats:
        return view.fitted(max(terms), (data.x, data.y), used)

    def draw(ax: Axes, used: int, x1: float, x2: float) -> str:
        shape = view.show(ax, best(used), shaded=True)
        first = f"{view.errors(ax, best(used))} {shape}".strip()
        return f"{first}\n{view.probe(ax, best(used), x1, x2)}"

    return make_explorer(
        draw,
        view.scene,
        description="The examples, the fitted model's shading and boundary, and a point to drag.",
        drag=Drag(x="x1", y="x2"),
        used=Choice({f"the first {count} terms": count for count in terms}, label="fit"),
        **view.probe_sliders(data.x[data.y == 1].mean(axis=0)),
    )


def _moved(move: Formula, points: Floats) -> Floats:
    with np.errstate(all="ignore"):
        u, v = call(move, *points.T.copy())
    return np.column_stack(np.broadcast_arrays(u, v))
