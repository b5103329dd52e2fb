"""What an instructor's own cells may expect of Jupyter: magics, and IPython.display."""

from base64 import b64encode
from typing import Any

from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from traitlets.config import Config

from .runner import Post, Runner

WIDGET = "application/vnd.jupyter.widget-view+json"
NO_WIDGETS = "Slides cannot show an ipywidget. Use explore, with sliders, lists and checkboxes.\n"
NO_SCRIPTS = "Slides do not run an output's JavaScript. Show this one in JupyterLab.\n"


class Shell(InteractiveShell):
    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        """Figures are inline already, whatever %matplotlib asks for."""
        return None, "inline"

    def enable_gui(self, gui: str | None = None) -> None:
        """There are no windows."""


class NotebookRunner(Runner):
    def __init__(self, post: Post) -> None:
        super().__init__(post)
        config = Config({"HistoryManager": {"enabled": False}})
        self._shell = Shell.instance(user_ns=self.namespace, config=config)
        self._shell.display_pub = Publisher(self)

    def _execute(self, source: str, filename: str) -> None:
        super()._execute(self._shell.transform_cell(source), filename)

    def display(self, value: Any) -> None:
        display(value)


class Publisher(DisplayPublisher):
    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self._runner = runner

    def publish(self, data: dict[str, Any], *args: Any, **options: Any) -> None:
        if WIDGET in data:
            self._runner.print(NO_WIDGETS, "stderr")
        elif "<script" in data.get("text/html", "") or "application/javascript" in data:
            self._runner.print(NO_SCRIPTS, "stderr")
        elif html := _html(data):
            self._runner.output("markup", html=html)
        else:
            self._runner.print(data.get("text/plain", ""), "result")

    def clear_output(self, wait: bool = False) -> None:
        """The default would print a terminal's control codes."""


def _html(data: dict[str, Any]) -> str:
    if html := data.get("text/html") or data.get("image/svg+xml"):
        return html
    if text := data.get("text/markdown") or data.get("text/latex"):
        from ..page.markup import markdown  # It is slow to load, and seldom needed.

        return markdown(text)
    for kind in ("image/png", "image/jpeg", "image/gif"):
        if picture := data.get(kind):
            encoded = picture if isinstance(picture, str) else b64encode(picture).decode()
            return f'<img src="data:{kind};base64,{encoded}" alt="A picture">'
    return ""
