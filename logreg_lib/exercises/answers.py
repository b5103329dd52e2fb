"""Compare and show answers, which may be anything that a learner's code can produce."""

from collections.abc import Mapping, Set
from typing import Any

import numpy as np

from ..inputs.arrays import Floats

ROUNDING = 1e-6
TOLERANCE = 1e-9
MOST_SHOWN = 8


def as_numbers(answer: Any) -> Floats | None:
    """The answer as an array, or None if it is not all numbers. Text such as "1" is no number."""
    try:
        array = np.asarray(answer)
        if array.dtype == object and all(hasattr(entry, "__float__") for entry in array.flat):
            return array.astype(float)
    except (ValueError, TypeError, OverflowError):
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def tolerance_for(size: Any) -> Any:
    """What rounding may leave in numbers of this size. It never lets 0 pass for a tiny number."""
    return np.where(size > 0, np.minimum(TOLERANCE, size / 1000), TOLERANCE)


def agree(given: Any, right: Any, tolerance: float | None = None) -> bool:
    """Numbers agree within the tolerance, and text whatever its case and spaces."""
    if isinstance(right, str):
        return isinstance(given, str) and _plain(given) == _plain(right)
    if isinstance(right, Mapping):
        return (
            isinstance(given, Mapping)
            and given.keys() == right.keys()
            and all(agree(given[key], right[key], tolerance) for key in right)
        )
    if isinstance(right, Set):
        return (
            isinstance(given, Set | list | tuple)
            and len(given) == len(right)
            and all(any(agree(one, wanted, tolerance) for one in given) for wanted in right)
        )
    if (wanted := as_numbers(right)) is not None:
        numbers = as_numbers(given)
        if numbers is None or numbers.shape != wanted.shape:
            return False
        sizes = np.abs(np.nan_to_num(wanted))
        is_noise = sizes < 1e-15 * sizes.max(initial=0)  # what is left of a 0 in a computed array
        allowed = tolerance_for(sizes * ~is_noise) if tolerance is None else tolerance
        return bool(np.allclose(numbers, wanted, ROUNDING, allowed, equal_nan=True))
    if _is_row(right):
        return (
            _is_row(given)
            and len(given) == len(right)
            and all(agree(*pair, tolerance) for pair in zip(given, right))
        )
    return bool(np.all(given == right))


def is_not_finite(answer: Any) -> bool:
    numbers = as_numbers(answer)
    return numbers is not None and not np.isfinite(numbers).all()


def blanks(answer: Any) -> list[bool]:
    """For each part of the answer, whether it is still the stub's `...`."""
    if isinstance(answer, Mapping):
        return blanks(list(answer.values()))
    if isinstance(answer, Set) or (_is_row(answer) and as_numbers(answer) is None):
        return [blank for part in answer for blank in blanks(part)] or [False]
    return [answer is ... or (isinstance(answer, TypeError) and "ellipsis" in str(answer))]


def show(value: Any) -> str:
    if isinstance(value, BaseException):
        return f"{type(value).__name__}: {value}"
    if isinstance(value, np.ndarray | np.generic):
        return show(value.tolist())
    if isinstance(value, list | tuple):
        parts = [show(part) for part in value[:MOST_SHOWN]]
        return f"[{', '.join(parts if len(value) <= MOST_SHOWN else [*parts, '…'])}]"
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{key!r}: {show(part)}' for key, part in value.items())}}}"
    if callable(value):
        return f"the function {getattr(value, '__name__', '')}".strip()
    return f"{value:.7g}" if isinstance(value, float) else repr(value)


def _plain(text: str) -> str:
    plain = "".join(text.split()).casefold()
    return plain.strip("().") if len(plain.strip("().")) == 1 else plain  # "(b)" and "b." are b


def _is_row(value: Any) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)
