"""The course's drawing chores. Each takes an Axes and arrays, and knows nothing of a model."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from contourpy import FillType, LineType, contour_generator
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.path import Path
from numpy.typing import ArrayLike

from .inputs.alignment import check_same_rows
from .inputs.arrays import Floats

# One look for each thing, in every lesson.
RED, BLUE, GOLD = "#d1342b", "#1b62c4", "#b07a00"  # classes 0, 1 and 2
GREEN = "#12873b"  # a decision boundary or threshold
PURPLE = "#8a2bc2"  # the thing that the learner moves
INK = "#1c1c1c"  # a model's curve
GRAY = "#777777"  # a reference or a comparison
CLASS_COLORS = (RED, BLUE, GOLD)
CLASS_MARKERS = ("o", "x", "^")

Limits = tuple[float, float]


class Grid:
    """Evenly spaced points that cover a rectangle. `points` has a row (x₁, x₂) for each."""

    def __init__(self, xlim: Limits, ylim: Limits, size: int = 81) -> None:
        self.xlim, self.ylim = xlim, ylim
        self.x1, self.x2 = np.linspace(*xlim, size), np.linspace(*ylim, size)
        self.points = np.stack(np.meshgrid(self.x1, self.x2), axis=-1).reshape(-1, 2)

    def contours(self, values: ArrayLike) -> Any:
        return contour_generator(
            self.x1,
            self.x2,
            np.reshape(np.asarray(values, dtype=float), (len(self.x2), len(self.x1))),
            line_type=LineType.ChunkCombinedNan,
            fill_type=FillType.ChunkCombinedCode,
        )


def frame(
    ax: Axes, xlabel: str, ylabel: str, xlim: Limits, ylim: Limits, title: str = "", **more: Any
) -> None:
    """Label the axes and fix their limits, so that they stay still. Labels are plain text."""
    ax.set_xlabel(xlabel, parse_math=False)
    ax.set_ylabel(ylabel, parse_math=False)
    ax.set_title(title, fontsize=11, parse_math=False)
    ax.set(xlim=xlim, ylim=ylim, **more)
    ax.spines[["top", "right"]].set_visible(False)


def legend(ax: Axes, loc: Any = "above", columns: int = 1) -> None:
    """A legend of plain text: in a row above the axes, or at one of matplotlib's places."""
    style: dict[str, Any] = {"handlelength": 1.3, "handletextpad": 0.4, "columnspacing": 1}
    if loc == "above":
        style |= {"bbox_to_anchor": (0.5, 1), "frameon": False, "borderpad": 0}
        loc, columns = "lower center", 9
    lines = [line for line in ax.lines if str(line.get_label())[:6] not in ("", "_child")]
    box = ax.legend(lines, [" "] * len(lines), loc=loc, ncols=columns, fontsize=9.5, **style)
    for text, line in zip(box.get_texts(), lines):
        text.set(text=line.get_label(), parse_math=False)  # Matplotlib would hide a label like _a.


def key(ax: Axes, label: str, color: str = INK, **style: Any) -> None:
    """In a scene, give the legend an entry for something that `draw` will add."""
    ax.plot([], [], color=color, label=label, **{"linewidth": 2, **style})


def points(
    ax: Axes, x1: ArrayLike, x2: ArrayLike, y: ArrayLike, names: Sequence[str] = (), **style: Any
) -> None:
    """Examples by class: red ○ for 0, blue × for 1, gold △ for 2. `names` go to the legend."""
    check_same_rows(x1=x1, x2=x2, y=y)
    x1, x2, y = np.atleast_1d(x1, x2, y)
    if strangers := set(y.tolist()) - set(range(len(CLASS_COLORS))):
        found = ", ".join(sorted(map(repr, strangers))[:6])
        raise ValueError(f'points needs classes 0, 1 or 2, not {found}. Pass y == "yes", say.')
    size = style.pop("markersize", 7 if len(y) <= 30 else 5 if len(y) <= 200 else 3.5)
    for label, (color, marker) in enumerate(zip(CLASS_COLORS, CLASS_MARKERS)):
        chosen = y == label
        if chosen.any() or label < len(names):
            look = {"color": color, "markersize": size, "markeredgewidth": size / 4.5, **style}
            name = names[label] if label < len(names) else None
            ax.plot(x1[chosen], x2[chosen], marker, fillstyle="none", label=name, **look)


