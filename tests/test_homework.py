"""The homework's problems and tests, without nbgrader. test_homework_grading.py runs that."""

import re
from itertools import pairwise

import numpy as np
import pytest

from logreg_cli.lessons import read_course

from .homework import CELLS, CODE, FUNCTIONS, NOTEBOOKS, POINTS, VALUES, solved
from .mutants import mutants


@pytest.fixture(scope="module")
def variables():
    return solved(seed=1)


def passes(name, variables, answer=""):
    """Whether the question's test passes, after the code `answer` has run."""
    try:
        exec(f"{answer}\n{CODE[f'{name}-test']}", dict(variables))
    except Exception:
        return False
    return True


@pytest.mark.parametrize(("path", "lessons"), read_course(None).paths)
def test_every_lesson_has_a_problem_and_the_points_are_as_announced(path, lessons):
    cells = NOTEBOOKS[path.lower().replace(" ", "-")].cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert re.findall(r"^## (\d+) ", text, re.M) == [str(int(each.name[:2])) for each in lessons]
    points = [some for cell in cells if (some := cell.metadata.get("nbgrader", {}).get("points"))]
    assert re.findall(r"\*\*\((\d+) points", text) == list(map(str, points))
    tested = sum(POINTS.get(cell.id, 0) for cell in cells)
    assert f"are {sum(points)} points: a program gives {tested}," in text
    assert all(cell.source == CODE[cell.id] for cell in cells if cell.id in CODE)


def test_the_problems_can_be_done_in_any_order(variables):
    for name in reversed(POINTS):
        exec(CODE[name], variables := dict(variables))
    assert [name for name in POINTS if not passes(name, variables)] == []


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("chance_benign", "1 - chance_benign", "chance of malignant"),
        ("circle_theta", "-2 * np.array(circle_theta)", "predicts 1 outside"),
        ("first_step", "-first_step", "This climbs"),
        ("crude_ratio", "1 / crude_ratio", "untreated against treated"),
        ("roc_area", "lambda y, h: np.mean(h[y == 1][:, None] > h[y == 0])", "tie counts as 0"),
    ],
)
def test_a_hidden_test_names_the_mistake(name, answer, words, variables):
    with pytest.raises(AssertionError, match=words):
        exec(f"{name} = {answer}\n{CODE[f'{name}-test']}", dict(variables))


def test_each_written_question_has_a_rubric_that_adds_up():
    pairs = [pair for pair in pairwise(CELLS) if pair[1].id.endswith("-answer")]
    assert len(pairs) == 5
    for question, answer in pairs:
        parts = re.findall(r"^- (\d) points?:", question.source, re.M)
        assert sum(map(int, parts)) == answer.metadata.nbgrader.points


@pytest.mark.parametrize(("seed", "student"), [(0, "ada"), (2031, "ada"), (1, "bob"), (1, "Zoë 7")])
def test_another_seed_or_id_is_solved_alike_and_fails_these_numbers(seed, student, variables):
    other = solved(seed, student)
    assert other["crude_ratio"] < 1 < other["adjusted_ratio"]  # as its written question says
    published = {name: variables[name] for name in VALUES}
    assert [name for name in VALUES if passes(name, other | published)] == []


@pytest.mark.parametrize("name", VALUES)
def test_a_value_passes_with_four_digits_and_fails_when_slightly_off(name, variables):
    right = np.array(variables[name], dtype=float)
    typed = np.vectorize(lambda number: float(f"{number:.4g}"))(right)
    assert passes(name, variables | {name: typed.tolist()})
    right.flat[np.abs(right).argmax()] *= 1.05
    assert not passes(name, variables | {name: right.tolist()})
    assert not passes(name, variables | {name: ...})


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_small_change_to_a_function_fails(name, variables):
    assert passes(name, variables, CODE[name])
    assert [line for line, code in mutants(CODE[name], name) if passes(name, variables, code)] == []


@pytest.mark.parametrize(
    ("name", "answer", "earns"),
    [
        ("mean_loss", "mean_loss = lib.cost", False),
        ("mean_loss", "from logreg_lib import cost as c\nmean_loss = lambda *a: c(*a)", False),
        ("mean_loss", "mean_loss = lambda *a: np.log(2)", False),
        ("roc_area", "from sklearn.metrics import roc_auc_score as roc_area", False),
        ("circle_theta", "circle_theta = 3 * np.array(circle_theta)", True),
        ("circle_theta", "circle_theta = -np.array(circle_theta)", False),
        ("network", "network = [-9 * p13.low, 9, -9 * p13.high, 9, -1, 2, -2]", True),
        ("growth", "p2 = None", True),
    ],
)
def test_other_answers_get_what_they_deserve(name, answer, earns, variables):
    assert passes(name, variables, answer) == earns


@pytest.mark.parametrize("name", POINTS)
def test_hidden_tests_leave_the_students_variables_alone(name, variables):
    """Otherwise a later cell could run differently for the grader than it did for the student."""
    after = dict(variables)
    exec(CODE[f"{name}-test"].split("# BEGIN HIDDEN TESTS")[1], after)
    assert [key for key in after if after[key] is not variables.get(key)] == ["hidden_test"]


@pytest.mark.exhaustive
def test_every_student_of_a_class_gets_problems_that_can_be_solved():
    for number in range(60):
        theirs = solved(7, f"s{number}")
        assert theirs["crude_ratio"] < 1 < theirs["adjusted_ratio"]
