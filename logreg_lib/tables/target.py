"""From a column of labels, or of events out of trials, to each row's cases of each class."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..inputs.numerals import is_number
from .labels import listing, title
from .questions import Answer, Unclear
from .rows import Rows, as_list
from .variables import BLANK, Variable, find_label

TRIALS_HINT = (
    "If a row counts events out of some trials, make the events the target, and name the column "
    "of trials."
)


class Outcomes(NamedTuple):
    """Each way in which a row can end, with its y and its number of cases: one column for each."""

    y: np.ndarray
    cases: np.ndarray
    positive: str
    negative: str


def read_classes(rows: Rows, target: Variable, positive: Any, counts: Any) -> Outcomes:
    """Rows in neither class are left out."""
    name, labels = target.column, target.labels(rows)
    target.check_blanks(rows, labels)
    if counts is not None:
        rows.weights = Variable(counts).numbers(rows)
    cases = pd.Series(rows.weights[rows.used], labels[rows.used])
    sizes = cases.groupby(level=0, observed=True).sum().sort_values(ascending=False, kind="stable")
    found = sizes.index.tolist()
    if positive is None:
        problem = f"Which value of {title(name)} is y = 1? Its values: {listing(found)}."
        raise Unclear(problem, *(Answer(label, "positive", label) for label in found[:2]))
    ones = [find_label(value, found, name) for value in as_list(positive)]
    zeros = [label for label in found if label not in ones]
    others = [label for label in zeros if label != BLANK or not target.blank_is_zero]
    if len(others) > 1 and not pd.api.types.is_list_like(positive):
        _check_remarks(name, positive, sizes, ones[0], others)
        zeros = [label for label in zeros if label not in others[1:]]
    rows.leave_out(labels.isna(), name, "is missing")
    rows.leave_out(~labels.isin(ones + zeros), name, "is neither of the two classes")
    _check_counts(rows, counts, rows.weights)
    negative = " or ".join(zeros or ["anything else"]) if len(zeros) < 5 else "anything else"
    y = labels.isin(ones).astype(int)
    return Outcomes(y[:, None], rows.weights[:, None], " or ".join(ones), negative)


def _check_remarks(name: Any, positive: Any, sizes: pd.Series, one: str, others: list) -> None:
    """A few remarks beside the two classes can be left out. A third class cannot."""
    zero, *strays = others
    coded = is_number(one) and is_number(zero)
    remarks = all(not is_number(label) if coded else sizes[label] == 1 for label in strays)
    if not remarks or sizes[zero] == 1 or sizes[strays].sum() > max(1, sizes.sum() / 20):
        raise Unclear(
            f"{title(name)} has {len(sizes):,} values, and a fit needs two: "
            f"{listing(sizes.index)}. {TRIALS_HINT if coded else 'Correct any that are slips.'}",
            Answer(f"y = 1 for {one}, and every other value is 0", "positive", [positive]),
        )


def read_events(rows: Rows, target: Variable, trials: Any) -> Outcomes:
    name, events = target.column, target.numbers(rows)
    rows.weights = Variable(trials).numbers(rows)
    rows.leave_out(np.isnan(events), name, "has no number")
    _check_counts(rows, trials, rows.weights)
    _check_counts(rows, name, events)
    rows.refuse(events > rows.weights, name, f"no more than {title(trials)}")
    cases = np.column_stack([events, rows.weights - events])
    return Outcomes(np.tile([1, 0], (len(events), 1)), cases, title(name), f"not {title(name)}")


def _check_counts(rows: Rows, name: Any, counts: np.ndarray) -> None:
    whole = counts == np.clip(np.rint(counts), 0, 2**53)
    rows.refuse(~whole, name, "a count: a whole number, 0 or more")
