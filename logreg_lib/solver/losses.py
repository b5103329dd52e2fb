"""The total log loss of a data set and its derivatives, arranged for speed.

A *margin* is how far the score of a row's true class lies above that of another class.
It is positive when the model has that pair the right way round.
"""

from dataclasses import dataclass, replace
from functools import cache
from typing import Self

import numpy as np

from ..inputs.arrays import Floats, Ints
from ..model import sigmoid

BLOCK = 2**19  # numbers of X at a time, so that they stay in the cache between two products
EXP_LIMIT = 700.0  # exp overflows just above this


def blocks(X: Floats, copies: int = 1) -> list[slice]:
    """`copies` says how many arrays like a block of X the work on it takes."""
    width = copies * X.shape[1]
    if len(X) * width <= BLOCK:
        return [slice(None)]
    rows = max(BLOCK // width, 4 * X.shape[1], 1000 * (copies > 1))
    return [slice(first, first + rows) for first in range(0, len(X), rows)]


@dataclass
class BinaryLoss:
    X: Floats
    sign: Floats
    """+1 where y = 1, and −1 where y = 0"""
    weights: Floats | None = None
    """How many times each row counts, if not once"""

    @property
    def cases(self) -> float:
        return len(self.X) if self.weights is None else self.weights.sum()

    def every(self, stride: int) -> Self:
        X, sign = self.X[::stride].copy(), self.sign[::stride].copy()
        weights = None if self.weights is None else self.weights[::stride].copy()
        return replace(self, X=X, sign=sign, weights=weights)

    def _counted(self, values: Floats, rows: slice) -> Floats:
        return values if self.weights is None else values * self.weights[rows]

    def evaluate(self, theta: Floats) -> tuple[float, Floats]:
        total, slope = 0.0, np.zeros(len(theta))
        for rows in blocks(self.X):
            X, sign = self.X[rows], self.sign[rows]
            wrongness = (X @ -theta) * sign
            if wrongness[wrongness.argmax()] > EXP_LIMIT:  # argmax is quicker than max
                total += self._counted(np.maximum(wrongness - EXP_LIMIT, 0), rows).sum()
                wrongness = np.minimum(wrongness, EXP_LIMIT)
            odds = np.exp(wrongness)  # against the true label
            surprise = 1 + odds  # 1 / P(the true label). On many processors log1p is far slower.
            total += self._counted(np.log(surprise), rows).sum()
            slope -= self._counted(sign * odds / surprise, rows) @ X
        return total, slope

    def hessian(self, theta: Floats) -> Floats:
        total = np.zeros((len(theta), len(theta)))
        for rows in blocks(self.X):
            X = self.X[rows]
            odds = np.exp(-np.abs(X @ theta))
            spread = np.sqrt(self._counted(odds, rows)) / (1 + odds)  # √(h(1 − h))
            weighted = X * spread[:, None]
            total += weighted.T @ weighted
        return total

    def doubts(self, theta: Floats) -> Floats:
        """For each margin, the probability that is given to the other class."""
        return sigmoid((self.X @ -theta) * self.sign)

    def margin_rows(self, chosen: Ints) -> Floats:
        """The matrix A for which A @ theta gives the chosen margins."""
        return self.X[chosen] * self.sign[chosen, None]


@cache
def contrasts(k: int) -> Floats:
    """A (k, k − 1) orthonormal basis of the scores that add to zero.

    Adding one number to all k scores changes no probability, so k − 1 columns of θ are free.
    """
    return np.linalg.qr(np.eye(k)[:, 1:] - 1 / k)[0]


@dataclass
class SoftmaxLoss:
    """Here `theta` is flat: the n + 1 weights of the first contrast, then of the second, …"""

    X: Floats
    y: Ints
    k: int

    @property
    def cases(self) -> float:
        return len(self.X)

    def every(self, stride: int) -> Self:
        return replace(self, X=self.X[::stride].copy(), y=self.y[::stride].copy())

    def by_class(self, theta: Floats) -> Floats:
        return contrasts(self.k) @ theta.reshape(self.k - 1, -1)

    def _leads(self, theta: Floats, rows: slice) -> tuple[Floats, tuple[Ints, Ints]]:
        """Each class's score less the true class's, as (k, rows); and where the true class is."""
        z = self.by_class(theta) @ self.X[rows].T
        true = self.y[rows], np.arange(z.shape[1])
        return z - z[true], true

    def _probabilities(self, leads: Floats) -> tuple[Floats, float]:
        top = leads.max(axis=0)
        powers = np.exp(leads - top)
        sums = powers.sum(axis=0)
        return powers / sums, (top + np.log(sums)).sum()

    def evaluate(self, theta: Floats) -> tuple[float, Floats]:
        total, slope = 0.0, np.zeros((self.k, self.X.shape[1]))
        for rows in blocks(self.X, self.k):
            leads, true = self._leads(theta, rows)
            errors, loss = self._probabilities(leads)
            errors[true] = 0
            errors[true] = -errors.sum(axis=0)  # h − 1, without losing its digits near h = 1
            total += loss
            slope += errors @ self.X[rows]
        return total, (contrasts(self.k).T @ slope).ravel()

    def hessian(self, theta: Floats) -> Floats:
        k, n, basis = self.k, self.X.shape[1], contrasts(self.k)
        pairs = np.zeros((k * n, k * n))
        for rows in blocks(self.X, self.k):
            h, _ = self._probabilities(self._leads(theta, rows)[0])
            weighted = (h[:, None, :] * self.X[rows].T).reshape(k * n, -1)
            pairs += weighted @ weighted.T
        # Classes c and d are coupled by −Σ h_c h_d x xᵀ, and each row of such blocks adds to zero.
        # Filling in the diagonal that way avoids 1 − h, which has no digits left near h = 1.
        coupled, same = -pairs.reshape(k, n, k, n), np.arange(k)
        coupled[same, :, same, :] = 0
        coupled[same, :, same, :] = -coupled.sum(axis=2)
        half = (basis.T @ coupled.reshape(k, -1)).reshape(-1, k, n)
        hessian = (basis.T @ half).reshape(len(theta), len(theta))
        # Rounding leaks between the contrasts of a feature, so none may look flatter than that.
        by_feature = hessian.diagonal().reshape(k - 1, n).sum(axis=0)
        return hessian + np.diag(np.tile(1e-14 * by_feature, k - 1))

    def doubts(self, theta: Floats) -> Floats:
        """k − 1 for each row, about the classes that follow its own in a circle."""
        leads, (y, row) = self._leads(theta, slice(None))
        h, _ = self._probabilities(leads)
        return h[(y[:, None] + np.arange(1, self.k)) % self.k, row[:, None]].ravel()

    def margin_rows(self, chosen: Ints) -> Floats:
        row, offset = np.divmod(chosen, self.k - 1)
        basis, y = contrasts(self.k), self.y[row]
        direction = basis[y] - basis[(y + offset + 1) % self.k]
        product = direction[:, :, None] * self.X[row, None, :]
        return product.reshape(len(chosen), (self.k - 1) * self.X.shape[1])


Loss = BinaryLoss | SoftmaxLoss
