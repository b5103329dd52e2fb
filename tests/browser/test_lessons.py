"""Every control of every lesson, operated in JupyterLab at 1366 × 768."""

from io import BytesIO
from itertools import islice

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from PIL import Image
from playwright.sync_api import expect

from logreg_lib import plots
from tools.browser import LESSONS

TALLEST = 540  # pixels left by JupyterLab and a browser's own bars on a screen 768 high


def operate(explorer):
    size = explorer.root.bounding_box()
    assert size["height"] <= TALLEST and size["x"] + size["width"] <= 1366
    at_rest = explorer.settle()

    def after(action, *arguments):
        action(*arguments)
        moving = explorer.settle(sharp=False)
        assert moving.notice == ""
        assert moving.height == at_rest.height, "the readout wrapped"
        return moving.picture

    reset = explorer.button("Reset")
    for slider in explorer.sliders.all():
        after(slider.press, "ArrowLeft")  # Now the picture is a moving frame, like those to come.
        # An angle's two ends look alike, so a third place is tried too.
        *higher, at_lowest = [after(slider.press, key) for key in ("End", "PageDown", "Home")]
        assert len({*higher, at_lowest}) > 1
        label = slider.get_attribute("aria-label")
        box = explorer.root.get_by_label(f"{label}, typed", exact=True)
        lowest = box.input_value()
        after(explorer.button(f"Reset {label}").click)
        after(slider.press, "End")
        box.fill(lowest)
        assert after(box.press, "Enter") == at_lowest
        after(slider.press, "PageUp")  # At a run's step 0, its other sliders change nothing.

    for box in explorer.root.locator("input[type=checkbox]").all():
        assert after(box.click) != after(box.click)
    for menu in explorer.root.locator("select").all():
        pictures = set()
        for option in menu.locator("option").all_text_contents()[::-1]:
            after(menu.select_option, option)
            if explorer.canvas.get_attribute("tabindex"):  # The menu sets a new point's label.
                after(explorer.canvas.press, "a")
            pictures.add(explorer.picture())
        # Lesson 12 shows that multiplying a feature by 10 changes nothing.
        alike = menu.locator("option", has_text="times 10").count()
        assert len(pictures) == menu.locator("option").count() - alike
    for preset in explorer.root.locator(".logreg-buttons").first.locator("button").all()[:-1]:
        after(reset.click)
        first = explorer.sliders.first  # No preset lies one stop from the start.
        at_top = first.input_value() == first.get_attribute("max")
        after(first.press, "ArrowLeft" if at_top else "ArrowRight")
        assert explorer.picture() != after(preset.click)
    for play in explorer.root.locator(".logreg-play").all():
        before = explorer.readout.text_content()
        play.click()
        expect(explorer.readout).not_to_have_text(before)
    if "draggable" in (explorer.canvas.get_attribute("class") or ""):
        places = [explorer.place(right, 0.3 + right / 3) for right in np.arange(0.2, 0.9, 0.08)]
        assert len({after(explorer.page.mouse.click, *place) for place in places}) > 1

    after(reset.click)
    assert explorer.settle().picture == at_rest.picture


@pytest.mark.exhaustive
@pytest.mark.parametrize("number", range(len(LESSONS)))
def test_every_control(run, number):
    notebook = run(number)
    cells = notebook.cells()
    assert not [o for c in cells for o in c.get("outputs", []) if o["output_type"] == "error"]
    operated = [operate(explorer) for explorer in notebook.explorers()]
    assert len(operated) == LESSONS[number].read_text("utf-8").count("logreg-caption pictured") > 0


@pytest.mark.exhaustive
def test_the_green_pixels_of_lesson_4_lie_where_the_score_is_zero(run):
    (explorer,) = islice(run(4).explorers(), 1, 2)
    theta = [-1, 0.5, -0.4, 0.8, 1.5]
    for box, value in zip(explorer.root.locator("input[type=text]").all(), theta, strict=True):
        box.fill(str(value))
        box.press("Enter")
    explorer.settle()
    image = np.asarray(Image.open(BytesIO(explorer.canvas.screenshot())).convert("RGB")) / 255

    def where(color):
        return np.nonzero(np.abs(image - color).max(axis=2) < 0.006)

    # The blue tint reaches all four edges of the axes, which run from −2 to 2.
    rows, columns = where(1 - 0.15 * (1 - np.array(to_rgb(plots.BLUE))))
    rows, columns = (np.flatnonzero(np.bincount(found) > 40) for found in (rows, columns))
    down, right = where(to_rgb(plots.GREEN))
    x1 = np.interp(right, [columns[0] - 1.5, columns[-1] + 0.5], [-2, 2])
    x2 = np.interp(down, [rows[0] - 0.5, rows[-1] + 1.5], [2, -2])
    assert len(x1) > 500
    assert np.abs(np.c_[x1**0, x1, x2, x1**2, x2**2] @ theta).max() < 0.1
