"""The homework's source notebooks, as their tests need them."""

import io
import re
from contextlib import redirect_stdout
from pathlib import Path

import nbformat

from .lesson_runs import run

FOLDER = Path(__file__).parents[1] / "homework"
NOTEBOOKS = {
    path.parent.name: nbformat.read(path, as_version=4)
    for path in sorted(FOLDER.glob("source/*/homework.ipynb"))
}
CELLS = [cell for notebook in NOTEBOOKS.values() for cell in notebook.cells]
CODE = {cell.id: cell.source for cell in CELLS if cell.cell_type == "code"}
# The points that tests give, by the name of the answer
POINTS = {
    cell.id.removesuffix("-test"): cell.metadata.nbgrader.points
    for cell in CELLS
    if cell.id.endswith("-test")
}
FUNCTIONS = [name for name in POINTS if CODE[name].startswith("def ")]
VALUES = [name for name in POINTS if name not in FUNCTIONS]


def solved(seed, student="ada"):
    """The variables once every solution and test has run, with this seed and for this student."""
    code = CODE | {"student": f"STUDENT = {student!r}"}
    code["seed"] = code["seed"].replace("SEED = 1", f"SEED = {seed}")
    with redirect_stdout(io.StringIO()):
        return run(code.values())


def secrets():
    """The lines of the solutions, hidden tests and rubrics that are nowhere else in the source."""
    source = "\n".join(cell.source for cell in CELLS)
    region = re.compile(r"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME).*?\n(.*?)\n[^\n]*END \1", re.S)
    hidden = {line.strip(" -") for _, body in region.findall(source) for line in body.splitlines()}
    hidden |= {cell.source for cell in CELLS if cell.id.endswith("-answer")}
    shown = region.sub("", "\n".join(c.source for c in CELLS if not c.id.endswith("-answer")))
    return {line for line in hidden if line not in shown and not line.endswith(("[", "{", "("))}
