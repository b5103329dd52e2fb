"""Time the exported site beside JupyterLite: python -m benchmarks.site PYODIDE_FOLDER

A lesson is live once its first slider has answered a key with a new picture, timed from the
request for the page. JupyterLite is spared all but the cells up to that slider, and starts them
with no wait for a click. Both come from one host that compresses as GitHub Pages does.
"""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks import jupyterlite
from benchmarks.redraw import PROBE, drag_slider, key_times
from logreg_cli.export.exporting import export
from logreg_cli.export.pyodide import local_copy
from logreg_cli.page.lesson import read_lesson
from tools.browser import LESSONS, PATIENCE, SCREEN, Notebook, chromium
from tools.static_site import COMPRESSED, LessonPage, gzipped, host

LESSON = LESSONS[4]
MEGABITS = 20

# A mouse moves once for each refresh of the screen, so a drag cannot show more than 60 frames.
FLAT_OUT = """async (slider, seconds) => {
    log.pictures = [];
    const mover = setInterval(() => {
        slider.value = Math.floor(Math.random() * slider.max);
        slider.dispatchEvent(new Event("input"));
    }, 4);
    await new Promise((done) => setTimeout(done, 1000 * seconds));
    clearInterval(mover);
    return log.pictures.length / seconds;
}"""


def open_site(page, server, lesson=LESSON):
    return LessonPage(page, f"{server.url}site/{lesson.stem}.html")


def open_jupyterlite(page, server):
    cells = read_lesson(LESSON).notebook.cells
    first = next(i for i, cell in enumerate(cells) if "explorer" in cell.metadata.get("tags", []))
    page.goto(f"{server.url}lite/lab/index.html?path={LESSON.name}")
    panel = Notebook.PANEL.replace(".shell", "?.shell")
    page.wait_for_function(f"{panel}?.sessionContext?.session?.kernel")
    page.evaluate(f"""() => {{
        {Notebook.PANEL}.content.activeCellIndex = {first + 1};
        window.jupyterapp.commands.execute("notebook:run-all-above");
        {Notebook.PANEL}.content.scrollToItem({first}, "end");
    }}""")


def first_slider(context, open_lesson, server):
    """The page, its first slider, and the seconds until that had answered."""
    page = context.new_page()
    page.set_default_timeout(PATIENCE * 1000)
    server.served.clear()
    began = time.monotonic()
    open_lesson(page, server)
    # Playwright's own waits look only twice a second.
    page.wait_for_function("document.querySelector('.logreg-explorer input[type=range]')")
    slider = page.locator(".logreg-explorer input[type=range]").first
    page.evaluate(PROBE)
    slider.press("ArrowLeft" if int(slider.input_value()) else "ArrowRight")
    page.wait_for_function("log.pictures.length")
    return page, slider, time.monotonic() - began


def megabytes(server):
    return sum(size for _, size in server.served) / 1e6


def measure(browser, open_lesson, server):
    found = {}
    with browser.new_context(viewport=SCREEN) as context:
        page, slider, found["Cold, s"] = first_slider(context, open_lesson, server)
        found["Over the wire, MB"] = megabytes(server)
        page.wait_for_timeout(4000)  # The site runs its other cells meanwhile.
        slider.scroll_into_view_if_needed()
        found["Key → picture, ms"] = median(key_times(page, slider, 10))
        found["Frames a second, dragged"], _ = drag_slider(page, slider, 3)
        found["Frames a second, flat out"] = slider.evaluate(FLAT_OUT, 3)
        page.close()
        *_, found["Warm, s"] = first_slider(context, open_lesson, server)
    server.megabits = MEGABITS
    with browser.new_context(viewport=SCREEN) as context:
        *_, found[f"Cold at {MEGABITS} Mbit/s, s"] = first_slider(context, open_lesson, server)
    server.megabits = None
    return found


def compare(browser, server, rounds):
    ours, theirs = [], []
    for _ in range(rounds):
        ours.append(measure(browser, open_site, server))
        theirs.append(measure(browser, open_jupyterlite, server))
    print(f"\n| Median of {rounds} | The site | JupyterLite | Better by |\n|---|---|---|---|")
    for name in ours[0]:
        site, lite = (median(found[name] for found in side) for side in (ours, theirs))
        ratio = site / lite if name.startswith("Frames") else lite / site
        print(f"| {name} | {site:.1f} | {lite:.1f} | {ratio:.1f}× |", flush=True)


def time_lessons(browser, server):
    print("\n| Lesson, cold | First slider, s | Every cell, s | MB |\n|---|---|---|---|")
    for lesson in LESSONS:
        with browser.new_context(viewport=SCREEN) as context:
            began = time.monotonic()
            page, _, first = first_slider(context, lambda *at, x=lesson: open_site(*at, x), server)
            page.wait_for_function("document.querySelector('.status[data-finished=true]')")
            every = time.monotonic() - began
        print(
            f"| {lesson.stem} | {first:.1f} | {every:.1f} | {megabytes(server):.1f} |", flush=True
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pyodide", type=Path, help="a whole copy: JupyterLite needs IPython too")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--only-lesson-4", action="store_true")
    options = parser.parse_args()
    pyodide = local_copy(options.pyodide)
    lessons = [LESSON] if options.only_lesson_4 else LESSONS

    with tempfile.TemporaryDirectory() as name:
        folder, began = Path(name), time.monotonic()
        export(lessons, folder / "site", live=True, pyodide=pyodide.folder)
        print(f"The export took {time.monotonic() - began:.0f} s.")
        jupyterlite.build(folder / "lite", pyodide, LESSON)
        for file in folder.rglob("*"):
            if file.suffix in COMPRESSED and file.is_file():
                gzipped(file.read_bytes())  # A host has done this long before.
        with host(folder, compress=True) as server, chromium() as browser:
            compare(browser, server, options.rounds)
            if not options.only_lesson_4:
                time_lessons(browser, server)


if __name__ == "__main__":
    main()
