"""What the form finds in a table: one fit to read, and one that is judged on held-out cases."""

from collections.abc import Iterable
from html import escape

import numpy as np
import pandas as pd

from ..features import standardizer
from ..formatting import measurement, rounded
from ..inputs.arrays import Floats
from ..metrics import confusion, roc
from ..model import sigmoid
from ..solver.fitting import fit
from ..solver.results import UNKNOWN, odds_ratio_texts, ratio_texts
from ..tables.labels import listing
from ..tables.preparing import Prepared

HEADINGS = ("Feature", "Range", "Odds ratio", "95% {}interval", "Typical step")
MOST_PROFILED = 20_000_000  # rows × columns², past which the likelihood's intervals take seconds
COUNTS_HINT = "If a row stands for many cases, choose the column that says how many under Counts."


class Findings:
    def __init__(self, data: Prepared) -> None:
        if (cases := data.weights.sum()) < 8:
            raise ValueError(f"{cases} usable cases are too few to hold any out. {COUNTS_HINT}")
        self.data, self.notes = data, [*data.notes]
        self.train, self.test = data.split_counts()
        self._standardize = standardizer(data.X, weights=self.train)
        # A little λ keeps this fit finite when the classes are separable.
        self._theta = fit(self._standardize(data.X), data.y, l2=1, weights=self.train).theta
        self._h = sigmoid(self.score(data.X))
        self.odds, self._context = self._odds(), self._in_context()

    def score(self, X: Floats) -> Floats:
        """z, by the model that never saw the held-out cases."""
        return self._standardize(X) @ self._theta

    def _odds(self) -> list[list[str]]:
        data = self.data
        result = fit(data.X, data.y, warn=False, weights=data.weights)
        is_small = data.X.size * data.X.shape[1] <= MOST_PROFILED
        self._headings = [h.format("" if is_small else "Wald ") for h in HEADINGS]
        try:
            ratios = odds_ratio_texts(result, "likelihood" if is_small else "wald")
        except ValueError:  # There is no optimum at all.
            ratios = [(UNKNOWN, UNKNOWN)] * len(data.ranges())
        rows = [[*name, *ratio, ""] for *name, ratio in zip(data.names[1:], data.ranges(), ratios)]
        for row, values, theta in zip(rows, np.asarray(data.X).T[1:], result.theta[1:]):
            if row[2] != UNKNOWN and not np.isin(values, [0, 1]).all():
                step = rounded(float(np.cov(values, aweights=data.weights, ddof=0) ** 0.5), 1)
                row[4] = f"+{measurement(step)}: odds × {ratio_texts(theta * step)[0]}"
        unsure = listing((row[0] for row in rows if row[2] == UNKNOWN), 4)
        if result.separation:
            cause = f"{listing(result.separated_by, 4)} can tell some cases apart without error"
            self.notes.append(f"No odds ratio for {unsure}, because of separation: {cause}.")
        elif unsure:
            cause = "are constant or repeat one another" if result.converged else "did not settle"
            self.notes.append(f"These {cause}, so they have no odds ratios: {unsure}.")
        return rows

    def _in_context(self) -> str:
        y = self.data.y
        held_out, trained = (np.bincount(y, each, minlength=2) for each in (self.test, self.train))
        if (fewest := held_out.min()) < 10:
            self.notes.append(
                f"One class has only {fewest:.0f} held out: the score is mostly luck."
            )
        guessing = held_out[trained.argmax()] / held_out.sum()
        # z never rounds to a tie, as h does. Shifted, it cannot be taken for 0/1 decisions.
        z = self.score(self.data.X)
        area = roc(y, z - z.min() + 2, weights=self.test).area if fewest else None
        ending = "" if area is None else f" Area under the ROC curve: {area:.3f}."
        return f"Always guessing the commoner class gets {guessing:.1%}.{ending}"

    def verdict(self, threshold: float) -> str:
        """The score on the held-out cases, as HTML."""
        outcomes = confusion(self.data.y, self._h >= threshold, weights=self.test)
        right, cases = sum(outcomes) - outcomes.errors, sum(outcomes)
        low, high = wilson_interval(right, cases)
        score = f"{right / cases:.1%} right (95% interval: {low:.1%} to {high:.1%})"
        detail = f" {right:,} of {cases:,} held-out cases, at threshold {threshold:g}. "
        return tagged("b", [score]) + tagged("span", [detail + self._context])

    def html(self) -> str:
        body = "".join(f"<tr>{tagged('td', row)}</tr>" for row in self.odds)
        head = f"<tr>{tagged('th', self._headings)}</tr>"
        return (
            f'<div class="logreg-account">{tagged("div", self.data.account)}</div>'
            f'<div class="logreg-notes">{tagged("p", self.notes)}</div>'
            f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"
        )


def looks_counted(table: pd.DataFrame, target: object) -> bool:
    """Whether, but for one column of whole numbers, each kind of case is listed once per class."""
    if len(table) > 10_000 or not 2 < table.shape[1] < 12:
        return False
    rests = (table.drop(columns=n) for n in table.select_dtypes("integer") if n != target)
    return any(
        not rest.duplicated().any()
        and 2 * len(rest.drop(columns=target).drop_duplicates()) == len(table)
        for rest in rests
    )


def tagged(tag: str, texts: Iterable[str]) -> str:
    """The class keeps Jupyter from reading $…$ in a learner's text as math."""
    return "".join(f'<{tag} class="tex2jax_ignore">{escape(text)}</{tag}>' for text in texts)


def wilson_interval(successes: int, trials: int, z: float = 1.959964) -> tuple[float, float]:
    """The 95% interval of a share. Unlike share ± 2 standard errors, it holds near 0 and 1."""
    middle = (successes + z**2 / 2) / (trials + z**2)
    reach = z * (successes * (1 - successes / trials) + z**2 / 4) ** 0.5 / (trials + z**2)
    return max(middle - reach, 0), min(middle + reach, 1)
