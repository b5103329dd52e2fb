"""What nbval cannot see: the pictures, the far corners of the controls, and a lesson's shape."""

import re
import subprocess
import sys
from functools import cache
from itertools import product
from statistics import median

import nbformat
import numpy as np
import pytest

from logreg_cli.lessons import lessons_in
from logreg_lib import Choice, Slider, Toggle

from .lesson_runs import explorers_on, new_kernel, run, shared_lesson, tags

RELEASED = {"2ca914f": 11, "72f78c9": 14}  # how many lessons each had
LESSONS = sorted(lessons_in(None))


@pytest.fixture(params=LESSONS, ids=lambda path: path.name[:2])
def lesson(request):
    return nbformat.read(request.param, as_version=4)


def sources(lesson, kind):
    return [cell.source for cell in lesson.cells if cell.cell_type == kind]


def extremes(control):
    if isinstance(control, Slider):
        stops = control.state()["stops"]
        return {
            control.read({"position": 0}),
            control.read({"position": stops}),
            control.nearest(0),
        }
    if isinstance(control, Choice):
        return [control.read({"position": i}) for i in range(len(control.state()["options"]))]
    return [False, True] if isinstance(control, Toggle) else [control.start]


def ends(explorer):
    return {name: extremes(c) for name, c in explorer._drawing.board.controls.items()}


def spoil(variables):
    """What a careless learner might do to every name in the notebook."""
    for name, value in variables.items():
        if isinstance(value, np.ndarray) and value.flags.writeable:
            value[...] = 0
        elif isinstance(value, list | dict) and not name.startswith("__"):
            value.clear()
        variables[name] = None


@cache  # A released notebook often has the very code of today's. A failure is not cached.
def assert_unspoilable(*code):
    with new_kernel() as host:
        variables = run(code)
    explorers = explorers_on(host)
    assert explorers
    at_start = [(explorer.values, explorer.readout, explorer.png()) for explorer in explorers]
    spoil(variables)
    for explorer, (start, readout, png) in zip(explorers, at_start):
        figure = explorer.figure
        for name, values in ends(explorer).items():
            for value in values:
                explorer.set(**start | {name: value})
                assert not re.search(r"\b(nan|inf)\b", explorer.readout), (name, value)
        assert explorer.figure is figure, "draw forced a new figure, which is slow"
        explorer.set(**start)
        assert (explorer.readout, explorer.png()) == (readout, png)


def test_no_later_cell_changes_an_explorer(lesson):
    assert_unspoilable(*sources(lesson, "code"))


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("commit", "name"), [(commit, p.name) for commit, n in RELEASED.items() for p in LESSONS[:n]]
)
def test_released_notebooks_still_run_and_keep_their_explorers(commit, name):
    command = ["git", "-C", LESSONS[0].parent, "show", f"{commit}:notebooks/{name}"]
    released = subprocess.run(command, capture_output=True, encoding="utf-8")
    if released.returncode:
        pytest.skip(f"This needs a clone whose history has {commit}.")
    assert_unspoilable(*sources(nbformat.reads(released.stdout, as_version=4), "code"))


