"""Name the slips of Python and numpy that can be made in any exercise."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from .answers import agree, as_numbers, blanks, is_not_finite

BY_HAND = "Work through this input by hand, and compare each step with your code."
FLIPPED = "The comparison points the wrong way: 0 and 1 have changed places."
NOT_CALLED = "A function is named but never called. Add its parentheses, as in .sum()."
NOT_FINITE = "It gives nan or inf. Look for a division by 0, an overflow, or the log of 0 or less."
OVERFLOW = (
    "The math is right, but it overflows: some step leaves the range of a float, such as e^z for "
    "a large z or the log of a probability that has rounded to 0. Rearrange the formula so that "
    "this step never happens."
)

# The advice for an error, by a pattern in the message that Python or numpy gives.
ERRORS = {
    r"bitwise_xor|for \^": "In Python, ^ is not a power. Write x**2.",
    r"bitwise_(or|and)|for [|&]": (
        "| and & are worked out before < and >. Put each comparison in parentheses: "
        "(a < 0) | (a > 1)."
    ),
    r"(operand|supported|argument).*'(builtin_function_or_method|method|function)'": NOT_CALLED,
    r"concatenation axis|inhomogeneous|same number of dimensions|must have the same shape": (
        "The pieces being joined differ in length. A lone 1 does not stretch into a column: "
        "use np.ones(len(x))."
    ),
    r"truth value of an array|arrays can be converted to Python scalars|ndim > 0 to a scalar": (
        "It fails on arrays. `if`, `and`, `or`, `int` and `math` take one value at a time. "
        "Use numpy, such as np.exp, np.where, or (a == 1) & (b == 1) with its parentheses."
    ),
    r"invalid index to scalar|too many indices|'(int|float|numpy.\w+\d)' object is not subs": (
        "It has one index too many: what stands before the [ has no further entries to pick from."
    ),
    r"matmul|not aligned": "The shapes in a product do not fit. Each example is a row: X @ theta.",
    r"could not be broadcast": "Two arrays differ in length. Print the shape of each.",
    r"is not defined": "It uses an unknown name. Check the spelling, and run the cells above.",
}


def slip_of_kind(answer: Any, right: Any) -> str:
    """Why the answer is not the right kind of thing at all, or ""."""
    if any(blanks(answer)):
        return "There is still a ... to replace."
    if isinstance(answer, BaseException):
        known = (advice for sign, advice in ERRORS.items() if re.search(sign, str(answer)))
        return next(known, "It stops with an error.")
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
