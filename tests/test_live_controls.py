from ast import literal_eval

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
import pytest

from logreg_lib import Choice, Drag, Points, Slider, explore, plots
from logreg_lib.live import make_explorer
from tests.views import send

pytestmark = pytest.mark.usefixtures("host")


def echo(ax, **values):
    return repr(values)


def square(ax):
    ax.set(xlim=(0, 10), ylim=(0, 10))


def mouse(explorer, phase, x, y):
    ax = explorer.figure.axes[0]
    right, up = ax.transData.transform((x, y)) / ax.figure.bbox.size
    return {"pointer": phase, "x": right, "y": 1 - up, "reach": 14}


def test_controls_start_where_interact_starts_them():
    def draw(ax, a, b, c, d, e, f, g, h, given=0.3):
        pass

    controls = {"a": (-10.0, 10.0), "b": (1, 9, 2), "c": ["x", "y"], "d": True, "e": 5}
    controls |= {"f": [("one", 1), ("two", 2)], "g": "text", "h": ipywidgets.fixed(7)}
    controls["given"] = (0.0, 1.0)
    theirs = ipywidgets.interactive(draw, ax=ipywidgets.fixed(None), **controls)
    expected = {widget._kwarg: widget.value for widget in theirs.kwargs_widgets[1:]}
    assert explore(draw, **controls).values == expected


def test_widgets_and_explorer_follow_each_other():
    slider, color = ipywidgets.FloatSlider(1, max=5), ipywidgets.ColorPicker(value="red")
    explorer = explore(echo, a=slider, c=color)
    slider.value, color.value = 2, "blue"
    assert explorer.readout == "{'a': 2.0, 'c': 'blue'}"
    send(explorer, {"control": "a", "position": 30})
    assert slider.value == 3
    send(explorer, {"reset": None})
    assert (slider.value, color.value) == (1, "red")


def test_a_widget_whose_range_or_options_change_is_followed():
    slider, menu = ipywidgets.IntSlider(1, max=5), ipywidgets.Dropdown(options=["a", "b"])
    explorer = explore(echo, n=slider, letter=menu)
    slider.max, slider.value, menu.options = 50, 40, ["c", "d", "e"]
    reply = send(explorer, {"control": "letter", "position": 2})
    assert reply["readout"] == "{'n': 40, 'letter': 'e'}"
    assert reply["controls"]["n"]["stops"] == 50


@pytest.mark.parametrize(
    ("typed", "value"), [("0.123", 0.123), ("−0,5", -0.5), ("99", 0), ("abc", 0), ("nan", 0)]
)
def test_typed_values(typed, value):
    explorer = explore(echo, a=(-1.0, 1.0))
    hint = send(explorer, {"control": "a", "text": typed})["hint"]
    assert ("from -1 to 1" in hint) == (value == 0)
    assert explorer.values == {"a": value}


@pytest.mark.parametrize(
    ("slider", "typed", "value"),
    [
        (Slider(0, 5000), "1,500", 1500),
        (Slider(0.0, 5000.0), "1,500", 1500),
        (Slider(0, 5000), "1.500", 1500),
        (Slider(0.0, 3.0), "1,500", 1.5),
        (Slider(100, 1600, log=True), "1,600", 1600),
        (Slider(0.5, 99, label="baseline (%)"), "20.5%", 20.5),
        (Slider(0.01, 0.99), "20 %", 0.2),
        (Slider(0, 360), "120°", 120),
        (Slider(30, 81), "31 °F", 31),
        (Slider(1e-5, 100, log=True, zero=True), "0", 0),
        (Slider(-20.0, 20.0), "−10.9", -10.9),
        (Slider(0.0, 5000.0), "1234.5678", 1234.5678),
    ],
)
def test_a_box_reads_numbers_as_the_lessons_print_them_and_shows_valid_python(slider, typed, value):
    reply = send(explorer := explore(echo, a=slider), {"control": "a", "text": typed})
    assert explorer.values["a"] == value == literal_eval(reply["controls"]["a"]["text"])