def rings(ax: Axes, x1: ArrayLike, x2: ArrayLike, size: float = 14, label: str = "") -> None:
    """Ring the examples that are predicted wrong."""
    check_same_rows(x1=x1, x2=x2)
    look = {"marker": "o", "fillstyle": "none", "markersize": size, "markeredgewidth": size / 14}
    _plot(ax, x1, x2, color=INK, linestyle="", label=label, **look)


def spot(ax: Axes, x: float, y: float, color: str = PURPLE) -> None:
    """A solid dot: where the learner's setting is. Off the axes, a ▲ at the edge points to it."""
    (left, right), (bottom, top) = sorted(ax.get_xlim()), sorted(ax.get_ylim())
    beyond = {"^": y > top, "v": y < bottom, ">": x > right, "<": x < left}
    marker = next((marker for marker, is_beyond in beyond.items() if is_beyond), "o")
    look = {"color": color, "marker": marker, "markersize": 8, "markeredgecolor": "white"}
    look |= {"linestyle": "", "zorder": 4, "in_layout": False, "clip_on": False}
    _plot(ax, [min(max(x, left), right)], [min(max(y, bottom), top)], **look)


def curve(ax: Axes, x: ArrayLike, y: ArrayLike, color: str = INK, **style: Any) -> None:
    check_same_rows(x=x, y=y)
    _plot(ax, x, y, color=color, **{"linewidth": 2, **style})


def cut(ax: Axes, x: float, color: str = GREEN, **style: Any) -> None:
    """A vertical line: the boundary, where there is one feature."""
    look = {"color": color, "linewidth": 2, **style}
    ax.add_artist(Line2D([x, x], [0, 1], transform=ax.get_xaxis_transform(), **look))


def level(ax: Axes, y: float, color: str = GRAY, **style: Any) -> None:
    """A dotted horizontal line, such as a threshold."""
    look = {"color": color, "linewidth": 1.2, "linestyle": ":", **style}
    ax.add_artist(Line2D([0, 1], [y, y], transform=ax.get_yaxis_transform(), **look))


def arrow(ax: Axes, start: ArrayLike, direction: ArrayLike, color: str = INK) -> None:
    """An arrow from `start` to `start + direction`, for axes of equal aspect."""
    tail, (right, up) = complex(*np.ravel(start)), np.ravel(direction)
    shape = np.array([0, 1, 0.8 + 0.12j, np.nan, 0.8 - 0.12j, 1]) * complex(right, up) + tail
    curve(ax, shape.real, shape.imag, color, zorder=4)


def boundary(ax: Axes, grid: Grid, z: ArrayLike, color: str = GREEN, **style: Any) -> None:
    """The curve on which z, given for each of the grid's points, crosses 0."""
    # Negated, so that points with z = 0 fall on the positive side, as they do in a prediction.
    (vertices,) = grid.contours(np.negative(z)).lines(0)[0]
    if vertices is not None:
        curve(ax, vertices[:, 0], vertices[:, 1], color, **{"linewidth": 2.5, **style})


def touch(ax: Axes, x1: float | None, x2: float | None) -> None:
    """A boundary that is a single point, or a line if one coordinate is None."""
    if x1 is not None and x2 is not None:
        ax.plot(x1, x2, "o", color=GREEN, markersize=8, zorder=4, scalex=False, scaley=False)
    elif x1 is not None:
        cut(ax, x1, linewidth=2.5)
    elif x2 is not None:
        level(ax, x2, GREEN, linewidth=2.5, linestyle="-")


