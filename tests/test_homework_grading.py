"""Hand out and grade the homework with the very commands of docs/homework.md."""

import csv
import html
import os
import re
import shutil
import subprocess
import sys
import zipfile
from copy import deepcopy
from pathlib import Path

import nbformat
import numpy as np
import pytest

from .homework import CODE, FOLDER, FUNCTIONS, NOTEBOOKS, POINTS, VALUES, secrets, solved

pytestmark = pytest.mark.exhaustive

GUIDE = (Path(__file__).parents[1] / "docs" / "homework.md").read_text(encoding="utf-8")
# All of the guide's nbgrader commands but the one that needs Docker
COMMANDS = {
    line.split()[1]: line
    for line in GUIDE.splitlines()
    if line.startswith("nbgrader ") and "kernel_name" not in line
}
SEED, PART = 2031, "training"  # That part has every kind of answer.
NAMES = [cell.id for cell in NOTEBOOKS[PART].cells if cell.id in POINTS]
RIGHT = {name: CODE[name] for name in NAMES}
LIBRARY = {
    "mean_loss": "from logreg_lib import cost as mean_loss",
    "descend": """
def descend(theta, X, y, rate, steps):
    for _ in range(steps):
        theta = theta - rate * lib.gradient(theta, X, y)
    return theta""",
}
LOOP = {"descend": "def descend(*arguments):\n    while True:\n        pass"}
# Overflows harmlessly, and nbgrader gives 0 to a test cell that shows a warning.
NOISY = {"mean_loss": CODE["mean_loss"].replace("    z =", "    np.exp(X @ theta)\n    z =")}
UNSAFE = {"mean_loss": CODE["mean_loss"].replace("np.logaddexp(0, z)", "np.log(1 + np.exp(z))")}
# Each student's file, as Moodle or Canvas names it, and the name that their grade is filed under
MOODLE = {"right": ("Zoë O'Hara_12_assignsubmission_file/homework (1).ipynb", "Zoë_O_Hara_12")}
CANVAS = {"typed": ("lovelaceada_LATE_10231_998877_homework_2-1.ipynb", "lovelaceada_10231")}


def typed(seed, student):
    variables = solved(seed, student)
    return {n: f"{n} = {np.asarray(variables[n]).tolist()}" for n in NAMES if n in VALUES}


def submissions():
    """For each student, the cells that they rewrote, and the answers that deserve points."""
    values, everything = {*NAMES} & {*VALUES}, {*NAMES}
    tampered = {"seed": "SEED = 1", "first_step-test": "pass"}
    return {
        "right": (RIGHT, everything),
        "typed": (typed(SEED, "typed") | NOISY, {*values, *NOISY}),
        "twin": (typed(SEED, "typed") | {"student": 'STUDENT = " Typed"'}, values),
        "slips": (RIGHT | UNSAFE | {"first_step": "[1, 2"}, everything - {*UNSAFE, "first_step"}),
        "loop": (RIGHT | LOOP, everything - {*LOOP}),
        "library": (RIGHT | LIBRARY, everything - {*LIBRARY}),
        "copied": (typed(SEED, "typed") | tampered, set()),
        "crash": ({"first_step": "import os\nos._exit(1)"}, set()),
    }


def nbgrader(step, folder, part=PART):
    command = [sys.executable, "-m", *COMMANDS[step].replace("core", part).split()]
    # As in an activated .venv, since nbgrader runs alembic by name.
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    options = {"capture_output": True, "text": True, "timeout": 1200}
    return subprocess.run(command, cwd=folder, env=env, **options)


def handed_out(folder, parts):
    """A copy of the homework's folder, with another seed, after the handing out."""
    pytest.importorskip("nbgrader", reason='needs pip install -e ".[homework]"')
    for file in FOLDER.glob("*.py"):
        shutil.copy(file, folder)
    shutil.copytree(FOLDER / "source", folder / "source")
    for part in parts:
        source = folder / "source" / part / "homework.ipynb"
        text = source.read_text(encoding="utf-8")
        source.write_text(text.replace("SEED = 1", f"SEED = {SEED}"), encoding="utf-8")
        done = nbgrader("generate_assignment", folder, part)
        assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return handed_out(tmp_path_factory.mktemp("homework"), [PART])


@pytest.fixture(scope="module")
def steps(course):
    release = nbformat.read(course / "release" / PART / "homework.ipynb", as_version=4)
    archive = course / "downloaded" / PART / "archive"
    archive.mkdir(parents=True)
    for student, (rewritten, _) in submissions().items():
        notebook = deepcopy(release)
        for cell in notebook.cells:
            cell.source = ({"student": f"STUDENT = {student!r}"} | rewritten).get(
                cell.id, cell.source
            )
        if student in MOODLE | CANVAS:
            with zipfile.ZipFile(archive / f"{student} class.zip", "w") as lms:
                lms.writestr((MOODLE | CANVAS)[student][0], nbformat.writes(notebook))
        else:
            nbformat.write(notebook, archive / f"{student}_homework.ipynb")
    nbformat.write(nbformat.v4.new_notebook(), archive / "blank_homework (1).ipynb")
    (archive / "broken_homework.ipynb").write_text("")
    nbformat.write(release, archive / "=1+1_homework.ipynb")
    nbformat.write(release, archive / "homework.ipynb")
    names = ["zip_collect", "autograde", "export", "generate_feedback"]
    assert list(COMMANDS) == ["generate_assignment", *names]
    return {name: nbgrader(name, course) for name in names}


@pytest.fixture(scope="module")
def grades(course, steps):
    with (course / "grades.csv").open(encoding="utf-8-sig") as file:
        return {row["student_id"]: row for row in csv.DictReader(file)}


def feedback(course, student):
    page = (course / "feedback" / student / PART / "homework.html").read_text("utf-8")
    return squeezed(html.unescape(re.sub(r"<[^>]*>", "", page)))


def squeezed(text):
    return "".join(text.split())


def test_each_submission_gets_the_score_that_it_deserves(grades):
    filed = {student: name for student, (_, name) in (MOODLE | CANVAS).items()}
    deserved = {
        filed.get(student, student): sum(POINTS[name] for name in earned)
        for student, (_, earned) in submissions().items()
    }
    scores = {student: float(row["score"]) for student, row in grades.items()}
    assert scores == deserved | {"blank": 0, "broken": 0, "1_1": 0}
    assert {*FUNCTIONS} & {*NAMES} >= {*LIBRARY}


def test_an_id_that_is_used_twice_is_flagged(grades, steps):
    flagged = {name: row["same_id_as"] for name, row in grades.items() if row["same_id_as"]}
    assert flagged == {"twin": "lovelaceada_10231", "lovelaceada_10231": "twin"}
    assert grades["twin"]["typed_id"] == "typed" and "twin typed the" in steps["export"].stderr


def test_only_what_cannot_be_run_is_reported(steps):
    assert [name for name, done in steps.items() if done.returncode] == ["autograde"]
    failed = re.findall(r"for student '(\w+)'$", steps["autograde"].stderr, re.M)
    assert sorted(failed) == ["broken", "crash"] and "checksum" not in steps["autograde"].stderr


def test_feedback_names_the_mistake(course, steps):
    assert squeezed("The math is right, but it overflows") in feedback(course, "slips")


@pytest.mark.parametrize("student", ["1_1", "copied"])
def test_feedback_gives_nothing_away(student, course, steps):
    text = feedback(course, student)
    assert squeezed("has_shape(first_step, (2,))") in text and "AssertionError" in text
    assert [line for line in secrets() if squeezed(line) in text] == []
