"""What the boundary θᵀx = 0 looks like, in words and numbers."""

from collections.abc import Sequence
from math import log10
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .formatting import significant
from .inputs.alignment import check_same_order
from .inputs.arrays import Floats, as_finite, as_vector


class Boundary(NamedTuple):
    shape: str
    """circle, ellipse, hyperbola, parabola, line, two lines, point or none"""
    description: str
    touches: tuple[float | None, float | None] | None = None
    """Where z reaches 0 without changing sign, so that no contour finds it: the point (x₁, x₂),
    or a line, with None for the coordinate that is free."""

    def __str__(self) -> str:
        return self.description


def digits_needed(theta: Floats) -> int:
    """Significant digits that keep z, and the place of the boundary, right to about 0.01.

    In −1004.9 + 0.4975·year, large terms all but cancel, so their leading digits say nothing.
    """
    constant, *slopes = np.abs(theta).tolist()
    steepest = max(slopes, default=0)
    largest = max(1, constant, steepest, constant / steepest if steepest else 0)
    return 3 + int(log10(min(largest, 1e12)))


def equation(theta: ArrayLike, terms: Sequence[str]) -> str:
    """θᵀx written out, such as "−1 + x₁² + 2·x₂²". Terms with θⱼ = 0 are left out."""
    check_same_order(theta, terms)
    theta = as_vector(as_finite(theta, "theta"), "theta")
    if len(theta) != len(terms) or not len(theta):
        raise ValueError(
            f"theta has {len(theta)} entries, but there are {len(terms)} terms. "
            'It takes a term for each, with "1" for θ₀.'
        )
    text, digits = "", digits_needed(theta)
    for weight, term in zip(theta, terms):
        if weight:
            size = significant(abs(weight), digits)
            sign = (" − " if text else "−") if weight < 0 else (" + " if text else "")
            text += sign + (size if term == "1" else term if size == "1" else f"{size}·{term}")
    return text or "0"


def describe_boundary(theta: ArrayLike) -> Boundary:
    """The boundary for θ on [1, x], on [1, x₁, x₂], or on [1, x₁, x₂, x₁², x₂²]."""
    theta = as_vector(as_finite(theta, "theta"), "theta")
    if len(theta) not in (2, 3, 5):
        raise ValueError(f"theta must have 2, 3 or 5 entries, but it has {len(theta)}.")
    if not theta[1:].any():
        return _no_boundary(theta[0])
    if len(theta) == 2:
        return Boundary("point", f"x = {_cut(theta[0], theta[1], 'to the right', 'to the left')}")
    return _conic(*theta) if theta[3:].any() else _line(*theta[:3])


def _no_boundary(z: float) -> Boundary:
    return Boundary("none", f"no boundary: everything is predicted {int(z >= 0)}")


def _cut(constant: float, slope: float, higher: str, lower: str) -> str:
    cut = -constant / slope
    place = significant(cut, digits_needed(np.array([cut, 1])))
    return f"{place}; predicts 1 {higher if slope > 0 else lower}"


def _line(constant: float, b1: float, b2: float) -> Boundary:
    if b2 == 0:
        cut = _cut(constant, b1, "to the right", "to the left")
        return Boundary("line", f"a vertical line, x₁ = {cut}")
    if b1 == 0:
        return Boundary("line", f"a horizontal line, x₂ = {_cut(constant, b2, 'above', 'below')}")
    if abs(b1) > abs(b2):
        return Boundary("line", f"a line; predicts 1 to the {'right' if b1 > 0 else 'left'}")
    return Boundary("line", f"a line; predicts 1 {'above' if b2 > 0 else 'below'}")


def _conic(constant: float, b1: float, b2: float, a1: float, a2: float) -> Boundary:
    if (b1 and not a1) or (b2 and not a2):
        side = "outside" if a1 + a2 > 0 else "inside"
        return Boundary("parabola", f"a parabola; predicts 1 {side} its bend")

    # Complete the squares: z = a₁(x₁ − c₁)² + a₂(x₂ − c₂)² + middle.
    center = (-b1 / (2 * a1) if a1 else None, -b2 / (2 * a2) if a2 else None)
    parts = [constant, *(-b * b / (4 * a) for b, a in ((b1, a1), (b2, a2)) if a)]
    middle = sum(parts) if abs(sum(parts)) > 1e-12 * np.abs(parts).sum() else 0
    if a1 * a2 < 0:
        if middle == 0:
            side = "to the left and right" if a1 > 0 else "above and below"
            return Boundary("two lines", f"two crossing lines; predicts 1 {side}")
        side = "between" if middle > 0 else "beyond"
        return Boundary("hyperbola", f"a hyperbola; predicts 1 {side} its two branches")

    bowl = a1 + a2 > 0
    if middle == 0:
        shape = "point" if a1 and a2 else "line"
        side = "everywhere" if bowl else "only on it"
        return Boundary(shape, f"a single {shape}; predicts 1 {side}", center)
    if (middle > 0) == bowl:
        return _no_boundary(middle)
    side = "outside" if bowl else "inside"
    if not (a1 and a2):
        side = "outside" if bowl else "between"
        return Boundary("two lines", f"two parallel lines; predicts 1 {side} them")
    if abs(a1 - a2) <= 1e-12 * abs(a1):
        radius = significant(np.sqrt(-middle / a1))
        place = f" around ({', '.join(significant(c or 0) for c in center)})" if b1 or b2 else ""
        return Boundary("circle", f"a circle of radius {radius}{place}; predicts 1 {side}")
    return Boundary("ellipse", f"an ellipse; predicts 1 {side}")
