"""Runs a page's cells, and is the host of their views. static/outputs.js is its other half.

The page sends {"type": "run", "cell", "source"} and {"type": "view", "view", "message"}.
It gets back, each with a list of buffers:

    {"type": "start", "cell"}
    {"type": "output", "cell", "kind", ...}    text, markup, a view, or "clear"
    {"type": "verdict", "status", "mistake"}   of an exercise's check
    {"type": "done", "cell", "ok"}
    {"type": "view", "view", "message"}
    {"type": "close", "view"}
    {"type": "idle"}                           last, whatever the page sent
"""

import ast
import io
import linecache
import sys
import tokenize
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from itertools import count
from pathlib import Path
from typing import Any

import matplotlib

import logreg_lib
from logreg_lib.live.host import use_host
from logreg_lib.live.seam import Json, Receiver, Still

from ..page.outputs import rich_html, without_colors

Post = Callable[[Json, Sequence[bytes]], None]

MOST_PRINTED = 100_000  # characters for each run of a cell, so that a loop cannot flood the page


class Runner:
    """A lesson's variables and views. Making one makes it the host of this Python."""

    def __init__(self, post: Post) -> None:
        self.post = post
        self.receivers: dict[int, Receiver] = {}
        self.namespace: dict[str, Any] = {"__name__": "__main__", "display": self.display}
        self.namespace["input"] = _refuse_input
        self._numbers = count(1)
        self._running: tuple[str, str] | None = None
        self._printed = 0
        matplotlib.use(f"module://{__package__}.backend")
        use_host(self)

    def handle(self, message: Json, buffers: Sequence[bytes] = ()) -> None:
        try:
            if message["type"] == "run":
                self.run(message["cell"], message["source"])
            elif message["type"] == "view" and (receive := self.receivers.get(message["view"])):
                receive(message["message"], list(buffers))
        finally:
            self.post({"type": "idle"}, [])

    def run(self, cell: str, source: str) -> bool:
        """Run a cell as Jupyter would, and say whether it got to its end."""
        run = str(next(self._numbers))
        self._running, self._printed, ok = (cell, run), 0, True
        self.post({"type": "start", "cell": cell}, [])
        stdout, stderr = Stream(self, "stdout"), Stream(self, "stderr")
        try:
            with redirect_stdout(stdout), redirect_stderr(stderr):
                try:
                    self._execute(source, f"<cell {run}>")
                finally:  # Or the next cell would show this one's figures.
                    if pyplot := sys.modules.get("matplotlib.pyplot"):
                        pyplot.show()
        except BaseException as problem:  # Not even exit() may end the lesson's Python.
            ok = False
            self.output("text", style="error", text=_explain(problem))
        self._running = None
        self.post({"type": "done", "cell": cell, "ok": ok}, [])
        return ok

    def _execute(self, source: str, filename: str) -> None:
        linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
        module = ast.parse(source, filename)
        last = None
        if module.body and isinstance(ending := module.body[-1], ast.Expr):
            module.body.pop()
            last = ast.Expression(ending.value)
        # A cell keeps its asserts, even where Python was started with -OO.
        exec(compile(module, filename, "exec", optimize=0), self.namespace)
        value = last and eval(compile(last, filename, "eval", optimize=0), self.namespace)
        if value is not None and not _ends_in_semicolon(source):
            self.display(value)

    def display(self, value: Any) -> None:
        """Show a value, by the methods that objects offer to Jupyter."""
        kind = type(value)
        if hasattr(kind, "_ipython_display_"):
            value._ipython_display_()
        else:
            html = value._repr_html_() if hasattr(kind, "_repr_html_") else ""
            self.show({"text/html": html, "text/plain": "" if html else repr(value)}, {})

    def show(self, data: Json, metadata: Json, **details: Any) -> None:
        """Show one of Jupyter's bundles, as a saved one is shown."""
        if html := rich_html(data, metadata):
            self.output("markup", html=html, **details)
        else:
            self.print(data.get("text/plain", ""), "result", **details)

    def print(self, text: str, style: str, **details: Any) -> None:
        room = MOST_PRINTED - self._printed
        self._printed += len(text)
        if text and room >= 0:
            ending = "\n… The rest is too long to show." if len(text) > room else ""
            self.output("text", style=style, text=without_colors(text[:room]) + ending, **details)

    def output(self, kind: str, *buffers: bytes, **details: Any) -> None:
        if self._running:
            self.post(
                {"type": "output", "cell": self._running[0], "kind": kind, **details}, buffers
            )

    # The rest is what live.seam.Host asks for.

    def running_cell(self) -> tuple[str, str] | None:
        return self._running

    def connect(self, script: Path, setup: Json, first_picture: bytes, receive: Receiver) -> "Link":
        view = next(self._numbers)
        self.receivers[view] = receive
        return Link(self, view, script, setup, first_picture)

    def show_picture(self, still: Still) -> None:
        about = {"width": still.width, "alt": still.description or still.text}
        self.show({"image/png": still.png}, {"image/png": about})

    def show_text(self, markdown: str) -> Callable[[str], None]:
        self.print(markdown, "result")
        return lambda text: None

    def notebook(self) -> None:
        """The page keeps the learner's work, and knows the code that it sent."""

    def running_code(self) -> str:
        return ""

    def note_verdict(self, status: str, mistake: str) -> None:
        self.post({"type": "verdict", "status": status, "mistake": mistake}, [])


class Link:
    def __init__(
        self, runner: Runner, view: int, script: Path, setup: Json, first_picture: bytes
    ) -> None:
        self._runner, self._view = runner, view
        self._script = script.relative_to(Path(logreg_lib.__file__).parents[1]).as_posix()
        self._setup, self._first_picture = setup, first_picture

    def send(self, message: Json, buffers: Sequence[bytes]) -> None:
        self._runner.post({"type": "view", "view": self._view, "message": message}, buffers)

    def show(self, still: Still) -> None:
        self._runner.output(
            "view", self._first_picture, view=self._view, script=self._script, setup=self._setup
        )

    def close(self) -> None:
        self._runner.receivers.pop(self._view, None)
        self._runner.post({"type": "close", "view": self._view}, [])


class Stream(io.TextIOBase):
    def __init__(self, runner: Runner, style: str) -> None:
        self._runner, self._style = runner, style

    def write(self, text: str) -> int:
        self._runner.print(text, self._style)
        return len(text)


def _ends_in_semicolon(source: str) -> bool:
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    code = [each.string for each in tokens if each.string.strip() and each.type != tokenize.COMMENT]
    return code[-1] == ";"


def _refuse_input(prompt: str = "") -> str:
    raise RuntimeError("This page cannot ask for input. Write the value in the code instead.")


def _explain(problem: BaseException) -> str:
    """The error, after the lines of the lesson that led to it."""
    if hasattr(problem, "_render_traceback_"):
        return "\n".join(problem._render_traceback_())
    # On the site, looking up the lines of a library would fetch its source.
    steps = traceback.walk_tb(problem.__traceback__)
    frames = traceback.StackSummary.extract(steps, lookup_lines=False)
    own = [frame for frame in frames if frame.filename.startswith("<cell ")]
    lines = [f"line {frame.lineno}: {frame.line}\n" for frame in own[-5:]]
    if isinstance(problem, SyntaxError) and problem.text:
        lines.append(f"line {problem.lineno}: {problem.text.strip()}\n")
        return "".join([*lines, f"{type(problem).__name__}: {problem.msg}"])
    described = traceback.TracebackException.from_exception(problem, lookup_lines=False)
    return "".join([*lines, *described.format_exception_only()]).rstrip()
