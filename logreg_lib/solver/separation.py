"""Tell a cost with no minimum from a fit that is merely steep.

The data is *separated* when θ can move in a direction that raises some margins and lowers none.
The cost then falls forever. The size of θ proves nothing, so we look for that direction.
"""

from typing import Literal

import numpy as np

from ..inputs.arrays import Floats, Ints
from .basis import Basis, clearly_independent, sample_stride, triangle
from .losses import BinaryLoss, Loss
from .newton import SEPARATED, TOLERANCE, Minimum, invert, minimize

Separation = Literal["complete", "quasi-complete"] | None

TIE = 1e-11  # rows this near a boundary, relative to their size, are on it


def find_separation(loss: Loss, minimum: Minimum) -> Separation:
    if minimum.total < SEPARATED:
        return "complete"

    n, sure = len(minimum.theta), least_doubt(loss, minimum)
    stride = sample_stride(*loss.X.shape)
    for part in [loss.every(stride), loss] if stride > 1 else [loss]:
        doubts = part.doubts(minimum.theta)
        if part is loss and doubts.min() > sure:
            return None
        doubtful = _batches(np.flatnonzero(doubts > sure), n)
        products = sum((A.T @ A for A in map(part.margin_rows, doubtful)), np.zeros((n, n)))
        # A column that is zero but for rounding must not pass for one in small units.
        noise = np.resize(TIE * np.einsum("ij,ij->j", part.X, part.X), n)
        if clearly_independent(products - np.diag(noise)):
            return None  # Every direction moves a margin that is being held from both sides.

    # Keep the directions that move no doubtful margin, and ask the same of the other rows.
    others = _batches(np.flatnonzero(doubts <= sure), n)
    size = np.sqrt(sum((A * A).sum(axis=0) for A in map(loss.margin_rows, doubtful + others)))
    _, lengths, directions = np.linalg.svd(triangle(map(loss.margin_rows, doubtful)) / size)
    free = directions[(lengths > TIE).sum() :].T
    if free.shape[1] in (0, n):
        return "complete" if free.size else None
    moved = np.vstack([_moved(loss.margin_rows(batch) / size, free) for batch in others])
    if not len(moved):
        return None
    rest = BinaryLoss(moved, np.ones(len(moved)))
    none = np.zeros(free.shape[1])
    return "quasi-complete" if find_separation(rest, minimize(rest, np.diag(none), none)) else None


def least_doubt(loss: Loss, minimum: Minimum) -> float:
    """Where a margin can grow for free, Newton's method has pushed the doubt far below this."""
    return min(1e7 * TOLERANCE * len(loss.X), 0.1 * loss.X.shape[1] / len(minimum.theta))


def lone_separators(X: Floats, y: Floats) -> list[int]:
    """The columns in which a single cut has one class on one side, and the others on the other."""
    classes = [X[y == label] for label in range(int(y.max()) + 1)]
    low = np.array([rows.min(axis=0) for rows in classes])
    high = np.array([rows.max(axis=0) for rows in classes])
    cut = np.zeros(X.shape[1], dtype=bool)
    for own in np.eye(len(classes), dtype=bool):
        cut |= (high[own][0] <= low[~own].min(axis=0)) | (low[own][0] >= high[~own].max(axis=0))
    return np.flatnonzero(cut & (low.min(axis=0) < high.max(axis=0))).tolist()


def growing_columns(X: Floats, basis: Basis, loss: Loss, minimum: Minimum) -> list[int]:
    """The columns whose θ one more step would still move."""
    step = invert(loss.hessian(minimum.theta)) @ loss.evaluate(minimum.theta)[1]
    by_column = basis.back(step.reshape(-1, basis.X.shape[1]).T)
    change = np.abs(by_column).max(axis=1) * np.ptp(X, axis=0)
    return np.flatnonzero(change > 1e-3 * change.max()).tolist()


def _moved(rows: Floats, directions: Floats) -> Floats:
    """How each row's margin moves along the directions, at unit size, if it moves at all."""
    change = rows @ directions
    length = np.linalg.norm(change, axis=1)
    moves = length > 1e3 * TIE * np.linalg.norm(rows, axis=1)
    return change[moves] / length[moves, None]


def _batches(chosen: Ints, n: int) -> list[Ints]:
    return np.array_split(chosen, 1 + len(chosen) // (10 * n + 5000))
