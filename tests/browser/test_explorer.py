"""How an explorer behaves in a running notebook."""

import re
import time

import pytest
from playwright.sync_api import expect

from tools.browser import Notebook

SETUP = """
import gc, sys, time
import ipywidgets
from logreg_lib import Drag, Points, Slider, explore
sys.drawn, sys.delay = [], 0  # A module is one of the few things that an explorer does not copy.

def scene(ax):
    ax.set(xlim=(0, 10), ylim=(0, 10), facecolor="gold")

def draw(ax, theta):
    sys.drawn.append(theta)
    time.sleep(sys.delay)
    if theta == 2:
        raise RuntimeError("not at 2")
    ax.plot([0, 10], [5, theta / 10])
    return f"<b>{theta}</b>"
"""
EXPLORE = "explore(draw, scene, theta=(0, 100))"


def test_a_drag_shows_no_blank_frame_and_moves_nothing(run):
    notebook = run(SETUP, EXPLORE, "'below'")
    explorer, page = notebook.explorer(1), notebook.page
    explorer.canvas.evaluate("""canvas => {
        const below = document.querySelector(".jp-Cell[data-windowed-list-index='2']");
        window.seen = {colors: new Set(), tops: new Set(), looks: 0};
        (function look() {
            const [red, , blue] = canvas.getContext("2d").getImageData(100, 30, 1, 1).data;
            seen.colors.add(red > 240 && blue < 20 ? "gold" : "blank");
            seen.tops.add(below.getBoundingClientRect().top);
            seen.looks++;
            requestAnimationFrame(look);
        })();
    }""")
    notebook.page.evaluate(f"""() => {{
        window.statuses = [];
        {Notebook.PANEL}.sessionContext.statusChanged.connect((_, now) => statuses.push(now));
    }}""")
    box = explorer.sliders.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 10)
    page.mouse.down()
    began = time.monotonic()
    while (elapsed := time.monotonic() - began) < 3:
        page.mouse.move(box["x"] + box["width"] * (0.2 + 0.7 * (elapsed % 1)), box["y"] + 10)
    page.mouse.up()
    explorer.settle()
    colors, tops, looks = page.evaluate("[[...seen.colors], seen.tops.size, seen.looks]")
    assert (colors, tops) == (["gold"], 1) and looks > 10
    assert "busy" not in page.evaluate("statuses")
    assert int(notebook.python("len(sys.drawn)")) > 5


@pytest.mark.exhaustive
def test_quick_moves_during_a_slow_redraw_are_merged(run):
    notebook = run(SETUP, EXPLORE, "sys.delay = 0.3")
    explorer = notebook.explorer(1)
    notebook.python("sys.drawn.clear()")
    explorer.sliders.evaluate("""slider => {
        for (let move = 0; move < 40; move++) {
            slider.stepUp();
            slider.dispatchEvent(new Event("input"));
        }
    }""")
    explorer.settle()
    assert notebook.python("sys.drawn") == "[51, 90, 90]"  # The last is the picture at rest.
    assert explorer.readout.text_content() == "<b>90</b>"


@pytest.mark.exhaustive
def test_a_very_slow_draw_builds_no_backlog(run):
    notebook = run(SETUP, EXPLORE)
    explorer = notebook.explorer(1)
    notebook.python("sys.drawn.clear(), setattr(sys, 'delay', 5)")
    for _ in range(18):
        explorer.sliders.press("ArrowRight")
        time.sleep(0.5)
    explorer.settle()
    assert explorer.sliders.input_value() == "68"
    assert notebook.python("sys.drawn[-1], len(sys.drawn) <= 4") == "(68, True)"


@pytest.mark.exhaustive
def test_typing_or_clicking_stops_a_playing_slider(run):
    play = "theta=Slider(3, 900, 3, play=True), drag=Drag('theta')"
    explorer = run(SETUP, f"explore(draw, scene, {play})").explorer(1)
    box, button = explorer.root.locator("input[type=text]"), explorer.button("Play or pause theta")

    def type_a_value():
        box.fill("5")
        box.press("Enter")

    for stop_at_5 in (type_a_value, lambda: explorer.page.mouse.click(*explorer.place(0.52, 0.5))):
        button.click()
        expect(box).to_have_value(re.compile(r"\d\d"))
        stop_at_5()
        explorer.settle()
        expect(button).to_have_text("▶")
        assert box.input_value() == "5"


@pytest.mark.exhaustive
def test_running_a_cell_again_closes_its_old_explorer(run):
    notebook = run(SETUP, EXPLORE)
    figures = "sum(type(thing).__name__ == 'Figure' for thing in gc.get_objects())"
    widgets = "sum(issubclass(type(thing), ipywidgets.Widget) for thing in gc.get_objects())"
    census = f"gc.collect() * 0, {figures}, {widgets}"
    before = notebook.python(census)
    for _ in range(8):
        notebook.run_cell(1)
    explorer = notebook.explorer(1)
    assert notebook.python(census) == before
    notebook.python("sys.drawn.clear()")
    explorer.sliders.press("ArrowRight")
    explorer.settle()
    assert notebook.python("sys.drawn") == "[51, 51]"  # once moving, and once at rest


