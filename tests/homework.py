"""The homework's source notebook, as its tests need it."""

from pathlib import Path

import nbformat

from .lesson_runs import run

FOLDER = Path(__file__).parents[1] / "homework"
SOURCE = Path("source", "logistic", "homework.ipynb")
NOTEBOOK = nbformat.read(FOLDER / SOURCE, as_version=4)
CODE = {cell.id: cell.source for cell in NOTEBOOK.cells if cell.cell_type == "code"}
# The points that tests give, by the name of the answer
POINTS = {
    cell.id.removesuffix("-test"): cell.metadata.nbgrader.points
    for cell in NOTEBOOK.cells
    if cell.id.endswith("-test")
}
FUNCTIONS = [name for name in POINTS if CODE[name].startswith("def ")]
VALUES = [name for name in POINTS if name not in FUNCTIONS]


def solved(seed):
    """The notebook's variables once every solution and test has run with this seed."""
    return run(f"SEED = {seed}" if name == "seed" else code for name, code in CODE.items())
