"""pandas objects label their rows and columns. Never pair them by position against those labels."""

import re
from typing import Any
from unicodedata import normalize

import numpy as np

from .labeled import Labels, column_labels, labeled, row_labels, same_labels

# Such as θ1, or statsmodels' x1 for the first feature of an array.
_PLACEHOLDER = re.compile("(?:x|θ|theta|β|beta|b|w)_?([0-9₀-₉]+)", re.IGNORECASE)
_OUR_PLACEHOLDER = re.compile("x([₀-₉]+)")


def check_same_rows(**arguments: Any) -> None:
    """Refuse arguments whose indexes differ, as after sorting one and not the other.

    Matching them by index would be a guess too: one of them may have been through reset_index.
    """
    indexes = [(name, row_labels(value)) for name, value in arguments.items()]
    known = [(name, index) for name, index in indexes if index is not None]
    for (first, index), (second, other) in zip(known, known[1:]):
        if len(index) == len(other) and not same_labels(index, other):
            raise ValueError(
                f"{first} and {second} come from tables with different indexes, so their rows may "
                "not belong together. Take both from the same table, after any sorting. "
                f"If they are in step already, pass np.asarray({second})."
            )


def check_same_order(theta: Any, features: Labels) -> None:
    """Refuse a θ that names these features in another order, where they cannot be rearranged."""
    if features is not None and (names := row_labels(theta)) is not None:
        names = ["intercept" if name in ("1", "const") else name for name in names]
        features = ["intercept" if name == "1" else name for name in features]
        shared = set(names) & set(features)
        ours, theirs = ([n for n in each if n in shared] for each in (names, features))
        if ours != theirs:
            raise ValueError(f"θ is for {ours}, in that order, but it was given {theirs}.")


def columns_for(theta: Any, X: Any) -> Labels:
    """The columns that θ is for, if it names them."""
    names, given = row_labels(theta), column_labels(X)
    if not hasattr(theta, "iloc") or given is None:
        return names
    if not _only_counts(names, _PLACEHOLDER):
        return names
    if set(names[1:]) != set(given[1:]):
        return None  # They only count the columns.
    if names[0] == "const":
        check_same_order(theta, given[1:])  # statsmodels' x1 may or may not be the table's x1.
    return names


def in_column_order(X: Any, expected: Labels) -> Any:
    """X with its columns in the expected order, where both have names."""
    if expected is None or column_labels(X) is None:
        return X
    given, expected = list(column_labels(X)), list(expected)
    # Column 0 is the intercept, whatever it is called.
    if given[1:] == expected[1:] or _is_unnamed(given, expected) or _is_unnamed(expected, given):
        return X
    others = set(given) - set(expected[1:])
    if len(others) == 1 and len(set(given)) == len(given) == len(expected):
        place = {label: j for j, label in enumerate(given)}
        order = [*others, *expected[1:]]
        return labeled(np.asarray(X)[:, [place[label] for label in order]], row_labels(X), order)
    raise ValueError(
        f"X has the columns {given}, but these are needed: {expected}. "
        "If they are the same under other names, pass np.asarray(X)."
    )


def _is_unnamed(labels: list, others: list) -> bool:
    """Columns that were only numbered go by position, unless the others have those numbers too."""
    is_numbered = labels == list(range(len(labels))) or _only_counts(labels, _OUR_PLACEHOLDER)
    return is_numbered and not set(labels[1:]) <= set(others)


def _only_counts(names: Any, form: re.Pattern) -> bool:
    """Whether the names after the first are of this form, and count from 1."""
    found = [form.fullmatch(str(name)) for name in names[1:]]
    return [each and int(normalize("NFKC", each[1])) for each in found] == [*range(1, len(names))]
