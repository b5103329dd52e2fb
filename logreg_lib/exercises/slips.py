"""Name the slips of Python and numpy that can be made in any exercise."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..advice import NOT_CALLED, advice_on
from .answers import agree, as_numbers, blanks, is_not_finite

BY_HAND = "Work through this input by hand, and compare each step with your code."
FLIPPED = "The comparison points the wrong way: 0 and 1 have changed places."
NOT_FINITE = "It gives nan or inf. Look for a division by 0, an overflow, or the log of 0 or less."
OVERFLOW = (
    "The math is right, but it overflows: some step leaves the range of a float, such as e^z for "
    "a large z or the log of a probability that has rounded to 0. Rearrange the formula so that "
    "this step never happens."
)


def slip_of_kind(answer: Any, right: Any) -> str:
    """Why the answer is not the right kind of thing at all, or ""."""
    if any(blanks(answer)):
        return "There is still a ... to replace."
    if isinstance(answer, BaseException):
        return advice_on(answer) or "It stops with an error."
    if answer is None:
        return "It returns nothing. A function must end with `return`."
    if callable(answer) and not callable(right):
        return NOT_CALLED
    if isinstance(right, str) and not isinstance(answer, str):
        return "The answer is text, in quotes."
    if isinstance(answer, str) and as_numbers(right) is not None:
        return "It is text. Give the number itself, with no quotes."
    if isinstance(right, Mapping) and not isinstance(answer, Mapping):
        return f"The answer is a dict, with the keys {list(right)}."
    if is_not_finite(answer) and not is_not_finite(right):
        return NOT_FINITE
    return ""


def slip_of_form(answer: Any, right: Any, tolerance: float | None = None) -> str:
    """What is amiss with the answer's keys, shape or rounding, or ""."""
    if isinstance(right, Mapping):
        if answer.keys() != right.keys():
            return f"The keys must be {list(right)}."
        wrong = [repr(key) for key in right if not agree(answer[key], right[key], tolerance)]
        return f"Look again at {', '.join(wrong)}." if wrong else ""
    numbers, wanted = as_numbers(answer), as_numbers(right)
    if numbers is None or wanted is None:
        return ""
    if numbers.shape != wanted.shape:
        form = f"have shape {wanted.shape}" if wanted.ndim else "be one number"
        return f"The result has shape {numbers.shape}, but should {form}."
    if numbers.any() and any(agree(numbers, wanted.round(digits)) for digits in range(1, 7)):
        return "It is close, but rounded too much. Keep more digits."
    return ""


def are_flipped(answers: list[Any], rights: list[Any]) -> bool:
    """Whether nearly all labels are the opposite ones. Ties may fall on either side."""
    pairs = [(as_numbers(answer), as_numbers(right)) for answer, right in zip(answers, rights)]
    sums: list[float] = []
    for numbers, wanted in pairs:
        if numbers is None or wanted is None or numbers.shape != wanted.shape:
            return False
        if not np.isin([numbers, wanted], [0, 1]).all():
            return False
        sums += (numbers + wanted).ravel().tolist()
    return len(sums) >= 10 and sums.count(1) >= 0.8 * len(sums)
