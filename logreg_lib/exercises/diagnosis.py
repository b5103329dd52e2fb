"""Run a learner's answer beside the right one and beside each usual mistake."""

import warnings
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from inspect import signature
from typing import Any, Literal, NamedTuple

import numpy as np

from .answers import agree, as_numbers, blanks, is_not_finite, show, tolerance_for
from .exercise import Case, Exercise
from .running import Run, run
from .slips import BY_HAND, FLIPPED, OVERFLOW, are_flipped, slip_of_form, slip_of_kind

PASS_THE_FUNCTION = (
    "Pass the function itself, with no parentheses after its name: check(my_function)."
)
TRY_AGAIN = "Read the question once more, and try again."


class Verdict(NamedTuple):
    status: Literal["Not attempted", "Correct", "Not yet", "Not checked"]
    reason: str = ""
    example: str = ""

    def __str__(self) -> str:
        return f"{self.status}. {self.reason}\n{self.example}".strip()


NOT_ATTEMPTED = Verdict("Not attempted", "Replace the ... with your answer and run the cell again.")


class Trial(NamedTuple):
    """One case, with the solution's result and the learner's. A result may be an exception."""

    case: Case
    right: Any
    given: Any
    spoiled: list[int]
    """The positions of the arguments that the learner's function changed."""


class BrokenExercise(Exception):
    pass


def diagnose(exercise: Exercise, answer: Any) -> Verdict:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _diagnose(exercise, answer)
    except BrokenExercise as fault:
        return Verdict("Not checked", f"The fault is in the exercise, not in your answer: {fault}")
    except Exception as error:  # An answer can be any object, even one that cannot be shown.
        return Verdict("Not yet", f"The check cannot read this answer. {show(error)}")


def _diagnose(exercise: Exercise, answer: Any) -> Verdict:
    if callable(exercise.solution) and not callable(answer):
        return NOT_ATTEMPTED if answer is ... else Verdict("Not checked", PASS_THE_FUNCTION)
    trials = list(_trials(exercise, answer))
    if all(all(blanks(trial.given)) for trial in trials):
        return NOT_ATTEMPTED
    if callable(exercise.solution) and exercise.tolerance is None:
        exercise = replace(exercise, tolerance=_tolerance_across(trials))
    wrong = [trial for trial in trials if not _passes(exercise, trial.given, trial)]
    if wrong and (mistake := _usual_mistake(exercise, trials, wrong[0])):
        return Verdict("Not yet", mistake, _example(exercise, wrong[0]))
    if spoiled := [position for trial in trials for position in trial.spoiled]:
        name = _parameters(exercise, spoiled[0] + 1)[-1]
        return Verdict("Not yet", f"It changes the caller's `{name}`. Work on a copy instead.")
    if wrong:
        return Verdict("Not yet", _reason(exercise, trials, wrong), _example(exercise, wrong[0]))
    return Verdict("Correct")


def _trials(exercise: Exercise, answer: Any) -> Iterator[Trial]:
    try:
        cases = exercise.all_cases()
    except Exception as error:
        raise BrokenExercise(f"making its cases raises {show(error)}") from error
    for number, case in enumerate(cases):
        right, may_change = _run(exercise, exercise.solution, case)
        _vet(exercise, Trial(case, right, right, []))
        # A learner's print() helps on the few hand-picked cases, and would flood on the rest.
        given, changed = _run(exercise, answer, case, may_print=number < len(exercise.cases))
        yield Trial(case, right, given, [place for place in changed if place not in may_change])


def _tolerance_across(trials: list[Trial]) -> float:
    """A function's tiny result may be rounding, as in a sigmoid's tail, unless all are tiny."""
    results = [as_numbers(trial.right) for trial in trials]
    sizes = [1 if each is None else np.abs(each).max(initial=0) for each in results]
    return float(tolerance_for(max(sizes)))


