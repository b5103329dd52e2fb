"""What a fit returns, and how it reads in a notebook."""

from dataclasses import dataclass
from functools import cached_property
from math import erfc, sqrt
from statistics import NormalDist
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from ..geometry import digits_needed
from ..inputs.arrays import Floats, Ints, as_amount, as_design, as_theta
from ..inputs.labeled import labeled, row_labels
from ..model import predict, predict_proba, score, sigmoid, softmax
from .basis import Basis, choose_basis
from .likelihood import Region
from .losses import BinaryLoss, Loss, SoftmaxLoss
from .newton import Minimum, invert
from .rows import Rows
from .separation import Separation, growing_columns, least_doubt, lone_separators

UNKNOWN = "–"

Method = Literal["wald", "likelihood"]


class FitWarning(UserWarning):
    """The θ that came back is not the one and only optimum."""


@dataclass(frozen=True, eq=False)
class Solution:
    """One run of the solver."""

    rows: Rows
    loss: Loss
    basis: Basis
    minimum: Minimum
    separation: Separation
    l2: float

    @property
    def theta(self) -> Floats:
        theta = self.minimum.theta
        if isinstance(self.loss, SoftmaxLoss):
            theta = self.loss.by_class(theta).T
        return self.basis.back(theta)

    @property
    def converged(self) -> bool:
        return bool(self.minimum.finished) and not self.separation

    @property
    def is_settled(self) -> bool:
        """Whether θ is the optimum for the rows where the classes overlap, and there are some."""
        return bool(self.minimum.finished) and self.separation != "complete"

    @cached_property
    def separators(self) -> tuple[list[int], bool]:
        """The columns that separate the classes, and whether each does so alone."""
        if not self.separation:
            return [], False
        if alone := lone_separators(self.rows.X, self.rows.y):
            return alone, True
        return growing_columns(self.rows.X, self.basis, self.loss, self.minimum), False

    @property
    def problems(self) -> list[str]:
        found, names = [], self.rows.names
        if self.separation:
            rows = "every row" if self.separation == "complete" else "some of the rows"
            columns, alone = self.separators
            cause = _listed([names[j] for j in columns])
            if len(columns) > 1:
                cause = f"each of {cause}" if alone else f"a mixture of {cause}"
            found.append(
                f"There is no best θ, because of {self.separation} separation by {cause}: θ can "
                f"grow forever, making {rows} more certain and none less. This θ is a finite stop "
                "along the way, so its size means nothing. Pass l2=1, say, to get an optimum."
            )
        elif not self.converged:
            found.append("The solver stopped short of the optimum. Standardize X, or raise l2.")
        m, n = self.rows.X.shape
        if self.basis.dependent and not self.l2:
            listed = _listed([f"{j} ({names[j]})" for j in self.basis.dependent])
            found.append(
                f"X has more columns ({n}) than rows ({m}), so many θ give these probabilities."
                if n > m
                else f"These columns of X are constant or repeat one another, to within rounding: "
                f"{listed}. Many θ give these same probabilities. Leave out the extra columns; if "
                "they are powers of one feature, standardize it first."
            )
        return found