def test_an_error_shows_in_the_explorer_which_recovers(run):
    explorer = run(SETUP, "explore(draw, scene, theta=(0, 2))").explorer(1)
    at_one = explorer.picture()
    explorer.sliders.press("End")
    expect(explorer.notice).to_contain_text("RuntimeError: not at 2")
    explorer.sliders.press("ArrowLeft")
    explorer.settle()
    expect(explorer.notice).to_be_hidden()
    assert explorer.picture() == at_one


@pytest.mark.exhaustive
def test_a_saved_notebook_keeps_its_picture_without_a_kernel(run):
    notebook = run(SETUP, EXPLORE)
    explorer, page = notebook.explorer(1), notebook.page
    expect(page.locator(".jp-RenderedImage")).to_be_hidden()
    page.evaluate(f"{Notebook.PANEL}.context.save()")
    page.evaluate(f"{Notebook.PANEL}.sessionContext.shutdown()")
    explorer.sliders.press("End")
    expect(explorer.notice).to_contain_text("run the cells again")

    cell = Notebook(page, page.url).cell(1)
    assert page.evaluate(f"{Notebook.PANEL}.content.model.cells.get(1).trusted")
    expect(cell.locator(".jp-RenderedImage img")).to_be_visible()
    expect(cell.get_by_text("Make this lesson live")).to_be_visible()
    expect(cell.get_by_text("model not found")).to_be_hidden()


@pytest.mark.exhaustive
def test_a_reloaded_page_shows_the_current_state(run):
    notebook = run(SETUP, EXPLORE)
    notebook.explorer(1).sliders.press("End")
    notebook.page.evaluate(f"{Notebook.PANEL}.context.save()")
    explorer = Notebook(notebook.page, notebook.page.url).explorer(1)
    assert (explorer.sliders.input_value(), explorer.readout.text_content()) == (
        "100",
        "<b>100</b>",
    )


@pytest.mark.exhaustive
def test_a_dense_screen_gets_a_sharp_picture(run):
    explorer = run(SETUP, EXPLORE, density=2).explorer(1)
    explorer.sliders.press("End")
    explorer.settle()
    assert explorer.canvas.evaluate("canvas => canvas.width / canvas.offsetWidth") == 2
    resize_twice = """canvas => {
        canvas.parentNode.style.width = "200px";
        const second = new ResizeObserver(() => {
            second.disconnect();
            setTimeout(() => (canvas.parentNode.style.width = "400px"));
        });
        second.observe(canvas);
    }"""
    explorer.canvas.evaluate(resize_twice)  # The second comes while Python draws for the first.
    is_sharp = "canvas => Math.abs(canvas.width - 800) < 8"
    explorer.page.wait_for_function(is_sharp, arg=explorer.canvas.element_handle())


@pytest.mark.exhaustive
def test_points_by_mouse_and_by_keyboard(run):
    report = "lambda ax, p: f'{p[0].round().tolist()} {p[1].tolist()}'"
    notebook = run(SETUP, f"explore({report}, scene, p=Points([[1, 1]], [0]))")
    explorer, mouse = notebook.explorer(1), notebook.page.mouse
    explorer.canvas.press("a")
    expect(explorer.readout).to_have_text("[[1.0, 1.0], [5.0, 5.0]] [0, 1]")
    marker = explorer.root.locator(".logreg-marker").bounding_box()
    middle = marker["x"] + marker["width"] / 2, marker["y"] + marker["height"] / 2
    mouse.click(*middle)
    expect(explorer.readout).to_contain_text("[0, 0]")
    mouse.down(), mouse.move(1360, middle[1], steps=3), mouse.up()
    expect(explorer.readout).to_contain_text("[10.0, 5.0]")
    for key in ["ArrowUp"] * 4 + ["l", "p", "Delete"]:
        notebook.page.keyboard.press(key)
    expect(explorer.readout).to_have_text("[[10.0, 6.0]] [1]")
    assert len(notebook.cells()) == 2


@pytest.mark.exhaustive
def test_any_widget_can_be_a_control(run):
    notebook = run(SETUP, "explore(lambda ax, name: name.upper(), name=ipywidgets.Text('a'))")
    explorer = notebook.explorer(1)
    notebook.cell(1).locator(".widget-text input").fill("typed")
    expect(explorer.readout).to_have_text("TYPED")
    expect(notebook.page.locator(".jp-RenderedImage")).to_be_hidden()
