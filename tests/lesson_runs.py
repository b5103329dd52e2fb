"""Run a lesson's cells with no kernel, and hold its prose to what they give."""

import ast
import linecache
import re
import warnings
from contextlib import chdir, contextmanager
from functools import cache, cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import nbformat

from logreg_cli.lessons import find_lesson
from logreg_lib.exercises import work
from logreg_lib.live import Explorer
from logreg_lib.workbench import chooser

from .views import NotingHost, send

NUMBER = r"-?\d+(?:,\d{3})*(?:\.\d+)?"
IMPORTS_A_PEER = re.compile(r"^(from|import) (sklearn|statsmodels)", re.M)


@cache
def cells_of(number):
    return nbformat.read(find_lesson(str(number), None), as_version=4).cells


def tags(cell):
    return cell.metadata.get("tags", [])


def as_cell(source, tree=None):
    """Compiled as a kernel does it, so that the source of its functions can be looked up."""
    name = f"<cell {hash(source)}>"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    return compile(tree or source, name, "exec")


def run(sources, variables=None):
    """Run code as a notebook does, and return its variables."""
    variables = {"__name__": "__main__"} if variables is None else variables
    for source in sources:
        exec(as_cell(source) if isinstance(source, str) else source, variables)
    return variables


@contextmanager
def new_kernel():
    """Yield a host with no views yet, in an empty folder that must stay empty."""
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        patch("logreg_lib.live.host._host", NotingHost()) as host,
        patch("logreg_lib.live.host._made_in_cell", {}),
        patch.object(chooser, "_one_per_kernel", cache(chooser.Chooser)),
    ):
        work.this_kernel.cache_clear()
        yield host
        assert not list(Path(folder).iterdir())


def explorers_on(host):
    owners = [getattr(link.receive, "__self__", None) for link in host.links]
    return [owner for owner in owners if isinstance(owner, Explorer)]


@contextmanager
def _strict_kernel():
    """What is shared is made only once, so no test's own warning filter can vouch for it."""
    with new_kernel() as host, warnings.catch_warnings(action="error"):
        warnings.filterwarnings("ignore", "", DeprecationWarning, "matplotlib|pyparsing")
        yield host


def _without_display(source):
    """A cell's code, less the expressions at its end, which only show something."""
    statements = ast.parse(source).body
    while statements and isinstance(statements[-1], ast.Expr):
        statements.pop()
    return as_cell(source, ast.Module(statements, []))


class Lesson:
    """A lesson in which a learner has replaced `old` by `new`. Cells run only when needed."""

    def __init__(self, number, old="", new=""):
        self._cells = {cell.id: cell for cell in cells_of(number)}
        self._old, self._new = old, new
        self._made = {}

    def text(self, cell):
        return self._cells[cell].source

    def _code_through(self, last=None):
        """The code of each cell that later ones may need. Exercises and peers stand alone."""
        code = []
        for cell in self._cells.values():
            stands_alone = "exercise" in tags(cell) or IMPORTS_A_PEER.search(cell.source)
            if cell.cell_type == "code" and not stands_alone:
                code.append(cell.source)
            if cell.id == last:
                break
        assert any(self._old in source for source in code), f"No cell has {self._old!r}."
        return [source.replace(self._old, self._new) for source in code]

    @cached_property
    def variables(self):
        with _strict_kernel():
            return run(map(_without_display, self._code_through()))

    def __getitem__(self, expression):
        with _strict_kernel():
            return eval(expression, self.variables)

    def make_explorers(self, cell, after_running=""):
        """New explorers from this cell, with the variables as they are at its place."""
        *earlier, own = self._code_through(self._cells[cell].id)
        with _strict_kernel() as host:
            run([*map(_without_display, earlier), after_running, own])
        return explorers_on(host)

    def _explorers_of(self, cell):
        if cell not in self._made:
            self._made[cell] = [(made, made.values) for made in self.make_explorers(cell)]
        for explorer, start in self._made[cell]:
            if explorer.formula and explorer.formula != explorer._editing.original:
                explorer.edit(explorer._editing.original)
            explorer.set(**start)
        return [explorer for explorer, _ in self._made[cell]]

    def explorer(self, name):
        """The explorer of the cell `name-explorer` or `name`: always the same one, reset."""
        cell = f"{name}-explorer"
        (explorer,) = self._explorers_of(cell if cell in self._cells else name)
        return explorer

    def what_if(self, name, button):
        """The explorer `name` after a press on one of its what-ifs, which its text must name."""
        explorer = self.explorer(name)
        assert any(f"**{button}**" in cell.source for cell in self._cells.values())
        explorer.edit(explorer._editing.what_ifs[button])
        return explorer

    def explorers(self):
        cells = [cell.id for cell in self._cells.values() if "explorer" in tags(cell)]
        return [explorer for cell in cells for explorer in self._explorers_of(cell)]

    def states(self, cell, phrase, *measured):
        """The cell has this phrase, and at each {} a measured number, to the digits it shows."""
        stated = _blanks(phrase, self.text(cell))
        for digits, value in zip(stated, measured, strict=True):
            half_a_digit = 0.5 * 10 ** -len(digits.partition(".")[2])
            assert abs(float(digits) - value) <= half_a_digit + 1e-12, (cell, phrase, value)


@cache
def shared_lesson(number):
    """For tests that only move controls. One that changes a variable needs its own Lesson."""
    return Lesson(number)


def _plain(text):
    return text.replace("$", "").replace("−", "-").replace("\\theta_", "θ").replace("\\theta", "θ")


def _blanks(phrase, text):
    """The digits at each {} of a phrase that the text has just once."""
    pattern = f"({NUMBER})".join(map(re.escape, _plain(phrase).split("{}")))
    found = list(re.finditer(rf"(?<![-\d.]){pattern}(?!\.?\d)", _plain(text)))
    assert len(found) == 1, f"{phrase!r} is {len(found)} times in:\n{text}"
    return [digits.replace(",", "") for digits in found[0].groups()]


def read(explorer, theta=(), **values):
    explorer.set(**{f"theta{j}": value for j, value in enumerate(theta)}, **values)
    return explorer.readout


def shows(explorer, phrase, theta=(), **values):
    """The numbers at each {} of a phrase in the readout."""
    return [float(digits) for digits in _blanks(phrase, read(explorer, theta, **values))]


def after(label, explorer, theta=(), **values):
    """The number that first follows `label` in the readout."""
    readout = _plain(read(explorer, theta, **values))
    return float(re.search(rf"{re.escape(label)}:? ?({NUMBER})", readout)[1].replace(",", ""))


def press(explorer, button):
    assert "error" not in send(explorer, {"preset": button})
    return explorer.readout
