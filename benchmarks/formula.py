"""Time an edited formula, beside marimo: python -m benchmarks.formula [--lessons]

Both show lesson 4's circle. The time runs from the key that asks for the new picture until the
page holds its decoded pixels. In marimo that key is Ctrl+Enter, and here it is the edit itself.
"""

import argparse
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.redraw import PROBE, take_log
from tools.browser import LESSONS, SCREEN, chromium, jupyter, open_notebook, serve

EDITS = 12
MARIMO = """
import marimo
app = marimo.App()

@app.cell
def _():
    def z(theta, x1, x2):
        return theta[0] + theta[1] * x1 + theta[2] * x2 + theta[3] * x1**2 + theta[4] * x2**2
    return (z,)

@app.cell
def _():
    from matplotlib.figure import Figure
    from logreg_lib import datasets, plots
    ring, outside = datasets.ring()
    grid = plots.Grid((-2, 2), (-2, 2))
    return Figure, grid, outside, plots, ring

@app.cell
def _(Figure, grid, outside, plots, ring, z):
    figure = Figure((5.2, 4.4))
    ax = figure.subplots()
    scores = z([-1, 0, 0, 1, 1], *grid.points.T)
    plots.sides(ax, grid, scores)
    plots.boundary(ax, grid, scores)
    plots.points(ax, *ring.T, outside, ["y = 0", "y = 1"])
    plots.frame(ax, "x₁", "x₂", grid.xlim, grid.ylim, aspect="equal")
    plots.legend(ax)
    figure
    return
"""
WATCH_IMAGES = """() => new MutationObserver(() => {
    for (const image of document.querySelectorAll(".output img"))
        if (image.seen !== image.src && (image.seen = image.src))
            image.decode().then(() => log.pictures.push(performance.now()), () => {});
}).observe(document.body, {childList: true, subtree: true, attributeFilter: ["src"]})"""


def last_key_to_picture(page):
    page.wait_for_timeout(900)
    page.wait_for_function("log.pictures.at(-1) > log.inputs.at(-1)")
    inputs, pictures = take_log(page)
    return min(t for t in pictures if t > inputs[-1]) - inputs[-1]


def exponents(page, then=None):
    """Overtype the formula's last digit, again and again."""
    page.evaluate(PROBE)
    times = []
    for edit in range(EDITS):
        page.keyboard.press("ControlOrMeta+End")
        page.keyboard.press("Shift+ArrowLeft")
        page.keyboard.press(str(3 + edit % 4))
        if then:
            page.wait_for_timeout(300)
            page.keyboard.press(then)
        times.append(last_key_to_picture(page))
    return times


def in_marimo(browser, folder):
    (folder / "circle.py").write_text(MARIMO, encoding="utf-8")
    (folder / ".marimo.toml").write_text("[runtime]\nauto_instantiate = true\n")
    options = ["--headless", "--no-token", "--skip-update-check", "circle.py"]
    with serve([sys.executable, "-m", "marimo", "edit", *options], folder) as server:
        page = browser.new_context(viewport=SCREEN).new_page()
        page.goto(f"http://127.0.0.1:{server.port}/")
        page.locator(".output img").wait_for(timeout=60_000)
        page.wait_for_timeout(3000)
        page.evaluate(WATCH_IMAGES)
        page.locator(".cm-content").first.click()
        times = exponents(page, then="ControlOrMeta+Enter")
        page.context.close()
    return times


def open_lesson(browser, server, lesson):
    notebook = open_notebook(browser, server, Path(shutil.copy(lesson, server.folder)).name)
    notebook.run_all()
    return notebook


def in_jupyterlab(browser, server):
    notebook = open_lesson(browser, server, LESSONS[4])
    explorer = notebook.explorer([c["id"] for c in notebook.cells()].index("conic-explorer"))
    explorer.button("Formula").click()
    explorer.root.locator("textarea").click()
    time.sleep(1)
    times = exponents(notebook.page)
    notebook.close()
    return times


def edit_time(explorer):
    """Of its first what-if. If it has none, each function gains a line that changes no value."""
    page, text = explorer.page, explorer.root.locator("textarea")
    what_ifs = explorer.root.locator("[aria-pressed]")
    edited = re.sub(r"(?m)^def .*:$", r"\g<0>\n    pass", text.input_value())
    take_log(page)
    if what_ifs.count():
        what_ifs.first.press("Enter")
    else:
        explorer.button("Formula").click()
        text.evaluate("(node, text) => node.value = text", edited)
        text.press("Space")
    explorer.settle()
    return last_key_to_picture(page)


def time_lessons(browser, server):
    times = {}
    for lesson in LESSONS:
        notebook = open_lesson(browser, server, lesson)
        notebook.page.evaluate(PROBE)
        for number, explorer in enumerate(notebook.explorers(), 1):
            if explorer.button("Formula").count():
                times[f"lesson {lesson.name[:2]}, explorer {number}"] = edit_time(explorer)
        notebook.close()
    print(f"\nThe first edit of {len(times)} explorers: median {median(times.values()):.0f} ms")
    for name in sorted(times, key=times.get, reverse=True)[:8]:
        print(f"{times[name]:6.0f}  {name}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", action="store_true", help="also time every explorer's edit")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        theirs = in_marimo(browser, Path(folder))
        with jupyter(Path(folder)) as server:
            ours = in_jupyterlab(browser, server)
            print("| Key → picture, ms | First edit | Median of the rest |\n|---|---|---|")
            for name, times in [("Here", ours), ("marimo", theirs)]:
                print(f"| {name} | {times[0]:.0f} | {median(times[1:]):.0f} |")
            if options.lessons:
                time_lessons(browser, server)


if __name__ == "__main__":
    main()
