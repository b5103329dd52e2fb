"""Time the exported site beside JupyterLite: python -m benchmarks.site PYODIDE_FOLDER

A lesson is live once its first slider has answered a key with a new picture, timed from the
request for the page. JupyterLite is spared all but the cells up to that slider, and starts them
with no wait for a click. "Next" is the same lesson, opened from one that has been live for a while:
by the site's Next link, and as a second notebook in JupyterLite. Both come from one host that
compresses as GitHub Pages does.
"""

import argparse
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from benchmarks import jupyterlite
from benchmarks.redraw import PROBE, drag_slider, key_times
from logreg_cli.export.exporting import export
from logreg_cli.export.pyodide import local_copy
from logreg_cli.lessons import lessons_in, read_course
from logreg_cli.page.lesson import read_lesson
from tools.browser import LESSONS, PATIENCE, SCREEN, Notebook, chromium
from tools.static_site import COMPRESSED, LessonPage, gzipped, host

LESSON = LESSONS[4]
MEGABITS = 20
READING = 15  # seconds that a lesson is open before the next one is asked for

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


def next_on_site(page):
    title = page.title()
    page.evaluate("document.querySelector('.neighbors .next').click()")
    page.wait_for_function("title => document.title !== title", arg=title)


def open_jupyterlite(page, server):
    page.goto(f"{server.url}lite/lab/index.html?path={LESSON.name}")
    run_to_first_slider(page)


def next_in_jupyterlite(page):
    script = """async (name) => {
        const { commands, serviceManager, shell } = window.jupyterapp;
        const { path } = await serviceManager.contents.copy(name, "");
        shell.currentWidget.dispose();
        await commands.execute("docmanager:open", { path });
    }"""
    page.evaluate(script, LESSON.name)
    run_to_first_slider(page)


def run_to_first_slider(page):
    cells = read_lesson(LESSON).notebook.cells
    first = next(i for i, cell in enumerate(cells) if "explorer" in cell.metadata.get("tags", []))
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
    return page, answering_slider(page), time.monotonic() - began


def answering_slider(page):
    # Playwright's own waits look only twice a second.
    page.wait_for_function("!!document.querySelector('.logreg-explorer input[type=range]')")
    slider = page.locator(".logreg-explorer input[type=range]").first
    page.evaluate(PROBE)
    slider.press("ArrowLeft" if int(slider.input_value()) else "ArrowRight")
    page.wait_for_function("log.pictures.length")
    return slider


def seconds_to_next(page, open_next):
    page.wait_for_timeout(1000 * READING)
    began = time.monotonic()
    open_next(page)
    answering_slider(page)
    return time.monotonic() - began


def megabytes(server):
    return sum(size for _, size in server.served) / 1e6


def measure(browser, server, open_lesson, open_earlier, open_next):
    found = {}
    with browser.new_context(viewport=SCREEN) as context:
        page, slider, found["Cold, s"] = first_slider(context, open_lesson, server)
        found["Over the wire, MB"] = megabytes(server)
        page.wait_for_timeout(1000 * READING)  # The site runs its other cells meanwhile.
        slider.scroll_into_view_if_needed()
        found["Key → picture, ms"] = median(key_times(page, slider, 10))
        found["Frames a second, dragged"], _ = drag_slider(page, slider, 3)
        found["Frames a second, flat out"] = slider.evaluate(FLAT_OUT, 3)
        page.close()
        page, _, found["Warm, s"] = first_slider(context, open_lesson, server)
        page.close()
    with browser.new_context(viewport=SCREEN) as context:
        page, *_ = first_slider(context, open_earlier, server)
        found["Next, s"] = seconds_to_next(page, open_next)
    server.megabits = MEGABITS
    with browser.new_context(viewport=SCREEN) as context:
        *_, found[f"Cold at {MEGABITS} Mbit/s, s"] = first_slider(context, open_lesson, server)
    server.megabits = None
    return found


def compare(browser, server, rounds):
    ours, theirs = [], []
    for _ in range(rounds):
        earlier = partial(open_site, lesson=LESSONS[3])
        ours.append(measure(browser, server, open_site, earlier, next_on_site))
        lite = open_jupyterlite
        theirs.append(measure(browser, server, lite, lite, next_in_jupyterlite))
    print(f"\n| Median of {rounds} | The site | JupyterLite | Better by |\n|---|---|---|---|")
    for name in ours[0]:
        site, lite = (median(found[name] for found in side) for side in (ours, theirs))
        ratio = site / lite if name.startswith("Frames") else lite / site
        print(f"| {name} | {site:.2f} | {lite:.2f} | {ratio:.1f}× |", flush=True)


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


def time_lessons_in_a_row(browser, server):
    print("\n| Lesson, by Next | First slider, s | The page's memory, MB |\n|---|---|---|")
    with browser.new_context(viewport=SCREEN) as context:
        page, *_ = first_slider(context, partial(open_site, lesson=LESSONS[0]), server)
        for lesson in lessons_in(None)[1:]:
            seconds = seconds_to_next(page, next_on_site)
            family = psutil.Process().children(recursive=True)
            pages = [each for each in family if "--type=renderer" in " ".join(each.cmdline())]
            memory = max(each.memory_info().rss for each in pages) / 1e6
            print(f"| {lesson.stem} | {seconds:.1f} | {memory:.0f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pyodide", type=Path, help="a whole copy: JupyterLite needs IPython too")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--only-lesson-4", action="store_true")
    options = parser.parse_args()
    pyodide = local_copy(options.pyodide)
    course = read_course(None)
    if options.only_lesson_4:
        course = replace(course, paths=(("", tuple(LESSONS[3:5])),))

    with tempfile.TemporaryDirectory() as name:
        folder, began = Path(name), time.monotonic()
        export(course, folder / "site", live=True, pyodide=pyodide.folder)
        print(f"The export took {time.monotonic() - began:.0f} s.")
        jupyterlite.build(folder / "lite", pyodide, LESSON)
        for file in folder.rglob("*"):
            if file.suffix in COMPRESSED and file.is_file():
                gzipped(file.read_bytes())  # A host has done this long before.
        with host(folder, compress=True) as server, chromium() as browser:
            server.extra_types[".mjs"] = "text/javascript"  # for JupyterLite
            compare(browser, server, options.rounds)
            if not options.only_lesson_4:
                time_lessons(browser, server)
                time_lessons_in_a_row(browser, server)


if __name__ == "__main__":
    main()
