"""Predictions, their marking, and the record of work, as a kernel has them."""

import json
import re
import shutil

import nbformat
import pytest

from logreg_cli.lessons import find_lesson, lessons_in
from logreg_cli.page.lesson import read_lesson
from logreg_lib import check, pick, progress, reveal, sigmoid
from logreg_lib.exercises import Exercise, titles
from logreg_lib.exercises.record import FILE, read_record
from logreg_lib.exercises.work import this_kernel

pytestmark = pytest.mark.usefixtures("host")

ODDS = "the odds, far out"


@pytest.fixture
def lesson(host, tmp_path):
    """The host runs a copy of lesson 2."""
    host.path = tmp_path / "02_the_sigmoid.ipynb"
    shutil.copy(find_lesson("2", None), host.path)
    return host.path


def restart(host):
    this_kernel.cache_clear()
    host.links.clear()
    host.texts.clear()


def press(link, text):
    link.receive({"pressed": text}, [])


def pressed(message):
    return re.findall(r'aria-pressed="true">(\w)', message["html"])


def entries(folder):
    with (folder / FILE).open("rb") as file:
        return read_record(file)


def test_a_pick_outlasts_a_rerun_of_its_cell(host):
    pick("far point", "ABC")
    first = host.links[0]
    assert host.texts == ["Pick A, B or C before you go on."]
    press(first, "B")
    assert pressed(first.sent[-1]) == ["B"] and host.texts[0].startswith("You picked B.")

    host.runs += 1
    pick("far point", "ABC")
    pick("another", "AB")
    assert first.receive is None  # It is closed.
    assert [pressed(view.setup) for view in host.links[1:]] == [["B"], []]


def test_a_pick_can_be_made_in_code_and_does_not_overrule_a_later_one(host):
    pick("far point", "ABC", picked="c")
    assert host.texts[0].startswith("You picked C.")
    press(host.links[0], "A")
    pick("far point", "ABC", picked="c")
    assert host.texts[1].startswith("You picked A.")


@pytest.mark.parametrize(
    ("letters", "picked"), [("A", None), ("AA", None), ("A,B", None), (3, None), ("AB", "C")]
)
def test_bad_letters_are_refused(letters, picked):
    with pytest.raises(ValueError, match="must be"):
        pick("far point", letters, picked)


def test_a_pick_is_marked_when_asked_with_words_for_it(host, lesson):
    pick(ODDS, "ABC")
    reveal(ODDS)
    progress()
    buttons, asking = host.links
    press(buttons, "A")
    assert host.texts[1] == "The answer is under **Why**, below."
    press(asking, "Was I right?")
    assert "You picked A, but the answer is C.** That describes $h$" in host.texts[1]
    press(buttons, "C")
    assert host.texts[1].endswith("which is right.** Your first pick was A.")
    assert f"again**\n\n- [{ODDS}]({lesson.name}#cell-id=odds-question)" in host.texts[2]


@pytest.mark.parametrize("path", lessons_in(None), ids=lambda path: path.stem)
def test_every_prediction_has_its_answer_and_words_for_each_wrong_option(path):
    lesson = read_lesson(path)
    assert lesson.questions and lesson.notebook.metadata.logreg.id == path.stem
    code = [cell.source for cell in lesson.notebook.cells]
    for question in lesson.questions:
        assert sorted([question.right, *question.words]) == sorted(question.options)
        assert f'reveal("{question.title}")' in code
    assert list(lesson.exercises.values()) == list(titles(lesson.number).values())


def test_work_survives_a_restart_and_a_rename(host, lesson):
    pick(ODDS, "ABC")
    press(host.links[0], "B")
    host.code = "my answer"
    check(lambda z: 1 / (1 + 2.718281828459045**z), "my_sigmoid")
    check(sigmoid, "my_sigmoid")
    restart(host)
    host.path = lesson.rename(lesson.with_name("week 1.ipynb"))
    pick(ODDS, "ABC")
    progress(2)
    assert pressed(host.links[0].setup) == ["B"] and "done: 1 of 4" in host.texts[1]
    kept = entries(lesson.parent)
    assert [each["kind"] for each in kept] == ["pick", "code", "verdict", "verdict"]
    assert {each["lesson"] for each in kept} == {"02_the_sigmoid"}
    assert "sign" in kept[2]["mistake"].lower() and kept[2]["source"] == "my answer"


def test_a_new_edition_never_shows_a_pick_that_was_not_made(host, lesson):
    pick(ODDS, "ABC")
    press(host.links[0], "A")
    text = lesson.read_text(encoding="utf-8")
    swapped = text.replace("**A.** Hardly", "**B.** Hardly").replace("**B.** Larg", "**A.** Larg")
    for edition, shown in [(swapped, ["B"]), (text.replace("Hardly larger", "No larger"), [])]:
        restart(host)
        lesson.write_text(edition, encoding="utf-8")
        pick(ODDS, "ABC")
        assert pressed(host.links[0].setup) == shown


def test_two_kernels_add_to_one_file(host, lesson):
    first = this_kernel().read_notebook()
    restart(host)
    check(sigmoid, "my_sigmoid")
    first.add("pick", "odds-question", letter="A", text="Some words")
    assert len(entries(lesson.parent)) == 3


def test_a_run_with_no_attempt_leaves_no_file(host, lesson):
    pick(ODDS, "ABC")
    check(lambda z: ..., "my_sigmoid")
    progress(2)
    assert [file.name for file in lesson.parent.iterdir()] == [lesson.name]


@pytest.mark.parametrize("content", ["{", "[]", '{"format": "logreg-work", "version": 3}'])
def test_a_file_that_is_not_ours_is_left_alone_and_the_learner_is_told(host, lesson, content):
    lesson.with_name(FILE).write_text(content)
    pick(ODDS, "ABC", picked="A")
    assert "You picked A" in host.texts[0] and "not being saved" in host.texts[0]
    assert lesson.with_name(FILE).read_text() == content


def test_an_exercise_written_in_the_notebook_counts(host, lesson):
    notebook = nbformat.read(lesson, as_version=4)
    source = 'mine = Exercise(3, title="Three")\ncheck(3, mine)'
    notebook.cells.append(nbformat.v4.new_code_cell(source, id="mine"))
    lesson.write_text(json.dumps(notebook))
    host.running_cell = lambda: ("mine", "1")
    progress(2)
    check(3, Exercise(3))
    assert "done: 1 of 5" in host.texts[0] and "✓ Done: [Three]" in host.texts[0]


def test_with_no_notebook_to_read_progress_lists_the_courses_exercises(host):
    count, title = len(titles(2)), titles(2)["my_sigmoid"]
    progress(2)
    assert f"done: 0 of {count}*" in host.texts[0] and f"Left: {title}" in host.texts[0]
    check(sigmoid, "my_sigmoid")
    assert f"done: 1 of {count}*" in host.texts[0] and f"Done: {title}" in host.texts[0]
    check(lambda z: None, "my_sigmoid")
    assert f"done: 0 of {count}*" in host.texts[0]
    assert host.verdicts == ["Correct", "Not yet"]


def test_a_replaced_list_is_let_go(host):
    progress(2)
    progress(2)
    check(sigmoid, "my_sigmoid")
    assert ["done: 1" in text for text in host.texts] == [False, True]


def test_an_unknown_lesson_is_refused():
    with pytest.raises(ValueError, match="no lesson 44"):
        progress(44)