def shade(ax: Axes, grid: Grid, z: ArrayLike) -> None:
    """Probability in ten bands, from red at 0 through white to blue at 1.

    It takes the log-odds z, which unlike a steep h can be interpolated between grid points.
    """
    edges = [-np.inf, *np.log(np.arange(1, 10) / np.arange(9, 0, -1)), np.inf]
    colors = [_tint(BLUE if s < 0 else RED, abs(s) * 0.33) for s in np.linspace(-1, 1, 10)]
    contours = grid.contours(np.negative(z))
    _fill(ax, [contours.filled(low, high) for low, high in zip(edges, edges[1:])], colors)


def sides(ax: Axes, grid: Grid, z: ArrayLike) -> None:
    """Tint blue where z ≥ 0, and red elsewhere."""
    contours = grid.contours(np.negative(z))
    areas = [contours.filled(0, np.inf), contours.filled(-np.inf, 0)]
    _fill(ax, areas, [_tint(RED, 0.13), _tint(BLUE, 0.15)])


def regions(ax: Axes, grid: Grid, scores: Floats) -> None:
    """Tint each place by the class with the highest score. `scores` has a column per class."""
    by_class = list(np.transpose(scores))
    areas = []
    for label, own in enumerate(by_class):
        lead = own - np.maximum.reduce(by_class[:label] + by_class[label + 1 :])
        areas.append(grid.contours(-lead).filled(-np.inf, 0))
    # A tie goes to the first class, as in argmax, so that one is painted last.
    _fill(ax, areas[::-1], [_tint(color, 0.18) for color in CLASS_COLORS[: len(areas)]][::-1])


def landscape(ax: Axes, grid: Grid, heights: ArrayLike, levels: ArrayLike) -> None:
    """A contour map, white where it is lowest. It is slow, so it belongs in a scene."""
    table, edges = np.reshape(np.asarray(heights), (len(grid.x2), -1)), np.ravel(levels)
    grays = [str(gray) for gray in np.linspace(1, 0.55, len(edges) + 1)]
    ax.contourf(grid.x1, grid.x2, table, edges, colors=grays, extend="both", zorder=0)


def bars(ax: Axes, x: ArrayLike, height: ArrayLike, color: str, width: float = 12) -> None:
    """Bars `width` points wide. They are one artist, and so much quicker than `ax.bar`."""
    stems(ax, x, 0, height, color, linewidth=width, solid_capstyle="butt")


def stems(
    ax: Axes, x: ArrayLike, start: ArrayLike, end: ArrayLike, color: str = GRAY, **style: Any
) -> None:
    """A vertical segment at each x."""
    check_same_rows(x=x, start=start, end=end)
    x, start, end = np.broadcast_arrays(x, start, end)
    ends = np.column_stack([start, end, np.full(x.size, np.nan)])
    curve(ax, np.repeat(x, 3), ends.ravel(), color, **style)


def _plot(ax: Axes, x: Any, y: Any, **style: Any) -> None:
    """As `ax.plot`. Plain numbers within fixed limits need only half of its work."""
    is_plain = all(np.ndim(each) == 1 and np.asarray(each).dtype.kind in "fi" for each in (x, y))
    if is_plain and len(x) == len(y) and not (ax.get_autoscalex_on() or ax.get_autoscaley_on()):
        ax.add_artist(Line2D(x, y, **style))
    else:
        ax.plot(x, y, **style)


@cache
def _tint(color: str, strength: float) -> Floats:
    return 1 - strength * (1 - np.array(to_rgb(color)))


def _fill(ax: Axes, areas: list[Any], colors: list[Floats]) -> None:
    filled = [(Path(v, codes), c) for ((v,), (codes,)), c in zip(areas, colors) if v is not None]
    paths, faces = [path for path, _ in filled], [color for _, color in filled]
    fills = PathCollection(paths, facecolors=faces, linewidths=0, antialiaseds=False, zorder=0)
    ax.add_collection(fills, autolim=False)
