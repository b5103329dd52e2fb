"""Time redraws in real JupyterLab: python -m benchmarks.redraw [--lessons] [--density 2]

A picture counts as shown when the page holds its decoded pixels: at drawImage for a canvas
(explore, ipympl), and after decode() for a new <img> (interact).
"""

import argparse
import math
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from tools.browser import LESSONS, chromium, jupyter, open_notebook, write_notebook

WAYS = {
    "explore": "",
    "nothing": "",  # `explore` with a blank picture: what Jupyter and the browser take
    "ipympl": "%matplotlib widget\n",
    "interact": "",
    # By default the inline backend lays each figure out twice, to crop it.
    "interact, uncropped": "%config InlineBackend.print_figure_kwargs = {'bbox_inches': None}\n",
}
HANDLES = "input[type=range], .noUi-handle"

PROBE = """() => {
    window.log = {pictures: [], inputs: []};
    const drawImage = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (...args) {
        drawImage.apply(this, args);
        const now = performance.now();
        // The sharp picture at rest repeats a frame, so it does not count.
        if (this.canvas.isConnected)
            queueMicrotask(() => this.canvas.dataset.sharp === "true" || log.pictures.push(now));
    };
    const seen = new WeakSet();
    new MutationObserver(() => {
        for (const image of document.querySelectorAll(".widget-interact img"))
            if (!seen.has(image) && seen.add(image))
                image.decode().then(() => log.pictures.push(performance.now()), () => {});
    }).observe(document.querySelector(".widget-interact") ?? document.createElement("p"),
               {childList: true, subtree: true});
    for (const type of ["keydown", "pointerdown", "pointerup"])
        addEventListener(type, (event) => log.inputs.push(event.timeStamp), true);
}"""


def take_log(page):
    return page.evaluate("() => [log.inputs.splice(0), log.pictures.splice(0)]")


def key_times(page, handle, presses, pause=0.2):
    """Milliseconds from each key press to the first picture after it."""
    handle.focus()
    at_top = handle.evaluate("node => node.max !== undefined && node.value === node.max")
    keys = ["ArrowLeft", "ArrowRight"] if at_top else ["ArrowRight", "ArrowLeft"]
    time.sleep(0.6)
    take_log(page)
    for press in range(presses):
        page.keyboard.press(keys[press % 2])
        time.sleep(pause)
    inputs, pictures = take_log(page)
    return [min(t for t in pictures if t > pressed) - pressed for pressed in inputs]


def drag(page, start, path, seconds):
    """Frames a second while the mouse follows `path(t)`, and the catch-up after release."""
    page.mouse.move(*start)
    take_log(page)
    page.mouse.down()
    began = time.monotonic()
    while (elapsed := time.monotonic() - began) < seconds:
        # The browser takes one move per screen refresh, so 60 frames a second is the most.
        page.mouse.move(*path(elapsed), steps=4)
    page.mouse.up()
    page.wait_for_timeout(1000)
    (down, up), pictures = take_log(page)
    during = [t for t in pictures if down < t <= up]
    return 1000 * len(during) / (up - down), max(0, pictures[-1] - up)


def drag_slider(page, handle, seconds):
    track = handle.evaluate_handle("node => node.closest('.noUi-base') ?? node").as_element()
    box, grip = track.bounding_box(), handle.bounding_box()
    y = grip["y"] + grip["height"] / 2

    def path(t):
        sweep = 2 / math.pi * math.asin(math.sin(2 * math.pi * t))  # at constant speed
        return box["x"] + box["width"] * (0.5 + 0.45 * sweep), y

    return drag(page, (grip["x"] + grip["width"] / 2, y), path, seconds)


def open_way(browser, server, way, density):
    source = f"{WAYS[way]}import picture\npicture.with_{way.split(',')[0]}()"
    name = write_notebook(server.folder / "picture.ipynb", source)
    notebook = open_notebook(browser, server, name, density)
    notebook.run_all()
    handle = notebook.page.locator(HANDLES).first
    handle.wait_for()
    time.sleep(2)
    notebook.page.evaluate(PROBE)
    return notebook, handle


