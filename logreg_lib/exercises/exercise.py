"""What an instructor writes to define an exercise. docs/exercises.md is the manual."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np

from ..inputs.arrays import as_amount

Function = Callable[..., Any]
Case = tuple[Any, ...]

RANDOM_CASES = 30


def _itself(answer: Any) -> Any:
    return answer


@dataclass(frozen=True)
class Exercise:
    solution: Any
    """A function, or a value: a number, an array, a choice such as "b", or a dict of those."""
    cases: Sequence[Any] = ()
    """Arguments to try, simplest first: the first that fails is the one shown."""
    mistakes: dict[str, Any] = field(default_factory=dict)
    """What to tell the learner, and an answer that makes that mistake."""
    meaning: Function = _itself
    """Answers are equal if their meanings are, as θ and 2θ are for a boundary."""
    plot: tuple[str, float, float] | None = None
    """The name and range of the first argument, to draw a wrong function over."""
    _: KW_ONLY
    title: str = ""
    random: Callable[[np.random.Generator], Any] | None = None
    """Makes the arguments of one further case."""
    tolerance: float | None = None
    """How far a number may lie from the right one, beyond a millionth of its size, if further
    than rounding would put it."""
    judge: Callable[..., str] | None = None
    """Where many answers are right: `judge(answer, *arguments)` returns "", or what is wrong."""

    def __post_init__(self) -> None:
        as_amount(self.tolerance or 0, "tolerance")

    def all_cases(self) -> list[Case]:
        """The hand-picked cases, then the random ones. A value has one case, with no arguments."""
        cases = list(self.cases)
        if self.random:
            rng = np.random.default_rng(0)
            cases += [self.random(rng) for _ in range(RANDOM_CASES)]
        return [case if isinstance(case, tuple) else (case,) for case in cases] or [()]
