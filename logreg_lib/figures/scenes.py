"""What the lessons' pictures share: data with its names, and the usual scenes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..features import feature_names
from ..inputs.alignment import check_same_order, check_same_rows
from ..inputs.arrays import Floats, Ints, as_finite, subscript
from .formulas import settled
from .ranges import limits

BAR: dict[str, Any] = {"linewidth": 4, "solid_capstyle": "butt"}
BAND = BAR | {"linewidth": 7}  # wide enough to draw a line on
AREA_COLOR = "#dddddd"
EVERY_ROW = slice(None)
WIDE_PAIR: dict[str, Any] = {"figsize": (7, 3.8), "panels": 2}


class Names:
    """What a picture calls the features and the classes: Names("size", classes=["no", "yes"])."""

    def __init__(self, *features: str, classes: Sequence[str] = ()) -> None:
        self.features, self.classes = list(features), list(classes)


class Data:
    """Examples, with the names and the limits that suit them. One feature makes `x` a vector."""

    def __init__(self, x: ArrayLike, y: ArrayLike, names: Names | None, features: int) -> None:
        check_same_rows(x=x, y=y)
        self._columns = feature_names(x) or _unnamed(x, features)
        table, labels = as_finite(x, "x"), as_finite(y, "y").ravel()
        table = table.reshape(len(table), -1)
        if len(table) != len(labels):
            raise ValueError(f"There are {len(table)} examples, but {len(labels)} labels.")
        if table.shape[1] != features:
            raise ValueError(f"This picture needs {features} feature(s), not {table.shape[1]}.")
        if not np.isin(labels, range(len(plots.CLASS_COLORS))).all():
            raise ValueError(f"Classes count from 0, but y holds {np.unique(labels)[:6]}.")
        self.x = table[:, 0] if features == 1 else table
        self.y = labels.astype(int)
        self.limits = [limits(column) for column in table.T]

        names = names or Names()
        self.features = names.features or self._columns
        self.classes = names.classes or [f"y = {k}" for k in range(max(2, self.y.max() + 1))]
        if len(self.features) != features:
            raise ValueError(f"x has {features} feature(s), but the names are {self.features}.")

    def theta(self, theta: ArrayLike) -> Floats:
        """A θ for these examples, as plain numbers."""
        check_same_order(theta, ["intercept", *self._columns])
        return as_finite(theta, "theta")

    def line(self, size: int = 200) -> Floats:
        """Evenly spaced values of the first feature, to draw a curve over."""
        return np.linspace(*self.limits[0], size)

    def grid(self, size: int = 81) -> plots.Grid:
        return plots.Grid(self.limits[0], self.limits[1], size)


class Errors:
    """The wrong predictions, when 1 is predicted from `cut` upward. As text it is "3 of 8"."""

    def __init__(self, values: ArrayLike, y: Ints, cut: float = 0) -> None:
        self._y = y
        self.wrong = (settled(values) >= cut) != y

    def __str__(self) -> str:
        return f"{self.wrong.sum()} of {len(self.wrong)}"

    def ring(self, ax: Axes, x: Floats, size: float = 14) -> None:
        """Ring them where `strip` draws one feature, or `plane` two."""
        across, up = (x, self._y) if x.ndim == 1 else x.T
        plots.rings(ax, across[self.wrong], up[self.wrong], size)


def _unnamed(x: Any, count: int) -> list[str]:
    if count == 1:
        return [str(getattr(x, "name", None) or "x")]
    return [f"x{subscript(j + 1)}" for j in range(count)]


def label_panel(
    ax: Axes, xlabel: str, ylabel: str, xlim: plots.Limits, ylim: plots.Limits, **more: Any
) -> None:
    """`plots.frame`, with a legend of all that has been given a label so far."""
    plots.frame(ax, xlabel, ylabel, xlim, ylim, **more)
    plots.legend(ax)


def strip(ax: Axes, data: Data, ylabel: str = "h", ylim: plots.Limits = (-0.1, 1.1)) -> None:
    """One feature along the bottom, and each example at the height of its label."""
    plots.points(ax, data.x, data.y, data.y, data.classes)
    label_panel(ax, data.features[0], ylabel, data.limits[0], ylim)


def plane(ax: Axes, data: Data, rows: Any = EVERY_ROW, **more: Any) -> None:
    """Two features, with the examples in `rows` marked by class. `more` goes to `plots.frame`."""
    plots.points(ax, data.x[rows, 0], data.x[rows, 1], data.y[rows], data.classes)
    label_panel(ax, data.features[0], data.features[1], data.limits[0], data.limits[1], **more)


def show_boundary(
    ax: Axes, grid: plots.Grid, z: Floats, shaded: bool = False, **style: Any
) -> None:
    """The boundary z = 0, between its two tinted sides or over the shades of h."""
    (plots.shade if shaded else plots.sides)(ax, grid, z)
    plots.boundary(ax, grid, z, **style)


def show_curves(ax: Axes, x: Floats, rows: ArrayLike, color: str, **style: Any) -> None:
    """A curve over x for each row. Joined by gaps into one artist, they are quick to draw."""
    gapped = np.pad(rows, [(0, 0), (0, 1)], constant_values=np.nan)
    plots.curve(ax, np.tile([*x, np.nan], len(gapped)), gapped.ravel(), color, **style)


def show_area(ax: Axes, x: Floats, low: Floats, high: Floats) -> None:
    """A gray area between two curves, behind all else."""
    ax.fill(np.r_[x, x[::-1]], np.r_[low, high[::-1]], color=AREA_COLOR, zorder=0)


def area_key(ax: Axes, label: str) -> None:
    plots.key(ax, label, AREA_COLOR, linewidth=8, solid_capstyle="butt")
