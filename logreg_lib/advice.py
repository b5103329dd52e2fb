"""What to tell a learner whose code stops with an error, in an exercise or in a picture."""

import re
from collections.abc import Mapping

NOT_CALLED = "A function is named but never called. Add its parentheses, as in .sum()."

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
    r"name '(\w+)' is not defined": r"`\1` is an unknown name. Is it misspelled, or not yet set?",
    r"(list|tuple) index out of range": "It asks for an entry past the end. Entries count from 0.",
    r"index (\d+) is out of bounds for axis 0 with size (\d+)": (
        r"There is no entry [\1], since there are \2 and they count from 0."
    ),
}
IN_PICTURES = ERRORS | {
    "NoneType": "A function that it uses returns nothing. Does that one end with `return`?",
    "positional argument": "Keep the arguments in each `def` line as they were.",
}


def advice_on(error: BaseException, known: Mapping[str, str] = ERRORS) -> str:
    """The first advice that fits the error, or ""."""
    matches = ((re.search(sign, str(error)), advice) for sign, advice in known.items())
    return next((match.expand(advice) for match, advice in matches if match), "")


class Slip(ValueError):
    def _render_traceback_(self) -> list[str]:  # Jupyter shows this in place of a traceback.
        return [str(self)]
