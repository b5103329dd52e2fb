"""Jupyter as the host: a view is an anywidget, followed by outputs that are saved with the file."""

import os
import re
from base64 import b64encode
from collections.abc import Callable, Container, Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from .seam import BUTTON, Json, Receiver, Still

HERE = Path(__file__).parent

# In a trusted notebook with no kernel, JupyterLab prints an error where the view used to be.
HIDE_DEAD_VIEWS = (
    "<style>.logreg-caption pre{white-space:pre-wrap}"
    ".jp-OutputArea-child:not(.logreg-live):is("
    ":has(+ * .logreg-caption.alone),:has(+ * + * .logreg-caption.pictured)){display:none}</style>"
)
HOW_TO_GO_LIVE = f"<p><em>This is a saved picture. Run the cells, or press</em> {BUTTON}</p>"


class Jupyter:
    def running_cell(self) -> tuple[str, str] | None:
        if _kernel() is None:
            return None
        request = _kernel().get_parent()
        # Programs that run a notebook send no cell id; the cell's code does as well.
        cell = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")
        run = request.get("header", {}).get("msg_id", "")
        return cell or run, run

    def connect(self, script: Path, setup: Json, first_picture: bytes, receive: Receiver) -> "Link":
        return Link(_widget_class(script)(setup=setup, first_picture=first_picture), receive)

    def show_picture(self, still: Still) -> None:
        bundle = {"image/png": b64encode(still.png).decode(), "text/plain": still.text}
        about = {"width": still.width, "alt": still.description}
        display(bundle, raw=True, metadata={"image/png": about})

    def show_text(self, markdown: str) -> Callable[[str], None]:
        def bundle(text: str) -> Json:
            return {"text/markdown": text, "text/plain": text}

        handle = display(bundle(markdown), raw=True, display_id=True)
        return lambda text: handle and handle.update(bundle(text), raw=True)

    def notebook(self) -> Path | None:
        """Jupyter's server names it. nbval and other programs that run a notebook do not."""
        name = os.environ.get("JPY_SESSION_NAME")
        return Path(name) if name and _kernel() else None

    def running_code(self) -> str:
        return _kernel().get_parent()["content"].get("code", "") if _kernel() else ""

    def note_verdict(self, status: str, mistake: str) -> None:
        pass


class Link:
    def __init__(self, widget: Any, receive: Receiver) -> None:
        self._widget = widget
        self._listener = lambda _, message, buffers: receive(message, list(map(bytes, buffers)))
        widget.on_msg(self._listener)
        _quiet_views().add(widget.model_id)

    def send(self, message: Json, buffers: Sequence[bytes]) -> None:
        self._widget.send(message, list(buffers))

    def show(self, still: Still) -> None:
        """Separate outputs, since one that holds a dead widget shows nothing else."""
        self._widget.stills = 2 if still.png else 1
        view, metadata = self._widget._repr_mimebundle_()
        display({**view, "text/plain": ""}, metadata=metadata, raw=True)
        if still.png:
            Jupyter().show_picture(still)
        body = still.html or still.text and f"<pre>{escape(still.text)}</pre>"
        kind, advice = ("pictured", HOW_TO_GO_LIVE) if still.png else ("alone", "")
        html = f'{HIDE_DEAD_VIEWS}<div class="logreg-caption {kind}">{body}{advice}</div>'
        display({"text/html": html, "text/plain": "" if still.png else still.text}, raw=True)

    def close(self) -> None:
        _quiet_views().discard(self._widget.model_id)
        self._widget.on_msg(self._listener, remove=True)
        self._widget.layout.close()  # It is a widget too, and stays in memory until closed.
        self._widget.close()


@cache
def _widget_class(script: Path) -> type:
    class Widget(anywidget.AnyWidget):
        _esm = f'import view from "{_address(script)}";\n{_read(HERE / "jupyter.js")}'
        _css = _read(HERE / "jupyter.css") + _read(script.with_suffix(".css"))
        setup = traitlets.Dict().tag(sync=True)
        first_picture = traitlets.Bytes().tag(sync=True)
        stills = traitlets.Int().tag(sync=True)

    # anywidget keeps one style sheet for each class name.
    return type(f"{script.parent.name}_{script.stem}", (Widget,), {"__module__": __name__})


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _address(script: Path) -> str:
    """An address that holds the module itself, and all that it imports: no server has them."""
    imported = r'(?<= from ")\..+\.js'
    source = re.sub(imported, lambda name: _address(script.parent / name[0]), _read(script))
    return f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"


def _kernel() -> Any:
    return getattr(get_ipython(), "kernel", None)


@cache
def go_on_after_errors() -> None:
    """JupyterLab has cleared the outputs of all the cells that it sent along with this one.

    After an error, the kernel would drop the rest and leave them blank. The hook is private to
    ipykernel. Cells that are sent later stop at an error, as in any notebook.
    """
    kernel = _kernel()
    if not hasattr(kernel, "_abort_queues"):
        return
    abort, sent = kernel._abort_queues, kernel.get_parent()["header"]["date"]

    def abort_if_sent_later(*args: Any) -> None:
        if (kernel.get_parent()["header"]["date"] - sent).total_seconds() > 2:
            abort(*args)

    kernel._abort_queues = abort_if_sent_later


@cache
def _quiet_views() -> set[str]:
    """The ids of views whose requests do not mark the kernel as busy.

    At each "busy" JupyterLab fetches a new tab icon and redraws its status bar, which costs
    about as much as the frame. "idle" is still sent, since clients wait for it. The hook is
    private to ipykernel; without it frames are slower, and nothing else changes.
    """
    views: set[str] = set()
    if hasattr(_kernel(), "_publish_status"):
        _skip_busy(_kernel(), views)
    return views


def _skip_busy(kernel: Any, views: Container[str]) -> None:
    publish = kernel._publish_status

    def publish_unless_quiet(*args: Any, **options: Any) -> None:
        quiet = args == ("busy", "shell") and not options
        if not (quiet and kernel.get_parent("shell")["content"].get("comm_id") in views):
            publish(*args, **options)

    kernel._publish_status = publish_unless_quiet
