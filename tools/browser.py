"""Start a Jupyter program on loopback and drive it in a real browser.

The browser tests, the benchmarks and the README's animation all go through here.
"""

import os
import secrets
import shutil
import socket
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import nbformat
import psutil
from playwright.sync_api import Browser, Error, Locator, Page, Playwright, expect, sync_playwright

ROOT = Path(__file__).parents[1]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
SCREEN = {"width": 1366, "height": 768}
PATIENCE = 90  # seconds
WHOLE = ["chromium", "chromium-browser"]
LIGHTEST = ["chromium-headless-shell", *WHOLE]  # The same engine, with no window around it.

expect.set_options(timeout=20_000)


def _launch(playwright: Playwright, programs: Sequence[str]) -> Browser | None:
    on_path = filter(None, map(shutil.which, programs))
    ways = [{"executable_path": path} for path in on_path]
    for way in [*ways, {"channel": "chrome"}, {"channel": "msedge"}]:
        try:
            return playwright.chromium.launch(**way)
        except Error as error:
            if "is not found" not in error.message:
                raise
    return None


@cache
def has_browser() -> bool:
    with sync_playwright() as playwright:
        return _launch(playwright, LIGHTEST) is not None


@contextmanager
def chromium(programs: Sequence[str] = WHOLE) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield _launch(playwright, programs) or sys.exit("This needs Chrome, Edge or Chromium.")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@dataclass
class Server:
    folder: Path
    port: int
    token: str
    process: psutil.Process
    log: Path

    def url(self, path: str = "") -> str:
        return f"http://127.0.0.1:{self.port}/{path}{'&' if '?' in path else '?'}token={self.token}"

    def kernels(self) -> list[psutil.Process]:
        children = self.process.children(recursive=True)
        return [child for child in children if "ipykernel_launcher" in child.cmdline()]


@contextmanager
def serve(command: Sequence[str], folder: Path) -> Iterator[Server]:
    """Run `command --port=N` in `folder` with empty Jupyter settings, and stop it afterwards."""
    port, token = free_port(), secrets.token_hex(16)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        places = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        env = {**os.environ, "JUPYTER_TOKEN": token, **{p: str(Path(home, p)) for p in places}}
        log = Path(home, "log")
        with log.open("w") as output:
            process = psutil.Popen(
                [*command, f"--port={port}"], cwd=folder, env=env, stdout=output, stderr=output
            )
        try:
            deadline = time.monotonic() + 5 * PATIENCE  # A first start installs everything.
            while not _listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{command} did not start:\n{log.read_text()}")
                time.sleep(0.05)
            yield Server(folder, port, token, process, log)
        finally:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                for member in family:
                    with suppress(psutil.NoSuchProcess):
                        member.kill()
                process.wait()


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def jupyter(folder: Path, program: str = "jupyterlab"):
    """A stock server. The options only open it to scripts and keep it off the network."""
    app = "LabApp" if program == "jupyterlab" else "JupyterNotebookApp"
    options = ["--no-browser", "--allow-root", f"--{app}.expose_app_in_browser=True"]
    if program == "jupyterlab":
        never = "jupyterlab.NeverCheckForUpdate"
        options += [f"--LabApp.check_for_updates_class={never}", "--LabApp.news_url=None"]
    return serve([sys.executable, "-m", program, *options], folder)


def write_notebook(path: Path, *sources: str) -> str:
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)
    return path.name


