"""JupyterLab, opened at the first lesson."""

import os
from pathlib import Path

from jupyterlab import labapp

from .copies import out_of_date
from .lessons import lessons_in

SNAPS = Path("/snap/bin")


def settings(folder: Path, options: list[str]) -> list[str]:
    """JupyterLab's arguments. The user's own options win over ours."""
    ours = [f"--ServerApp.root_dir={folder}"]
    ours += [f"--LabApp.default_url=/lab/tree/{lessons_in(None)[0].name}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        ours.append("--allow-root")
    if out_of_date(folder) and "--debug" not in options:
        ours.append("--ServerApp.log_level=WARN")  # Or the log would push our notice out of sight.
    given = {option.partition("=")[0] for option in options}
    return [option for option in ours if option.partition("=")[0] not in given] + options


def hide_token_from_other_users() -> None:
    """Jupyter hands the browser its token in a file, which a snap cannot read in a dot folder."""
    if SNAPS.is_dir() and "JUPYTER_RUNTIME_DIR" not in os.environ:
        (private := Path.home() / "jupyter-runtime").mkdir(mode=0o700, exist_ok=True)
        os.environ["JUPYTER_RUNTIME_DIR"] = str(private)


def open_lab(folder: Path, options: list[str]) -> None:
    hide_token_from_other_users()
    labapp.main(argv=settings(folder, options))
