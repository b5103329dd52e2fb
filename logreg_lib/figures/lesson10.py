"""Lesson 10: held-out cases of a learner's own table, with the threshold to set."""

from collections.abc import Callable, Sequence
from os.path import commonprefix

import numpy as np
from matplotlib.axes import Axes

from .. import plots
from ..inputs.arrays import Floats, Ints
from ..live import Drag, Explorer, make_explorer
from ..metrics import confusion
from ..model import log_odds, sigmoid
from .ranges import threshold_slider
from .scenes import Data, Names, plane, show_boundary

SIZE = (6.8, 3.1)
MOST_POINTS = 150  # of each class


def held_out_cases(
    score: Callable[[Floats], Floats], X: Floats, y: Ints, cases: Floats, names: Names
) -> Explorer:
    """The cases along two columns of X, beside the spread of h. `score` gives z for rows like X.

    `cases` says how many of each row's are held out.
    """
    X, y, cases = X[cases > 0], y[cases > 0], cases[cases > 0]
    rng = np.random.default_rng(0)
    indicator = ((X == 0) | (X == 1)).all(axis=0)
    along = 1 + np.argsort(indicator[1:], kind="stable")[:2]  # Measurements make better axes.
    shown = np.concatenate([_few_of(cases * (y == k), rng) for k in (0, 1)])
    labels, x = y[shown], X[shown][:, along]
    x = x + indicator[along] * rng.uniform(-0.12, 0.12, x.shape)  # or they would pile up
    axis_names = shortened([names.features[j] for j in along], 26)
    if len(along) == 1:
        x = np.column_stack([x, rng.random(len(x))])
        axis_names.append("spread out at random")
    data = Data(x, labels, Names(*axis_names, classes=shortened(names.classes, 15)), features=2)

    grid = data.grid(2)  # z is linear, so the corners are enough to draw its boundary.
    corners = np.tile(np.average(X, axis=0, weights=cases), (len(grid.points), 1))
    corners[:, along] = grid.points[:, : len(along)]
    corner_z = score(corners)
    h = sigmoid(score(X))
    slice_note = "\nThe boundary is a slice, with the other columns at their averages."
    slice_note = slice_note if X.shape[1] > 3 else ""

    def scene(axes: list[Axes]) -> None:
        model, spread = axes
        plane(model, data)
        model.locator_params(nbins=4)
        for label, color, dashes in [(0, plots.RED, "--"), (1, plots.BLUE, "-")]:
            counts, edges = np.histogram(h, bins=20, range=(0, 1), weights=cases * (y == label))
            spread.stairs(counts / max(counts.sum(), 1), edges, color=color, lw=2, ls=dashes)
        plots.frame(spread, "h", "share of its class", (-0.02, 1.02), spread.get_ylim())

    def draw(axes: list[Axes], threshold: float) -> str:
        model, spread = axes
        show_boundary(model, grid, corner_z - log_odds(threshold))
        plots.cut(spread, threshold)
        found = confusion(y, h >= threshold, weights=cases)
        return (
            f"Held out: {found.accuracy:.1%} right. Caught {found.true_positives:,}, "
            f"missed {found.false_negatives:,}, false alarms {found.false_positives:,}.{slice_note}"
        )

    return make_explorer(
        draw,
        scene,
        SIZE,
        panels=2,
        drag=Drag(x="threshold", panel=1),
        description=(
            f"Held-out cases along {axis_names[0]}, with the decision boundary. "
            "Beside them, the spread of h within each class, cut at the threshold."
        ),
        threshold=threshold_slider(),
    )


def _few_of(cases: Floats, rng: np.random.Generator) -> Ints:
    """The rows of the cases to draw: all, or as many as can be told apart."""
    if cases.sum() <= MOST_POINTS:
        return np.repeat(np.arange(len(cases)), cases.astype(int))
    return rng.choice(len(cases), MOST_POINTS, replace=bool(cases.max() > 1), p=cases / cases.sum())


def no_cases() -> Explorer:
    """What stands in for the picture, and keeps its threshold, while there is no model."""

    def scene(ax: Axes) -> None:
        ax.set_axis_off()
        ax.text(0.5, 0.5, "No model yet", color=plots.GRAY, ha="center", transform=ax.transAxes)

    def draw(ax: Axes, threshold: float) -> str:
        return "The form above says what it needs."

    return make_explorer(draw, scene, SIZE, description="No model", threshold=threshold_slider())


def shortened(names: Sequence[str], room: int) -> list[str]:
    """Cut names to fit, keeping the place where they begin to differ."""
    shared = len(commonprefix(list(names))) if len(names) > 1 else 0
    if max(map(len, names)) > room and shared > room // 2:
        start = max(names[0].rfind(" ", 0, shared) + 1, shared - room // 2)
        names = [f"…{name[start:]}" for name in names]
    return [name if len(name) <= room else f"{name[: room - 1]}…" for name in names]