@pytest.mark.exhaustive
@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.name[:2])
def test_every_corner_has_a_sound_readout_and_still_axes(path):
    def places(explorer):
        explorer.png()
        return np.array([ax.bbox.extents for ax in explorer.figure.axes])

    for explorer in shared_lesson(int(path.name[:2])).explorers():
        controls, at_start = ends(explorer), places(explorer)
        corners = [dict(zip(controls, corner)) for corner in product(*controls.values())]
        for number, corner in enumerate(corners[:: len(corners) // 250 + 1]):
            explorer.set(**corner)
            assert not re.search(r"\b(nan|inf)\b|(?<![\w)])-\d|−0\.0+\b", explorer.readout), corner
            if number % (len(corners) // 6 + 1) == 0:
                assert np.abs(places(explorer) - at_start).max() < 1, corner


def test_saved_executed_with_described_pictures_and_without_widget_state(lesson):
    assert "widgets" not in lesson.metadata
    code = [cell for cell in lesson.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert not [
            o for o in cell.outputs if o.output_type == "error" or o.get("name") == "stderr"
        ]
        pictures = [output for output in cell.outputs if "image/png" in output.get("data", {})]
        assert bool(pictures) == ("explorer" in tags(cell)), cell.id
        for picture in pictures:
            assert not picture.metadata["image/png"]["alt"].startswith("A plot:"), cell.id


def test_the_visible_code_is_short_and_does_not_draw(lesson):
    code = sources(lesson, "code")
    assert all(re.match(r"import |from |#|$|\s|\)", line) for line in code[0].splitlines())
    lengths = [len([line for line in source.splitlines() if line]) for source in code]
    assert median(lengths) <= 4 and max(lengths) < 15
    assert not re.search(r"\b(ax|plt|plots)\.", "\n".join(code))


def test_a_prediction_is_picked_before_its_answer(lesson):
    cells = lesson.cells
    questions = [place for place, cell in enumerate(cells) if "question" in tags(cell)]
    assert questions
    for place, end in zip(questions, [*questions[1:], len(cells)]):
        letters = "".join(re.findall(r"^- \*\*([A-D])\.\*\*", cells[place].source, re.M))
        assert letters in ("AB", "ABC", "ABCD") and f'"{letters}")' in cells[place + 1].source
        why = rf"<summary>Why</summary>\s+\*\*[{letters}]\b"
        answers = [n for n in range(place, end) if re.search(why, cells[n].source)]
        assert len(answers) == 1, cells[place].id
        assert any(cell.cell_type == "code" for cell in cells[place + 2 : answers[0]])


def test_precise_numbers_in_the_prose_are_ones_that_the_notebook_has(lesson):
    outputs = [output for cell in lesson.cells for output in cell.get("outputs", [])]
    texts = [output.get("text") or output.data["text/plain"] for output in outputs]
    computed = "\n".join(texts + sources(lesson, "code"))
    # What shows only after a move is checked by making that move, in test_figures_*.py.
    elsewhere = {"question", "try", "answer", "exercise"}
    prose = [
        c.source for c in lesson.cells if c.cell_type == "markdown" and not elsewhere & {*tags(c)}
    ]
    assert [
        n for n in re.findall(r"\d+\.\d\d+|\d+\.\d%", "\n".join(prose)) if n not in computed
    ] == []


@pytest.mark.parametrize(
    "number, cell, phrase, counts",
    [
        (1, "real", "are {} real breast biopsies", "[len(cancer)]"),
        (2, "real", "the {} clearest cancers", "[sum(area > 1000)]"),
        (4, "ring", "The {} in the middle have y = 0, and the {} all", "np.bincount(outside)"),
        (6, "biopsies", "the {} real biopsies", "[len(cancer)]"),
        (8, "emails", "are {} emails, of which {} are spam", "len(spam), spam.sum()"),
        (8, "fraud", "These {} card payments", "[len(fraud)]"),
        (9, "penguins", "These {} penguins", "[len(species)]"),
        (11, "challenger", "are {} earlier launches", "[len(damaged)]"),
        (12, "titanic", "the {} passengers", "[len(survived)]"),
        (12, "berkeley", "had {} applicants", "[counts.sum()]"),
        (12, "wells", "{} households", "[len(switched)]"),
        (14, "balance", "Only {} of lesson 8's {} payments", "fraud.sum(), len(fraud)"),
        (15, "match", "the {} biopsies", "[len(cancer)]"),
    ],
)
def test_the_prose_counts_the_data_right(number, cell, phrase, counts):
    shared_lesson(number).states(cell, phrase, *shared_lesson(number)[counts])


def test_links_between_lessons_lead_somewhere(lesson):
    linked = re.findall(r"\]\((\S+\.ipynb)\)", "\n".join(sources(lesson, "markdown")))
    assert set(linked) <= {path.name for path in LESSONS}


def test_without_the_library_the_first_cell_says_what_to_do(lesson, tmp_path):
    lines = [line for line in sources(lesson, "code")[0].splitlines() if "numpy" not in line]
    (cell := tmp_path / "cell.py").write_text("\n".join(lines), encoding="utf-8")
    result = subprocess.run([sys.executable, "-I", "-S", cell], capture_output=True, text=True)
    assert "logreg_lib" in result.stderr and "start.py" in result.stderr
