"""What must hold for every exercise of every lesson. `-k lesson04` runs one lesson's tests."""

import re
from functools import cache
from inspect import signature

import numpy as np
import pytest

from logreg_lib.exercises import EXERCISES, Exercise, check, diagnose
from logreg_lib.exercises.lessons import BY_LESSON

from .lesson_runs import Lesson, cells_of, run
from .mutants import EQUIVALENT, define, mutants

LESSON_OF = {name: number for number, lesson in BY_LESSON.items() for name in lesson}
FUNCTIONS = [name for name, exercise in EXERCISES.items() if callable(exercise.solution)]
CHECK = re.compile(r"^check\((\w+)", re.M)
SOLUTION = re.compile(r"Solution</summary>.*?```python\n(.*?)```", re.S)


def each(names):
    return pytest.mark.parametrize("name", names, ids=lambda n: f"lesson{LESSON_OF[n]:02}-{n}")


@cache
def stubs_and_solutions(number):
    """For each exercise, its stub's cell and the first code under "Solution" in the next cell."""
    return {
        called[1]: (cell.source, SOLUTION.search(following.source)[1])
        for cell, following in zip(cells_of(number), cells_of(number)[1:])
        if cell.cell_type == "code" and (called := CHECK.search(cell.source))
    }


@cache
def lesson_variables(number):
    return Lesson(number).variables  # Not the shared lesson's: wrong answers run on these.


@cache
def variables_at(name):
    """What a learner has on reaching an exercise, having solved the ones before it."""
    variables = dict(lesson_variables(LESSON_OF[name]))
    for other, (stub, solution) in stubs_and_solutions(LESSON_OF[name]).items():
        given = run([stub], {**variables, "check": lambda *arguments: None})
        variables = {**given, "check": check}
        if other == name:
            return variables
        run([solution], variables)
    raise LookupError(f"No cell of the lesson calls check({name}).")


def stub_and_solution(name):
    return stubs_and_solutions(LESSON_OF[name])[name]


@pytest.mark.parametrize("number", BY_LESSON, ids="lesson{:02}".format)
def test_a_lesson_has_the_exercises_that_its_progress_lists(number):
    assert list(stubs_and_solutions(number)) == list(BY_LESSON[number])
    titles = {exercise.title for exercise in BY_LESSON[number].values()}
    assert "" not in titles and len(titles) == len(BY_LESSON[number])


def test_no_name_is_used_twice():
    assert len(EXERCISES) == sum(map(len, BY_LESSON.values()))


@each(EXERCISES)
def test_the_stub_is_not_attempted(name, host):
    stub, _ = stub_and_solution(name)
    run([stub], dict(variables_at(name)))
    # A stub with no blank to fill holds a bug to find.
    assert host.verdicts == ["Not attempted" if "..." in stub else "Not yet"]
    assert re.search(rf"^check\(.*\b{name}\b", stub, re.M)


@each(EXERCISES)
def test_the_solution_shown_is_correct(name):
    answer = define(name, stub_and_solution(name)[1], variables_at(name))
    assert str(diagnose(EXERCISES[name], answer)) == "Correct."


@each(EXERCISES)
def test_each_usual_mistake_is_told_from_the_solution_and_from_the_others(name):
    exercise = EXERCISES[name]
    assert exercise.mistakes or exercise.judge
    for reason, mistake in exercise.mistakes.items():
        assert diagnose(exercise, mistake)[:2] == ("Not yet", reason)


@each(FUNCTIONS)
def test_a_function_is_tried_on_varied_random_cases(name):
    exercise = EXERCISES[name]
    if signature(exercise.solution).parameters:
        random_cases = exercise.all_cases()[len(exercise.cases) :]
        assert len(set(map(repr, random_cases))) >= 10, "Give it `random=`."
        assert repr(random_cases) == repr(exercise.all_cases()[len(exercise.cases) :])


@each(FUNCTIONS)
def test_every_small_change_to_the_solution_is_refused(name):
    accepted = set()
    for change, code in mutants(stub_and_solution(name)[1], name):
        if diagnose(EXERCISES[name], define(name, code, variables_at(name))).status == "Correct":
            accepted.add(change)
    # Add a case that tells them apart or, if none can, list the change in tests/mutants.py.
    assert accepted == set(EQUIVALENT.get(name, []))


@each(FUNCTIONS)
def test_an_answer_that_rounds_is_refused(name):
    exercise = EXERCISES[name]
    results = [np.asarray(exercise.solution(*case), float) for case in exercise.all_cases()]
    rounded = diagnose(exercise, lambda *case: np.round(exercise.solution(*case)))
    assert (rounded.status == "Correct") == all((result % 1 == 0).all() for result in results)


SHIFTED = "lambda z: np.exp(z - {0}) / np.exp(z - {0}).sum()"


@pytest.mark.parametrize(
    ("name", "code", "said"),
    [
        *(("my_softmax", SHIFTED.format(s), "overflows") for s in ["z[0]", "z[-1]", "z.mean()"]),
        ("my_softmax", SHIFTED.format("max(z.max(), 0)"), "overflows"),
        ("my_loss", "lambda z, y: np.log(1 + np.exp(z)) - y * z", "overflows"),
        ("my_loss", "lambda z, y: np.log(1 + np.exp(-z)) + (1 - y) * z", "overflows"),
        ("my_loss", "lambda z, y: np.logaddexp(0, z) - y * z", "Correct"),
        (
            "my_cost",
            "lambda t, X, y: np.mean(np.log(1 + np.exp(X @ t)) - y * (X @ t))",
            "overflows",
        ),
        ("my_percent", "lambda p: round(100 * p)", "Not yet"),
        ("my_percent", "lambda p: round(100 * p, 1)", "Not yet"),
        ("my_circle_rule", "lambda a, b: (-1 + a**2 + b**2 >= 0).astype(int)", "Correct"),
        ("my_sigmoid", "lambda z: (1 + np.tanh(z / 2)) / 2", "Correct"),
        ("my_cost", "lambda theta, X, y: theta[1][0]", "one index too many"),
        ("my_circle_rule", "lambda a, b: 1 if a**2 + b**2 >= 1 else 0", "fails on arrays"),
    ],
)
def test_answers_that_learners_give(name, code, said, host, capsys):
    exec(f"{name} = {code}\ncheck({name})", {"np": np, "check": check})
    assert said in capsys.readouterr().out


@pytest.mark.parametrize("tiny", [3e-12, [0.5, 3e-12], {"p": 3e-12, "n": 5}, lambda: 3e-12])
def test_zero_does_not_pass_for_a_tiny_number(tiny):
    zero = {float: 0, list: [0.5, 0], dict: {"p": 0, "n": 5}}.get(type(tiny), lambda: 0)
    assert diagnose(Exercise(tiny), zero).status == "Not yet"
    assert diagnose(Exercise(tiny), tiny).status == "Correct"
    assert diagnose(Exercise([1, 0.1 + 0.2 - 0.3]), [1, 0]).status == "Correct"