class Fit:
    """The result of `fit`. Standard errors are worked out only when asked for."""

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        self.theta = labeled(solution.theta, solution.rows.labels)
        self.converged = solution.converged
        self.separation = solution.separation
        self.names = solution.rows.names
        self.steps = solution.minimum.steps
        self.cost = float(solution.minimum.total * solution.rows.unit / solution.rows.total)

    @property
    def problems(self) -> list[str]:
        return self._solution.problems

    @property
    def separated_by(self) -> list[str]:
        """The names of the columns that cause the separation, if there is one."""
        return [self.names[j] for j in self._solution.separators[0]]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """h for each row of X."""
        return predict_proba(self.theta, X)

    def predict(self, X: ArrayLike, threshold: float = 0.5) -> Ints:
        """1 where h ≥ threshold, and 0 elsewhere."""
        return predict(self.theta, X, threshold)

    @property
    def odds_ratios(self) -> Floats:
        """The factor by which one more unit of each feature multiplies the odds."""
        return _exp(self.theta)

    @property
    def deviance(self) -> float:
        """Twice the summed log loss, without the penalty: −2 · log likelihood."""
        penalty = self._solution.l2 * float(self.theta[1:] @ self.theta[1:])
        return 2 * self.cost * self._solution.rows.total - penalty

    def _exact_solution(self, in_part: bool = False) -> Solution:
        """The solution, if it is the maximum of the likelihood that inference assumes.

        With `in_part`, it is enough that it is so for the rows that no column separates.
        """
        solution = self._solution
        if solution.l2 or not (solution.is_settled if in_part else self.converged):
            cause = "was penalized with l2" if solution.l2 else "has no optimum"
            raise ValueError(f"Standard errors and tests do not apply, because this fit {cause}.")
        # X is not copied, which would double the memory that a fit takes.
        total, _ = solution.loss.evaluate(solution.minimum.theta)
        if not abs(total - solution.minimum.total) <= 1e-12 * total:
            raise ValueError("X was changed after this fit. Fit again to get standard errors.")
        return solution

    @cached_property
    def _overlap(self) -> tuple[Floats, Basis, Loss, Floats]:
        """X, the basis, the loss and the best θ of the rows that inference rests on."""
        solution = self._exact_solution(in_part=True)
        rows, loss, theta = solution.rows, solution.loss, solution.minimum.theta
        if not solution.separation:
            return rows.X, solution.basis, loss, theta
        # The separated rows are certain whatever the other θs are, so they say nothing of them.
        overlap = loss.doubts(theta) > least_doubt(loss, solution.minimum)
        X, z = rows.X[overlap], solution.basis.X[overlap] @ theta
        basis = choose_basis(X, l2=0)
        weights = None if rows.weights is None else rows.weights[overlap]
        loss = BinaryLoss(basis.X, 2 * rows.y[overlap] - 1, weights)
        return X, basis, loss, np.linalg.lstsq(basis.X, z)[0].astype(float)

    @cached_property
    def covariance(self) -> Floats:
        """How the θⱼ would vary together between samples. NaN where the data cannot pin them."""
        X, basis, loss, theta = self._overlap
        inverse = invert(loss.hessian(theta)) / self._solution.rows.unit
        covariance = basis.back(basis.back(inverse).T)
        if loose := basis.dependent:
            loose = [0, *loose] if X[:, loose].any() else loose  # Zeros cannot stand in for x₀.
            covariance[loose] = covariance[:, loose] = np.nan
        return covariance

    @property
    def standard_errors(self) -> Floats:
        """How much each θⱼ would vary between samples."""
        return labeled(np.sqrt(self.covariance.diagonal()), row_labels(self.theta))

    @property
    def p_values(self) -> Floats:
        """The chance of an estimate this far from 0, if the true θⱼ is 0 (the Wald test)."""
        z = self.theta / self.standard_errors
        return labeled(np.array([erfc(abs(each) / sqrt(2)) for each in z]), row_labels(z))

    def intervals(self, level: float = 0.95, method: Method = "wald") -> Floats:
        """A (low, high) interval for each θⱼ. For few rows, "likelihood" is the better method."""
        return self.theta[:, None] + self._reaches(np.eye(len(self.theta)), level, method)

    def odds_ratio_intervals(self, level: float = 0.95, method: Method = "wald") -> Floats:
        return _exp(self.intervals(level, method))

    def probability_intervals(
        self, X: ArrayLike, level: float = 0.95, method: Method = "wald"
    ) -> Floats:
        """A (low, high) interval for the h of each row of X."""
        z, design = score(self.theta, X), as_design(X, row_labels(self.theta))
        return sigmoid(z[:, None] + self._reaches(design, level, method))

    def _reaches(self, rows: Floats, level: float, method: Method) -> Floats:
        """For each row c, how far the ends of the interval for cᵀθ lie from the estimate."""
        if method not in get_args(Method):
            raise ValueError(f'method must be "wald" or "likelihood", but it is {method!r}.')
        reach = NormalDist().inv_cdf(0.5 + as_amount(level, "level", most=0.999999) / 2)
        errors = np.sqrt((rows @ np.nan_to_num(self.covariance) * rows).sum(axis=1))
        errors[rows[:, np.isnan(self.covariance.diagonal())].any(axis=1)] = np.nan
        reaches = np.outer(errors, [-reach, reach])
        if method == "likelihood":
            unit = self._exact_solution(in_part=True).rows.unit
            _, basis, loss, theta = self._overlap
            region = Region(loss, theta, rise=reach**2 / 2 / unit)
            back = basis.back(np.eye(len(theta)))
            for place in np.flatnonzero(np.isfinite(errors)):
                c = rows[place] @ back
                reaches[place] = -region.farthest(-c), region.farthest(c)
        return reaches

    def __repr__(self) -> str:
        columns = {"θ": theta_texts(self.theta)}
        if self._solution.is_settled and not self._solution.l2:
            ratios, spans = zip(("", ""), *odds_ratio_texts(self, "wald"))
            columns["std. error"] = [_unless_nan(error, ".4g") for error in self.standard_errors]
            columns["p"] = ["<0.001" if p < 0.001 else _unless_nan(p, ".3f") for p in self.p_values]
            columns |= {"odds ratio": [*ratios], "its 95% Wald interval": [*spans]}
        fitness = f"cost {self.cost:.4g}, deviance {self.deviance:,.2f}"
        title = f"Logistic regression {_on(self._solution)}: {fitness}"
        return _table(title, self.names, columns, self.problems)