def compare(browser, server, rounds, density):
    results = {way: {"keys": [], "slow keys": [], "drags": []} for way in WAYS}
    for _ in range(rounds):
        for way, result in results.items():
            notebook, handle = open_way(browser, server, way, density)
            result["keys"] += key_times(notebook.page, handle, 22)[2:]
            result["slow keys"] += key_times(notebook.page, handle, 6, pause=0.7)
            result["drags"].append(drag_slider(notebook.page, handle, 3))
            notebook.close()

    print("| Way | Key → picture, ms | 90th percentile | After a rest | Frames/s | Catch-up, ms |")
    print("|---|---|---|---|---|---|")
    summary = {}
    for way, result in results.items():
        rate, catch_up = map(median, zip(*result["drags"]))
        summary[way] = median(result["keys"]), rate
        print(
            f"| {way} | {summary[way][0]:.1f} | {quantiles(result['keys'], n=10)[-1]:.1f} "
            f"| {median(result['slow keys']):.1f} | {rate:.1f} | {catch_up:.0f} |"
        )
    ours = summary["explore"]
    for way in list(WAYS)[2:]:
        key, rate = summary[way]
        print(
            f"\n{key / ours[0]:.1f}× {way} from key to picture, {ours[1] / rate:.1f}× in frames/s"
        )


def ipympl_now(browser, server):
    """Measured again just before the lessons, since a shared machine's speed drifts."""
    notebook, handle = open_way(browser, server, "ipympl", density=1)
    page = notebook.page
    result = median(key_times(page, handle, 10)), drag_slider(page, handle, 2)[0]
    notebook.close()
    return result


def memory_growth(browser, server, frames):
    """Each frame is asked for by the page, once the one before it has been shown."""
    notebook, handle = open_way(browser, server, "explore", density=1)
    play = """async (slider, frames) => {
        for (let frame = 0; frame < frames; frame++) {
            const shown = log.pictures.length;
            slider.value = (slider.valueAsNumber + 7) % 600;
            slider.dispatchEvent(new Event("input"));
            while (log.pictures.length === shown) await new Promise((go) => setTimeout(go, 1));
        }
    }"""
    (kernel,) = server.kernels()
    before = kernel.memory_info().rss
    handle.evaluate(play, frames)
    print(
        f"\n{frames:,} frames grew the kernel by {(kernel.memory_info().rss - before) / 1e6:.1f} MB"
    )
    notebook.close()


def timings(explorer, ipympl):
    """The explorer's slowest slider, by key and by drag, each also as a multiple of ipympl."""
    sliders = explorer.sliders.all()
    keys = [median(key_times(explorer.page, slider, 8, pause=0.1)) for slider in sliders]
    # A slider with few stops runs out of new values before it runs out of speed.
    fine = [(key, s) for key, s in zip(keys, sliders) if int(s.get_attribute("max")) >= 40]
    frames = "too few stops"
    if fine:
        rate, _ = drag_slider(explorer.page, max(fine, key=lambda pair: pair[0])[1], 2)
        frames = f"{rate:.0f} ({rate / ipympl[1]:.1f}×)"
    return f"{max(keys):.1f} ({ipympl[0] / max(keys):.1f}×) | {frames}"


def time_lessons(browser, server, numbers):
    print("\n| Lesson | Run All, s | Explorer | Slowest slider: key → picture, ms | Frames/s |")
    print("|---|---|---|---|---|")
    ipympl = ipympl_now(browser, server)
    for lesson in LESSONS:
        if numbers and int(lesson.name[:2]) not in numbers:
            continue
        shutil.copy(lesson, server.folder)
        notebook = open_notebook(browser, server, lesson.name)
        began = time.monotonic()
        notebook.run_all()
        run_all = f"{time.monotonic() - began:.1f}"
        notebook.page.evaluate(PROBE)
        for number, explorer in enumerate(notebook.explorers(), 1):
            print(f"| {lesson.name[:2]} | {run_all} | {number} | {timings(explorer, ipympl)} |")
            run_all = ""
        if lesson.name.startswith("10"):
            time_a_large_table(notebook, ipympl)
        notebook.close()


def time_a_large_table(notebook, ipympl):
    notebook.python(
        "__import__('pandas').concat([choice.table] * 3000).to_csv('large.csv', index=False), "
        "choice.show(), choice.set(table='large.csv')"
    )
    began = time.monotonic()
    notebook.run_all()
    run_all = f"{time.monotonic() - began:.1f}"
    rows = int(notebook.python("len(data.y)"))
    print(f"| 10, {rows:,} rows | {run_all} | 1 | {timings(next(notebook.explorers()), ipympl)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", type=int, nargs="*", help="also time these lessons, or all")
    parser.add_argument("--frames", type=int, help="also measure memory over this many frames")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--density", type=float, default=1, help="device pixels per pixel")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(Path(__file__).with_name("picture.py"), folder)
        with jupyter(Path(folder)) as server, chromium() as browser:
            compare(browser, server, options.rounds, options.density)
            if options.frames:
                memory_growth(browser, server, options.frames)
            if options.lessons is not None:
                time_lessons(browser, server, options.lessons)


if __name__ == "__main__":
    main()
