"""What the mouse, and the keys that stand in for it, do on the picture."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..formatting import number
from ..inputs.alignment import check_same_rows
from ..inputs.arrays import Floats, Ints, as_finite, as_labels
from .controls import Control
from .seam import Json

WOBBLE = 0.3  # how far a press may move and still be a click, as a share of its reach
NUDGE = 8  # pixels that an arrow key moves a point
ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, 1), "ArrowDown": (0, -1)}


@dataclass(frozen=True)
class Drag:
    """Pressing or dragging on a panel sets the sliders named `x` and `y` to that place."""

    x: str | None = None
    y: str | None = None
    panel: int = 0


class Points(Control):
    """Labeled points that can be dragged, added, relabeled and removed.

    `draw` receives them as a pair `(x, y)`: an (m, 2) array and m labels.
    """

    def __init__(self, x: ArrayLike, y: ArrayLike, panel: int = 0) -> None:
        super().__init__((x, y))
        self.panel = panel
        self._selected: int | None = None
        self._new_label = 1
        self._click: Floats | None = None  # where a press on a point began, until it moves
        self._held = False

    def accept(self, value: Any) -> tuple[Floats, Ints]:
        check_same_rows(x=value[0], y=value[1])
        x = as_finite(value[0], "x").copy()
        if x.ndim != 2 or x.shape[1] != 2 or not len(x):
            raise ValueError(f"Points need x of shape (m, 2), but it has shape {x.shape}.")
        return x, as_labels(value[1], len(x), against="x").astype(int)

    def reset(self) -> Any:
        self._selected, self._new_label = None, 1
        return self.start

    def describe(self) -> Json:
        return {"kind": "points"}

    def state(self) -> Json:
        return {"position": self._new_label, "options": ["y = 0", "y = 1"]}

    def read(self, event: Json) -> Any:
        self._new_label = event["position"]
        return self.value

    def marker(self, ax: Axes) -> list[float] | None:
        """Where the selected point is, as fractions of the picture from its top left."""
        if self._selected is None or self._selected >= len(self.value[0]):
            return None
        right, up = ax.transData.transform(self.value[0][self._selected]) / ax.figure.bbox.size
        return [float(right), float(1 - up)]

    def chosen(self) -> str:
        """The selected point in words."""
        x, y = self.value
        if self._selected is None or self._selected >= len(y):
            return ""
        place = ", ".join(number(part, ".3g") for part in x[self._selected])
        return f"Point {self._selected + 1} of {len(y)}, at ({place}), y = {y[self._selected]}."

    def after_pointer(self, phase: str, pixel: Floats, reach: float, ax: Axes) -> Any:
        """The points once the mouse has gone down, moved or come up at `pixel`.

        A press picks up a point within `reach` pixels, which is more for a finger.
        """
        if phase == "down":
            distances = np.linalg.norm(ax.transData.transform(self.value[0]) - pixel, axis=1)
            near = distances.min() <= reach
            self._held = bool(near or ax.bbox.contains(*pixel))
            self._selected = int(distances.argmin()) if near else None
            self._click = pixel if near else None
            return self._added(pixel, ax) if self._held and not near else self.value
        if not self._held:
            return self.value
        self._held = phase != "up"
        if self._click is not None and np.linalg.norm(pixel - self._click) <= WOBBLE * reach:
            return self._relabeled() if phase == "up" else self.value
        self._click = None
        return self._moved(pixel, ax)

    def after_key(self, key: str, ax: Axes) -> Any:
        x, y = self.value
        if key == "a":
            return self._added(ax.transAxes.transform((0.5, 0.5)), ax)
        if self._selected is None or self._selected >= len(y):
            self._selected = 0
        elif key in ("n", "p"):
            self._selected = (self._selected + (1 if key == "n" else -1)) % len(y)
        elif key in ARROWS:
            here = ax.transData.transform(x[self._selected])
            return self._moved(here + NUDGE * np.array(ARROWS[key]), ax)
        elif key == "l":
            return self._relabeled()
        elif key in ("Delete", "Backspace") and len(y) > 1:
            kept = np.arange(len(y)) != self._selected
            self._selected = None
            return x[kept], y[kept]
        return self.value

    def _added(self, pixel: Floats, ax: Axes) -> Any:
        x, y = self.value
        self._selected = len(y)
        return np.vstack([x, data_at(pixel, ax)]), np.append(y, self._new_label)

    def _moved(self, pixel: Floats, ax: Axes) -> Any:
        x, y = self.value
        return np.where((np.arange(len(y)) == self._selected)[:, None], data_at(pixel, ax), x), y

    def _relabeled(self) -> Any:
        x, y = self.value
        return x, np.where(np.arange(len(y)) == self._selected, 1 - y, y)


def pixel_of(event: Json, ax: Axes) -> Floats:
    return np.array([event["x"], 1 - event["y"]]) * ax.figure.bbox.size


def data_at(pixel: Floats, ax: Axes) -> Floats:
    """The data coordinates of a pixel, or of the nearest one within the axes."""
    return ax.transData.inverted().transform(np.clip(pixel, ax.bbox.min, ax.bbox.max))
