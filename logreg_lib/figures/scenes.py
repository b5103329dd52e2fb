"""What the lessons' pictures share: data with its names, and the usual scenes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..features import feature_names
from ..inputs.alignment import check_same_order, check_same_rows
from ..inputs.arrays import Floats, as_finite, subscript
from .ranges import limits

BAND: dict[str, Any] = {"linewidth": 7, "solid_capstyle": "butt"}  # wide enough to draw a line on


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
        if table.shape != (len(labels), features):
            raise ValueError(
                f"This picture needs {features} feature(s) for each of the {len(labels)} labels, "
                f"but x has shape {np.shape(x)}."
            )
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


def _unnamed(x: Any, count: int) -> list[str]:
    if count == 1:
        return [str(getattr(x, "name", None) or "x")]
    return [f"x{subscript(j + 1)}" for j in range(count)]


def strip(ax: Axes, data: Data, ylabel: str = "h", ylim: plots.Limits = (-0.1, 1.1)) -> None:
    """One feature along the bottom, and each example at the height of its label."""
    plots.points(ax, data.x, data.y, data.y, data.classes)
    plots.frame(ax, data.features[0], ylabel, data.limits[0], ylim)
    plots.legend(ax)


def plane(ax: Axes, data: Data, **more: Any) -> None:
    """Two features, with each example marked by its class. `more` goes to `plots.frame`."""
    plots.points(ax, data.x[:, 0], data.x[:, 1], data.y, data.classes)
    plots.frame(ax, data.features[0], data.features[1], data.limits[0], data.limits[1], **more)
    plots.legend(ax)
