"""Editing a formula in its explorer: what changes, what does not, and what a mistake does."""

import re

import matplotlib
import numpy as np
import pytest

from logreg_cli.lessons import lessons_in
from logreg_lib.live import making

from .lesson_runs import Lesson, cells_of, explorers_on, new_kernel, read, run, shared_lesson, tags
from .views import send

NUMBERS = [int(path.name[:2]) for path in lessons_in(None)]
OWN = """
import numpy as np
from logreg_lib import explore
weights, unread = np.array([1.0, 2.0]), [5]

def f(a):
    return a * weights[1]

def draw(ax, a, kind):
    ax.plot([0, f(a)])
    return f"{kind} {f(a):g}"

first = explore(draw, a=(0.0, 10.0), kind=["x", "y"], what_if={"twice": ("a * w", "2 * a * w")})
second = explore(draw, a=(0.0, 10.0), kind=["x", "y"], what_if={"gone": ("no such", "text")})
"""


@pytest.fixture
def own(host):
    return run([OWN])


def edit(explorer, old, new):
    assert old in explorer.formula
    return send(explorer, formula=explorer.formula.replace(old, new))


def test_an_edit_belongs_to_its_explorer_and_the_controls_stay(own):
    first, second = own["first"], own["second"]
    first.set(a=3, kind="y")
    before = first.png()
    reply = edit(first, "def f(a):", "weights[1] = unread.pop()\ndef f(a):")
    assert reply["readout"] == "y 15"
    assert own["unread"] == [5] and own["weights"].tolist() == [1, 2] and own["f"](1) == 2
    assert second.readout == "x 10"
    first.edit(first._editing.original)
    assert (first.values, first.png()) == ({"a": 3, "kind": "y"}, before)


def test_an_edit_sees_the_variables_as_they_were_and_may_use_others(own):
    own["weights"][1] = 100
    own["f"] = None
    assert edit(own["first"], "a * weights[1]", "a * weights[1] + unread[0]")["readout"] == "x 15"


def test_a_what_if_is_the_whole_text_and_one_that_no_longer_fits_is_left_out(own, host):
    first, second = (link.setup for link in host.links)
    assert send(own["first"], formula=first["whatIfs"]["twice"])["readout"] == "x 20"
    assert first["original"].startswith("def f(a):") and second["whatIfs"] == {}


def test_an_edit_keeps_the_style_that_the_explorer_was_made_in(own):
    before = own["first"].png()
    with matplotlib.rc_context({"lines.linewidth": 9, "axes.facecolor": "red"}):
        own["first"].edit(own["first"].formula + "\n")
        assert own["first"].png() == before


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("x1**2", "x1^2", r"^In z, line 2: In Python, \^ is not a power"),
        ("theta[4]", "theta[5]", r"^In z, line 2: There is no entry \[5\], since there are 5"),
        ("x2**2", "(x2", "^Line 2: Python cannot read this"),
        ("x2**2", "x3", "`x3` is an unknown name"),
        ("def z", "def score", "needs `z`"),
        ("return", "", "Line 2|returns nothing"),
        ("x2**2", "exit()", "SystemExit|`exit`"),
        ("    return", "    while True: pass\n    return", "line 2: .*loop that never ends"),
        ("x2**2", "sum(1 for _ in iter(int, 1))", "loop that never ends"),
        ("    return", "    z(theta, x1, x2)\n    return", "RecursionError"),
    ],
)
def test_a_mistake_gets_one_line_and_the_picture_stays(monkeypatch, old, new, advice):
    monkeypatch.setattr(making, "GRACE", 0.1)
    monkeypatch.setattr(making, "SLOWER", 0)
    conic = Lesson(4).explorer("conic")
    before = conic.formula, read(conic, theta0=-2), conic.png()
    reply = edit(conic, old, new)
    assert re.search(advice, reply["advice"]) and "\n" not in reply["advice"]
    assert (conic.formula, conic.readout, conic.png()) == before


def test_a_loop_at_one_value_ends_too(own):
    first = own["first"]
    first._editing = first._editing._replace(seconds=0.3)
    edit(first, "    return a *", "    while a == 10: pass\n    return a *")
    assert "never ends" in send(first, {"control": "a", "position": 100})["error"]
    assert send(first, {"control": "a", "position": 10})["readout"] == "x 2"


def test_labels_stop_claiming_the_old_formula():
    conic = shared_lesson(4).explorer("conic")
    controls = edit(conic, "x2**2", "x1 * x2")["setup"]["controls"]
    assert controls[-1]["label"] == "θ₄ · x₁·x₂"
    rivals = shared_lesson(5).explorer("far-out")
    edit(rivals, "-y * np.log(h) - (1 - y) * np.log(1 - h)", "abs(h - y)")
    titles = [ax.get_title() for ax in rivals.figure.axes]
    assert titles == ["share of errors", "squared error", "log loss (changed)"]
    chopped = shared_lesson(1).explorer("chopped")
    assert edit(chopped, "@ theta", "@ theta / 2")["readout"].startswith("chopped (changed):")


def test_a_slider_keeps_a_value_that_its_new_range_would_lack():
    conic = shared_lesson(4).explorer("conic")
    conic.set(theta4=2.5)
    edit(conic, "x2**2", "100 * x2**2")
    assert conic.values["theta4"] == 2.5


@pytest.mark.parametrize("number", NUMBERS)
def test_every_picture_is_as_if_made_anew_and_no_what_if_reaches_another(number):
    code = [c.source for c in cells_of(number) if c.cell_type == "code" and "aside" not in tags(c)]
    with new_kernel() as host:
        run(code)
    pictures = [each.png() for each in explorers_on(host)]

    with new_kernel() as host:
        variables = {"__name__": "__main__"}
        for source in code:  # Each what-if is still pressed when the later cells run.
            host.links.clear()
            run([source], variables)
            for explorer in explorers_on(host):
                assert explorer.png() == (picture := pictures.pop(0))
                if number == 10:
                    continue
                assert send(explorer, formula=explorer.formula + "\n")["advice"] == ""
                assert explorer.png() == picture
                assert bool(explorer._editing.what_ifs) == ("what_if" in source)
                for text in explorer._editing.what_ifs.values():
                    assert send(explorer, formula=text)["advice"] == ""


def test_an_edit_that_changes_the_scene_draws_it_anew():
    squashing = shared_lesson(2).explorer("g")
    edit(squashing, "np.exp(-z)", "np.exp(z)")
    assert squashing.png() == Lesson(2, "np.exp(-z)", "np.exp(z)").explorer("g").png()
    assert np.all(np.diff(squashing.figure.axes[0].lines[0].get_ydata()) < 0)


@pytest.mark.parametrize("number", NUMBERS)
def test_no_lesson_asks_to_run_a_cell_again_or_to_undo(number):
    prose = " ".join(cell.source for cell in cells_of(number) if cell.cell_type == "markdown")
    assert not re.findall(r"(?i)\bundo|\brun [^.]*(cell|both|them)[^.]*(again|once more)", prose)


def test_a_slip_in_a_cell_is_told_without_a_traceback():
    with pytest.raises(ValueError) as raised:
        Lesson(4, "theta[2] * x2", "theta[3] * x2").explorer("line")
    (line,) = raised.value._render_traceback_()
    assert line.startswith("In straight, line 2: There is no entry [3]")
