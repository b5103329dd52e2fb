"""What an instructor's own cells may expect of Jupyter: magics, and IPython.display."""

from typing import Any

from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from traitlets.config import Config

from logreg_lib.live.seam import Json

from ..page.outputs import WIDGET
from .runner import Post, Runner

NO_WIDGETS = "This page cannot show an ipywidget. Give it to explore, or use explore's controls.\n"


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

    def publish(self, data: Json, metadata: Json | None = None, *_: Any, **options: Any) -> None:
        if WIDGET in data:
            return self._runner.print(NO_WIDGETS, "stderr")
        name = (options.get("transient") or {}).get("display_id")
        self._runner.show(data, metadata or {}, display=name, updates=options.get("update", False))

    def clear_output(self, wait: bool = False) -> None:
        self._runner.output("clear")