def test_a_whole_slider_does_not_round_what_is_typed():
    assert "whole number" in send(explore(echo, a=(0, 9)), {"control": "a", "text": "2.5"})["hint"]


def test_a_menu_with_nothing_chosen():
    menu = ipywidgets.Dropdown(options=["a", "b"], value=None)
    explorer = explore(echo, letter=menu)
    assert (explorer.readout, menu.value) == ("{'letter': None}", None)
    assert send(explorer, {"control": "letter", "position": 0})["readout"] == "{'letter': 'a'}"
    assert send(explorer, {"reset": None})["controls"]["letter"]["position"] == -1
    assert menu.value is None


@pytest.mark.parametrize("menu", [list, lambda pairs: ipywidgets.Dropdown(options=pairs)])
def test_a_menu_with_a_repeated_label_or_value_keeps_the_option_chosen(menu):
    pairs = [("same", 1), ("same", 2), ("other", 1), ("true", True)]
    explorer = explore(echo, n=(given := menu(pairs)))
    for position in (1, 2, 3, 0):
        reply = send(explorer, {"control": "n", "position": position})
        assert reply["controls"]["n"]["position"] == position
        assert reply["readout"] == repr({"n": pairs[position][1]})
        assert menu is list or given.index == position


def test_stops_are_round_numbers_and_reach_both_ends():
    assert Slider(-3, 3, step=0.1).read({"position": 33}) == 0.3
    assert Slider(0, 1, step=0.3).read({"position": 4}) == 1
    assert Slider(0.01, 100, step=0.5, log=True).read({"position": 4}) == 1


def test_a_preset_redraws_once(capsys):
    presets = {"ones": {"a": 1, "b": 1}, "double": lambda a, b: {"a": 2 * a}}
    explorer = explore(lambda ax, a, b: print(a, b), a=(0, 9), b=(0, 9), presets=presets)
    for event in [{"preset": "ones"}, {"preset": "double"}, {"reset": "b"}]:
        send(explorer, event)
    assert capsys.readouterr().out.splitlines() == ["4 4", "1 1", "2 1", "2 4"]


def test_an_error_is_sent_to_the_view_with_its_line():
    explorer = explore(lambda ax, a: str(1 / a), a=(0, 2))
    error = send(explorer, {"control": "a", "position": 0})["error"]
    assert "ZeroDivisionError" in error and "1 / a" in error
    assert send(explorer, {"control": "a", "position": 2})["readout"] == "0.5"


def test_drag_sets_sliders_and_stops_at_their_ends():
    explorer = explore(echo, square, a=(0.0, 8.0), b=(0, 10), drag=Drag("a", "b"))
    send(explorer, mouse(explorer, "down", 2.5, 7.2))
    assert explorer.values == {"a": 2.5, "b": 7}
    send(explorer, mouse(explorer, "move", 30, -5))
    assert explorer.values == {"a": 8, "b": 0}