def _vet(exercise: Exercise, own: Trial) -> None:
    """Refuse a solution that fails its own exercise."""
    numbers = as_numbers(own.right)
    is_nan = numbers is not None and np.isnan(numbers).any()
    if own.right is None or is_nan or not _passes(exercise, own.right, own):
        inputs = f" for {_inputs(exercise, own.case)}" if own.case else ""
        raise BrokenExercise(f"its solution fails{inputs}. It {_outcome(own.right)}")


def _run(exercise: Exercise, answer: Any, case: Case, may_print: bool = False) -> Run:
    return run(answer, case, may_print) if callable(exercise.solution) else Run(answer, [])


def _passes(exercise: Exercise, result: Any, trial: Trial) -> bool:
    if exercise.judge:
        return not slip_of_kind(result, trial.right) and _judged(exercise, result, trial) == ""
    return _same(exercise, result, trial.right)


def _judged(exercise: Exercise, result: Any, trial: Trial) -> str:
    assert exercise.judge
    try:
        return exercise.judge(*deepcopy((result, *trial.case))) or ""
    except Exception as error:
        slip = slip_of_form(result, trial.right, exercise.tolerance)
        return slip or f"The check cannot use this answer. {show(error)}"


def _same(exercise: Exercise, one: Any, other: Any) -> bool:
    if isinstance(one, BaseException) or isinstance(other, BaseException):
        return False
    try:
        return agree(exercise.meaning(one), exercise.meaning(other), exercise.tolerance)
    except Exception:  # `meaning` may assume an answer of the right form.
        return False


def _usual_mistake(exercise: Exercise, trials: list[Trial], shown: Trial) -> str:
    """The mistake that gives the result shown, and every other result that is a proper one."""
    telling = [shown, *(trial for trial in trials if not _broke_down(trial.given))]
    for explanation, mistake in exercise.mistakes.items():
        if all(_same(exercise, t.given, _run(exercise, mistake, t.case).result) for t in telling):
            return explanation
    return ""


def _broke_down(result: Any) -> bool:
    return isinstance(result, BaseException) or is_not_finite(result)


def _overflowed(result: Any) -> bool:
    return isinstance(result, OverflowError) or is_not_finite(result)


def _reason(exercise: Exercise, trials: list[Trial], wrong: list[Trial]) -> str:
    first = wrong[0]
    if all(_overflowed(trial.given) for trial in wrong) and len(wrong) <= len(trials) / 5:
        return OVERFLOW
    if slip := slip_of_kind(first.given, first.right):
        return slip
    if exercise.judge:
        return _judged(exercise, first.given, first)
    if are_flipped([trial.given for trial in trials], [trial.right for trial in trials]):
        return FLIPPED
    slip = slip_of_form(first.given, first.right, exercise.tolerance)
    return slip or (BY_HAND if first.case else TRY_AGAIN)


def _example(exercise: Exercise, trial: Trial) -> str:
    """An input that shows the fault. A value gets none, since that would give it away."""
    if not callable(exercise.solution):
        return ""
    lines = [f"With {_inputs(exercise, trial.case)},"] if trial.case else []
    lines += [f"yours {_outcome(trial.given)}", f"but the answer is {show(trial.right)}"]
    return "\n".join(f"  {line}" for line in lines)


def _outcome(result: Any) -> str:
    return f"{'raises' if isinstance(result, BaseException) else 'returns'} {show(result)}"


def _inputs(exercise: Exercise, case: Case) -> str:
    names = _parameters(exercise, len(case))
    return ", ".join(f"{name} = {show(value)}" for name, value in zip(names, case))


def _parameters(exercise: Exercise, count: int) -> list[str]:
    try:
        names = list(signature(exercise.solution).parameters)
    except (TypeError, ValueError):  # numpy's own functions do not name their arguments.
        names = []
    return (names + [f"argument {n + 1}" for n in range(len(names), count)])[:count]
