import re

import pytest

from logreg_lib import check, pick, progress, sigmoid
from logreg_lib.exercises import picks, tally, titles


@pytest.fixture(autouse=True)
def fresh_kernel(monkeypatch, host):
    monkeypatch.setattr(picks, "_picks", {})
    monkeypatch.setattr(tally, "_statuses", {})
    monkeypatch.setattr(tally, "_followers", [])


def pressed(message):
    return re.findall(r'aria-pressed="true">(\w)', message["html"])


def test_a_pick_outlasts_a_rerun_of_its_cell(host):
    pick("far point", "ABC")
    first = host.links[0]
    assert first.still.text == "Pick A, B or C before you go on to the picture."
    first.receive({"pressed": "B"}, [])
    assert pressed(first.sent[-1]) == ["B"]

    host.runs += 1
    pick("far point", "ABC")
    pick("another", "AB")
    assert first.receive is None  # It is closed.
    assert [pressed(view.setup) for view in host.links[1:]] == [["B"], []]


def test_a_pick_can_be_made_in_code(host):
    pick("far point", "ABC", picked="c")
    assert host.links[0].still.text.startswith("You picked C.")


@pytest.mark.parametrize(
    ("letters", "picked"), [("A", None), ("AA", None), ("A,B", None), (3, None), ("AB", "C")]
)
def test_bad_letters_are_refused(letters, picked):
    with pytest.raises(ValueError, match="must be"):
        pick("far point", letters, picked)


def test_progress_follows_later_checks(host):
    count, title = len(titles(2)), titles(2)["my_sigmoid"]
    progress(2)
    view = host.links[0]
    assert view.still.text.startswith(f"Exercises done: 0 of {count}\n")
    assert f"Left: {title}" in view.still.text

    check(sigmoid, "my_sigmoid")
    assert f"Exercises done: 1 of {count}<" in view.sent[-1]["html"]
    assert f'"logreg-done">Done: {title}<' in view.sent[-1]["html"]

    check(lambda z: None, "my_sigmoid")
    assert f"Exercises done: 0 of {count}<" in view.sent[-1]["html"]
    assert [status for *_, status in host.verdicts] == ["Correct", "Not yet"]


def test_a_replaced_list_is_let_go(host):
    progress(2)
    host.runs += 1
    progress(2)
    check(sigmoid, "my_sigmoid")
    assert [len(view.sent) for view in host.links] == [0, 1]
    assert len(tally._followers) == 1


def test_an_unknown_lesson_is_refused():
    with pytest.raises(ValueError, match="no lesson 14"):
        progress(14)