class MulticlassFit:
    """The result of `fit_softmax` or `fit_one_vs_rest`."""

    def __init__(self, solutions: list[Solution]) -> None:
        self._solutions = solutions
        self._softmax = len(solutions) == 1
        self._title = f"{'Softmax' if self._softmax else 'One-vs-rest'} {_on(solutions[0])}"
        theta = np.column_stack([solution.theta for solution in solutions])
        self.theta = labeled(theta, solutions[0].rows.labels, None)
        self.converged = all(solution.converged for solution in solutions)
        self.separation = next((s.separation for s in solutions if s.separation), None)
        self.names = solutions[0].rows.names

    @property
    def problems(self) -> list[str]:
        if self._softmax:
            return self._solutions[0].problems
        return [
            f"Class {label} against the rest: {problem}"
            for label, solution in enumerate(self._solutions)
            for problem in solution.problems
        ]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """A row of k probabilities per example. Those of one-vs-rest need not add to 1."""
        return (softmax if self._softmax else sigmoid)(self._scores(X))

    def predict(self, X: ArrayLike) -> Ints:
        """The class with the highest score."""
        return labeled(np.asarray(self._scores(X)).argmax(axis=1), row_labels(X))

    def _scores(self, X: ArrayLike) -> Floats:
        design = as_design(X, row_labels(self.theta))
        as_theta(self.theta[:, 0], design)
        return labeled(design @ np.asarray(self.theta), row_labels(X), None)

    def __repr__(self) -> str:
        columns = {f"θ of class {c}": theta_texts(column) for c, column in enumerate(self.theta.T)}
        return _table(self._title, self.names, columns, self.problems)


def _exp(values: Floats) -> Floats:
    with np.errstate(over="ignore"):
        return np.exp(values)


def _unless_nan(value: float, spec: str) -> str:
    return UNKNOWN if np.isnan(value) else format(value, spec)


def _on(solution: Solution) -> str:
    penalty = f", l2 = {solution.l2:g}" if solution.l2 else ""
    return f"on {solution.rows.total:,.12g} cases{penalty}"


def _listed(names: list[str]) -> str:
    return ", ".join(names[:12]) + (", …" if len(names) > 12 else "")


def theta_texts(theta: Floats) -> list[str]:
    digits = max(4, digits_needed(theta))
    return [f"{value:.{digits}g}" for value in theta]


def odds_ratio_texts(result: Fit, method: Method) -> list[tuple[str, str]]:
    """Each feature's odds ratio and its interval. The intercept is no feature, so it has none."""
    texts = []
    for theta, low, high in np.c_[result.theta, result.intervals(method=method)][1:]:
        ratio, least, most = ratio_texts(theta, low, high)
        texts.append((UNKNOWN, UNKNOWN) if np.isnan(low) else (ratio, f"{least} to {most}"))
    return texts


def ratio_texts(*logs: float) -> list[str]:
    """e to each power, with enough digits to tell it from 1."""
    nearness = int(np.clip(-np.log10(np.nanmax([*np.abs(logs), 1e-9])), 0, 9))
    return [f"e^{log:.4g}" if abs(log) > 30 else f"{np.exp(log):.{4 + nearness}g}" for log in logs]


def _table(title: str, names: list[str], columns: dict[str, list[str]], notes: list[str]) -> str:
    """Plain text, so that no name can be taken for HTML or math."""
    width = max(map(len, names))
    lines = [name.ljust(width) for name in ["", *names]]
    for heading, cells in columns.items():
        width = 3 + max(map(len, [heading, *cells]))
        lines = [line + cell.rjust(width) for line, cell in zip(lines, [heading, *cells])]
    return "\n".join([title, *map(str.rstrip, lines), *notes])
