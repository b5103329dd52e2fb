"""A stock JupyterLite that can run the course, for benchmarks/site.py to measure against."""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from platformdirs import user_cache_path

from logreg_cli.export.pyodide import ENGINE, LOCK, STDLIB, Pyodide
from tools.browser import ROOT

VERSION = "0.8.8"
CACHE = user_cache_path("logreg") / f"jupyterlite-{VERSION}"
# What the kernel and the course need beyond Pyodide's packages, and what those need in turn.
ADDED = {
    "comm": [],
    "psygnal": [],
    "ipywidgets": ["comm", "ipython", "traitlets"],
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
    "logreg-lib": ["numpy", "matplotlib", "anywidget"],
}
KERNEL = ["micropip", "ipython", "jedi", "typing-extensions"]


def run(*command, **options):
    subprocess.run(
        [str(part) for part in command], check=True, stdout=subprocess.DEVNULL, **options
    )


def build_application(lesson):
    """The slow part, which is kept in CACHE."""
    with tempfile.TemporaryDirectory() as folder:
        builder = venv.EnvBuilder(with_pip=True)
        builder.create(Path(folder, "env"))
        python = builder.ensure_directories(Path(folder, "env")).env_exe
        pins = [f"jupyterlite-core=={VERSION}", f"jupyterlite-pyodide-kernel=={VERSION}"]
        run(python, "-m", "pip", "install", *pins, "anywidget", "jupyter-server")
        pure = ["--no-deps", "--only-binary=:all:", "--platform=any", "--dest", CACHE / "wheels"]
        run(python, "-m", "pip", "download", *pure, *list(ADDED)[:-1])
        options = ["--contents", lesson, "--output-dir", Path(folder, "out"), "--no-sourcemaps"]
        run(python, "-m", "jupyterlite_core", "build", *options, cwd=folder)
        shutil.move(Path(folder, "out"), CACHE / "application")


def build(folder: Path, pyodide: Pyodide, lesson: Path) -> None:
    if not (CACHE / "application").exists():
        build_application(lesson)
    shutil.copytree(CACHE / "application", folder)
    shutil.copy(lesson, folder / "files")

    runtime = folder / "static/pyodide"
    shutil.copytree(CACHE / "wheels", runtime)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", runtime, ROOT)
    names = pyodide.with_dependencies([*pyodide.required, *KERNEL])
    packages = {n: pyodide.packages[n] | {"file_name": pyodide.wheel(n).name} for n in names}
    for name, depends in ADDED.items():
        module = name.replace("-", "_")
        (wheel,) = runtime.glob(f"{module}-*.whl")
        packages[name] = packages["numpy"] | {
            "name": name,
            "version": wheel.name.split("-")[1],
            "file_name": wheel.name,
            "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
            "imports": [module],
            "depends": depends,
        }
    for file in [
        *(pyodide.folder / name for name in [*ENGINE, STDLIB]),
        *map(pyodide.wheel, names),
    ]:
        shutil.copy(file, runtime)
    (runtime / LOCK).write_text(json.dumps({"info": pyodide.info, "packages": packages}))

    settings = json.loads((folder / "jupyter-lite.json").read_text())
    config = settings["jupyter-config-data"]
    config["exposeAppInBrowser"] = True
    plugin = "@jupyterlite/pyodide-kernel-extension:kernel"
    kernel = config.setdefault("litePluginSettings", {}).setdefault(plugin, {})
    kernel |= {"pyodideUrl": "./static/pyodide/pyodide.mjs", "disablePyPIFallback": True}
    (folder / "jupyter-lite.json").write_text(json.dumps(settings))