@pytest.mark.parametrize(
    ("actions", "x", "y"),
    [
        ([("down", 5, 5), ("up", 5, 5)], [[1, 1], [8, 8], [5, 5]], [0, 0, 1]),
        ([("down", 1, 1), ("up", 1.02, 1)], [[1, 1], [8, 8]], [1, 0]),
        ([("down", 8, 8), ("move", 3, 3), ("up", 3, 40)], [[1, 1], [3, 10]], [0, 0]),
        ([("down", -0.6, 5), ("up", 5, 5)], [[1, 1], [8, 8]], [0, 0]),
        (["n", "n", "l"], [[1, 1], [8, 8]], [0, 1]),
        (["a", "n", "Delete"], [[8, 8], [5, 5]], [0, 1]),
        (["n", "Delete", "n", "Delete"], [[8, 8]], [0]),
    ],
)
def test_editing_points(actions, x, y):
    explorer = explore(echo, square, points=Points([[1, 1], [8, 8]], [0, 0]))
    send(explorer, *({"key": a} if isinstance(a, str) else mouse(explorer, *a) for a in actions))
    assert np.allclose(explorer.values["points"][0], x)
    assert explorer.values["points"][1].tolist() == y
    send(explorer, {"reset": None})
    assert explorer.values["points"][0].tolist() == [[1, 1], [8, 8]]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: explore(echo, a=(0, 1), presets={"p": {"b": 1}}), "No control is named 'b'"),
        (lambda: explore(echo, a=(0, 1), presets={"p": {"a": 7}}), "a: 7 is not a number from"),
        (lambda: explore(echo, a=True, drag=Drag("a")), "no slider named 'a'"),
        (lambda: explore(echo, a=(0, 1), drag=Drag("a", panel=1)), "no panel 1"),
        (lambda: explore(echo, a=None), "is no control"),
        (lambda: explore(echo, figsize=(700, 500)), "in inches"),
        (lambda: explore(lambda b: b, b=(0, 1)), r"draw\(ax, b\)"),
        (lambda: explore(echo, panels=(2, 0)), "rows, columns"),
        (lambda: explore(lambda ax: plt.plot([1, 2])), "not plt.plot"),
        (lambda: explore(lambda ax: plots.points(ax, [1], [1], ["yes"])), "not 'yes'"),
        (lambda: Slider(0, 1, log=True), "low > 0"),
        (lambda: Choice(["a"], start="b"), "not one of"),
    ],
)
def test_mistakes_show_at_once(make, message):
    with pytest.raises(ValueError, match=message):
        make()
    assert not plt.get_fignums()


def test_a_short_range_has_many_stops():
    explorer = explore(echo, b=(-0.02, 0.0))
    assert send(explorer, {"control": "b", "position": 3})["readout"] == "{'b': -0.0197}"


def test_a_log_slider_can_reach_zero():
    explorer = explore(echo, l2=Slider(0.01, 1, 0, 1, log=True, zero=True))
    assert send(explorer)["controls"]["l2"] == {"position": 0, "stops": 3, "text": "0"}
    moves = [send(explorer, {"control": "l2", "position": stop}) for stop in (3, 1, 0)]
    assert [reply["controls"]["l2"]["text"] for reply in moves] == ["1", "0.01", "0"]


def test_panels_in_rows_and_columns():
    explorer = explore(lambda axes: str([ax.get_subplotspec() for ax in axes][2]), panels=(2, 2))
    assert explorer.readout == "GridSpec(2, 2)[1:2, 0:1]"


def test_a_preset_that_refuses_gives_a_hint_and_changes_nothing():
    def refuse(a):
        raise ValueError("Add a point first.")

    reply = send(explore(echo, a=(0, 2), presets={"fit": refuse}), {"preset": "fit"})
    assert (reply["hint"], reply["readout"]) == ("Add a point first.", "{'a': 1}")
    assert "error" not in reply


def test_reset_also_resets_the_label_of_new_points():
    explorer = explore(echo, square, p=Points([[1, 1]], [0]))
    assert send(explorer, {"control": "p", "position": 0})["controls"]["p"]["position"] == 0
    assert send(explorer, {"reset": None})["controls"]["p"]["position"] == 1


def test_a_closed_explorer_says_so():
    explorer = explore(echo, a=(0, 2))
    explorer.close()
    with pytest.raises(ValueError, match="closed"):
        explorer.set(a=1)


def test_a_replaced_explorer_sends_its_new_controls():
    explorer = explore(echo, a=(0, 2))
    explorer.replace(make_explorer(echo, b=True, description="Another"))
    setup = send(explorer, {"control": "a", "position": 0}, edition=0)["setup"]
    assert (setup["controls"][0]["name"], setup["description"]) == ("b", "Another")
    assert send(explorer, {"control": "b", "position": 0}, edition=1)["readout"] == "{'b': False}"


def test_a_picture_with_no_description_is_described_by_its_labels(host):
    explore(echo, lambda ax: ax.set(xlabel="size", ylabel="h"))
    assert host.links[-1].setup["description"] == "A plot: h against size."