class Notebook:
    """A notebook that is open in JupyterLab or Notebook 7."""

    PANEL = "window.jupyterapp.shell.currentWidget"

    def __init__(self, page: Page, url: str) -> None:
        self.page = page
        page.goto(url)
        self._wait_for_kernel()
        page.add_style_tag(content=".Toastify { display: none }")

    def _wait_for_kernel(self) -> None:
        status = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
        self.page.wait_for_function(f"{status} === 'idle'", timeout=PATIENCE * 1000)

    def replace(self, name: str) -> None:
        """End this notebook unsaved, and open another in the same JupyterLab."""
        self.page.evaluate(f"{self.PANEL}.sessionContext.shutdown()")
        self.page.evaluate(f"{self.PANEL}.dispose()")
        self.command("docmanager:open", path=name)
        self._wait_for_kernel()

    def command(self, name: str, **arguments: object) -> None:
        script = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")

    def run_cell(self, index: int) -> None:
        self.page.evaluate(f"{self.PANEL}.content.activeCellIndex = {index}")
        self.command("notebook:run-cell")

    def cells(self) -> list[dict]:
        return self.page.evaluate(f"{self.PANEL}.content.model.toJSON().cells")

    def cell(self, index: int) -> Locator:
        self.page.evaluate(f"{self.PANEL}.content.scrollToItem({index}, 'end')")
        return self.page.locator(f".jp-Cell[data-windowed-list-index='{index}']")

    def explorer(self, index: int) -> "Explorer":
        return Explorer(self.cell(index).locator(".logreg-explorer"))

    def explorers(self) -> Iterator["Explorer"]:
        for index, cell in enumerate(self.cells()):
            if "logreg-caption pictured" in str(cell.get("outputs")):
                yield self.explorer(index)

    def python(self, expression: str) -> str:
        """The repr of an expression in the notebook's kernel."""
        script = f"""async (code) => {{
            const request = {{code: "", silent: true, user_expressions: {{it: code}}}};
            const reply = await {self.PANEL}.sessionContext.session.kernel
                .requestExecute(request).done;
            return reply.content.user_expressions.it;
        }}"""
        answer = self.page.evaluate(script, expression)
        assert answer["status"] == "ok", answer
        return answer["data"]["text/plain"]

    def close(self) -> None:
        self.page.evaluate(f"{self.PANEL}.sessionContext.shutdown()")
        self.page.context.close()


def open_notebook(browser: Browser, server: Server, name: str, density: float = 1) -> Notebook:
    page = browser.new_context(viewport=SCREEN, device_scale_factor=density).new_page()
    workspace = secrets.token_hex(4)
    return Notebook(page, server.url(f"lab/workspaces/{workspace}/tree/{name}"))


DIGEST = """async (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return `${canvas.width}: ${new Uint32Array(await crypto.subtle.digest("SHA-256", data))}`;
}"""


class Look(NamedTuple):
    """An explorer at one moment."""

    picture: str  # a digest of its pixels
    notice: str
    height: float
    canvas_box: dict[str, float]


class Explorer:
    """An explorer on the page, scrolled into view."""

    def __init__(self, root: Locator) -> None:
        self.root, self.page = root, root.page
        self.canvas = root.locator("canvas")
        self.readout = root.locator(".logreg-readout")
        self.notice = root.locator(".logreg-notice")
        self.sliders = root.locator("input[type=range]")
        self.canvas.wait_for(timeout=PATIENCE * 1000)
        self.root.evaluate("node => node.scrollIntoView({block: 'center'})")
        self.settle()

    def settle(self, sharp: bool = True) -> "Look":
        """Wait until the kernel has answered everything, and with `sharp`, for the rest picture."""
        script = f"""(node, sharp) => new Promise((resolve, reject) => {{
            setTimeout(() => reject(new Error("The explorer did not settle.")), 30000);
            const canvas = node.querySelector("canvas");
            const done = () =>
                node.ariaBusy === "false" && (!sharp || canvas.dataset.sharp === "true");
            const look = () => [
                ({DIGEST})(canvas),
                node.querySelector(".logreg-notice").textContent,
                node.getBoundingClientRect().height,
                canvas.getBoundingClientRect().toJSON(),
            ];
            (function poll() {{ done() ? resolve(Promise.all(look())) : setTimeout(poll, 5); }})();
        }})"""
        return Look(*self.root.evaluate(script, sharp))

    def picture(self) -> str:
        return self.canvas.evaluate(DIGEST)

    def button(self, text: str) -> Locator:
        return self.root.get_by_role("button", name=text, exact=True)

    def place(self, right: float, down: float) -> tuple[float, float]:
        """Page coordinates of a place on the picture, given as fractions of it."""
        box = self.canvas.bounding_box()
        return box["x"] + right * box["width"], box["y"] + down * box["height"]
