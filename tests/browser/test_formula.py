"""An explorer's formula, edited in JupyterLab, on the site and on the slides."""

import pytest
from playwright.sync_api import expect

from tests.sample_lesson import CELLS, EXPLORER, FORMULA
from tools.browser import Explorer

pytestmark = pytest.mark.exhaustive


def edit_and_restore(explorer):
    text, keys = explorer.root.locator("textarea"), explorer.page.keyboard
    explorer.sliders.first.fill("4")
    explorer.settle()
    explorer.button("squared").click()
    expect(explorer.readout).to_have_text("h = 16")
    expect(explorer.root).to_contain_text("changed formula")
    assert "return a * a" in text.input_value() and explorer.sliders.first.input_value() == "4"

    text.evaluate("n => (n.focus(), n.selectionStart = n.selectionEnd = n.value.indexOf('\\n\\n'))")
    keys.type(" + 1.5", delay=20)
    expect(explorer.readout).to_have_text("h = 17.5")
    keys.type("^2")
    expect(explorer.root.locator(".logreg-advice")).to_contain_text("line 2: In Python, ^ is not")
    expect(explorer.readout).to_have_text("h = 17.5")
    expect(text).to_be_focused()

    text.fill(text.input_value().replace("    return a", "    while a: pass\n    return a"))
    expect(explorer.root.locator(".logreg-advice")).to_contain_text("never ends", timeout=60_000)
    assert "while a" in text.input_value()
    explorer.button("Restore").click()
    expect(explorer.readout).to_have_text("h = 8")
    expect(explorer.root.locator(".logreg-banner")).to_be_hidden()


def test_in_jupyterlab(run):
    notebook = run(CELLS["setup"][1], FORMULA, EXPLORER)
    edit_and_restore(notebook.explorer(2))
    assert notebook.python("h(4)") == "8" and len(notebook.cells()) == 3


@pytest.mark.parametrize("view", ["page", "slides"])
def test_on_the_site(visit, sample, view):
    lesson = visit(f"{sample}?view={view}#picture")
    edit_and_restore(Explorer(lesson.page.locator(".logreg-explorer")))
    assert lesson.page.url.endswith("#picture")


def test_an_edit_that_has_to_be_stopped_is_kept(visit, sample):
    lesson = visit(sample)
    explorer = lesson.explorer("picture")
    explorer.button("Formula").click()
    text = explorer.root.locator("textarea")
    text.fill(stuck := text.input_value().replace("2 * a", "sum(iter(int, 1))"))
    lesson.page.get_by_role("button", name="Stop").click()
    expect(lesson.cell("picture")).to_contain_text("This edit was stopped", timeout=60_000)
    assert text.input_value() == stuck
    expect(explorer.readout).to_have_text("h = 6")


def test_moving_frames_are_as_sharp_as_the_screen_until_they_are_slow(run):
    slow = "import time\n" + FORMULA.replace("    return", "    time.sleep(0.03)\n    return")
    explorer = run(CELLS["setup"][1], slow, EXPLORER, density=2).explorer(2)
    widths = []
    for press in range(30):
        explorer.sliders.first.press(["ArrowRight", "ArrowLeft"][press % 2])
        explorer.settle(sharp=False)
        widths.append(explorer.canvas.evaluate("canvas => canvas.width"))
    assert widths[0] == 1360 and min(widths) == 680
