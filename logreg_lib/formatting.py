"""Numbers as a reader sees them: with a true minus sign, and never as −0.00."""

import math


def number(value: float, spec: str = ".2f") -> str:
    return format(float(value), "z" + spec).replace("-", "−")


def rounded(value: float, digits: int) -> float:
    """The nearest number with so many significant digits."""
    return float(f"{value:.{digits}g}")


def significant(value: float, digits: int = 3) -> str:
    """So many significant digits, with no exponent below a million: 1230, not 1.23e+03."""
    return number(rounded(value, digits), f".{max(digits, 6)}g")


def measurement(value: float) -> str:
    """Five digits of a measurement, or all those before its point."""
    return number(value, ",.0f" if 1e4 <= abs(value) < 1e15 else ",.5g")


def amount(value: float, spec: str = ".4f") -> str:
    """A formula's result, even when the formula has broken down."""
    if math.isnan(value):
        return "undefined"
    return number(value, ".3g" if abs(value) >= 1e6 else spec).replace("inf", "∞")
