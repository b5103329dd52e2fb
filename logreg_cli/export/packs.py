"""Python for the pages, cut so that a lesson first fetches only the files that it opens.

Every file of Python, of the wheels and of the library is in an *archive*, a zip that a page can
fetch when one of its files is first opened. To find the files that are sure to be opened, each
lesson is rehearsed in Pyodide, under Node.js. Those go into *packs*, as bytecode, which a page
fetches at once: Python's own, those that most lessons share, and the lesson's own.
"""

import gzip
import hashlib
import io
import json
import re
import shutil
import subprocess
import zipfile
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..page.lesson import Lesson
from ..page.site import COMMAND, LIBRARY
from .pyodide import ENGINE, PICTURES, PYTHON, STDLIB, Pyodide

HERE = Path(__file__).parent
FOLDER = "python"
STDLIB_ROOT = f"/lib/python{PYTHON}/"
PACKAGES_ROOT = f"{STDLIB_ROOT}site-packages/"
HOME = "/home/pyodide/"
INDEX = "/archives.json"
SECONDS_FOR_A_LESSON = 180
OLDEST_NODE = 20
PYTHON_BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)

# What a learner is likely to do in any lesson, though its cells do not.
HABITS = """
import math, random, warnings
import matplotlib.pyplot as plt, numpy.linalg, numpy.random
from logreg_cli.python.bridge import warm_up
from logreg_lib import explore
warm_up()
def height(a):
    return a
moved = explore(lambda ax, a: ax.plot([0, height(a)]), a=(0.0, 1.0))
moved.edit(moved.formula + " / 2")
moved.set(a=1.0)
moved.frame()
plt.plot([0, 1])
plt.show()
warnings.warn(str(numpy.unique(numpy.median([[1.0]], axis=0))))
misspelled
"""


def build_runtime(
    lessons: list[Lesson], data: dict[str, bytes], pyodide: Pyodide
) -> tuple[dict[str, bytes], dict, list[str]]:
    """The site's files, what static/python.js needs for each lesson, and the cells that fail.

    The files in `data` will lie in the folder where the lessons run.
    """
    files = {name: (pyodide.folder / name).read_bytes() for name in [*ENGINE, STDLIB]}
    files |= {wheel.name: wheel.read_bytes() for wheel in pyodide.wheel_hashes()}

    def add(stem: str, suffix: str, content: bytes) -> str:
        """Named after its content, so that no browser keeps an old one."""
        name = f"{stem}-{hashlib.sha256(content).hexdigest()[:10]}.{suffix}"
        files[name] = content
        return name

    library = add("logreg_lib", "zip", _zipped(_library()))
    roots = {STDLIB: STDLIB_ROOT, library: PACKAGES_ROOT, add("files", "zip", _zipped(data)): HOME}
    roots |= {pyodide.wheel(name).name: PACKAGES_ROOT for name in pyodide.required}
    index = {name: {"root": root, "files": _listing(files[name])} for name, root in roots.items()}
    first = {INDEX: json.dumps(index).encode()}
    lock, own = pyodide.optional_lock(), {}
    failures: list[str] = []

    if node := _node():
        contents, opened, failures = _rehearse(node, lessons, files, first[INDEX], lock)
        uses = Counter(path for paths in opened.values() for path in paths)
        common = {path for path, count in uses.items() if count > len(lessons) / 2}
        packaged = {path for path in common if path.startswith(PACKAGES_ROOT)}

        def pack(stem: str, paths: set[str]) -> str:
            return add(stem, "pack", _pack({path: contents[path] for path in sorted(paths)}))

        contents |= first
        shared = [pack("python", {INDEX, *common - packaged}), pack("common", packaged)]
        own = {name: pack("lesson", paths - common) for name, paths in opened.items()}
        start = {"packs": shared, "archives": [], "lock": lock}
    else:
        print(f"Node.js {OLDEST_NODE} or later was not found, so the pages will start more slowly.")
        print("Nor could their cells be tried in a browser's Python.")
        wheels = [pyodide.wheel(name).name for name in pyodide.with_dependencies(PICTURES)]
        packs = [add("python", "pack", _pack(first))]
        start = {"packs": packs, "archives": [STDLIB, library, *wheels], "lock": lock}

    python = {"isLocal": False, "start": start, "sizes": pyodide.sizes()}
    # Some servers do not know .mjs for JavaScript, and browsers then refuse to run it.
    placed = {f"{FOLDER}/{name.replace('.mjs', '.js')}": files[name] for name in files}
    return placed, {each.name: python | {"pack": own.get(each.name)} for each in lessons}, failures


def solved(lesson: Lesson) -> dict[str, str]:
    """Each exercise's cell as the lesson's solution would have it, by the cell's id."""
    sources, waiting = {}, None
    for cell in lesson.cells:
        if cell.checks:
            waiting = cell
        elif waiting and (block := PYTHON_BLOCK.search(cell.source.partition("Solution")[2])):
            sources[waiting.id] = "\n".join([block[1], *waiting.checks])
            waiting = None
    return sources


def _node() -> str | None:
    node = shutil.which("node")
    version = subprocess.run([node, "--version"], capture_output=True).stdout if node else b""
    major = re.match(rb"v(\d+)", version)
    return node if major and int(major[1]) >= OLDEST_NODE else None


def licenses(pyodide: Pyodide) -> str:
    texts = [(HERE / "pyodide-licenses.txt").read_text(encoding="utf-8")]
    for wheel in pyodide.wheel_hashes():
        with zipfile.ZipFile(wheel) as archive:
            for name in archive.namelist():
                if re.search(r"(?i)/(licen[cs]e|copying|notice)(?!.*(\.pyc?|/)$)", name):
                    text = archive.read(name).decode(errors="replace")
                    texts.append(f"==== {wheel.name}: {name}\n\n{text}")
    return "\n\n".join(texts)


def _library() -> dict[str, bytes]:
    files = sorted([*LIBRARY.rglob("*.py"), *LIBRARY.glob("data/*.*"), *COMMAND.rglob("*.py")])
    return {file.relative_to(LIBRARY.parent).as_posix(): file.read_bytes() for file in files}


def _zipped(files: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            # A ZipInfo has a fixed date, so the same files always make the same archive.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _listing(archive: bytes) -> list[str]:
    names = zipfile.ZipFile(io.BytesIO(archive)).namelist()
    return [name for name in names if not name.endswith(("/", ".pyi"))]


def _pack(contents: dict[str, bytes]) -> bytes:
    """A line of JSON with each path and size, then the files. Few hosts would compress it."""
    sizes = json.dumps({path: len(content) for path, content in contents.items()})
    return gzip.compress(b"".join([sizes.encode(), b"\n", *contents.values()]), mtime=0)


def _rehearse(
    node: str, lessons: list[Lesson], files: dict[str, bytes], index: bytes, lock: Any
) -> tuple[dict[str, bytes], dict[str, set[str]], list[str]]:
    """The contents of the files that are opened, each lesson's paths, and the cells that fail."""
    with TemporaryDirectory() as name:
        scratch = Path(name)
        for file, content in files.items():
            (scratch / file).write_bytes(content)
        (scratch / "archives.json").write_bytes(index)

        def run(title: str, cells: list[tuple[str, str]]) -> Any:
            command = [node, str(HERE / "rehearse.js"), name]
            plan = json.dumps({"lock": lock, "cells": cells}).encode()
            try:
                done = subprocess.run(
                    command, input=plan, capture_output=True, timeout=SECONDS_FOR_A_LESSON
                )
            except subprocess.TimeoutExpired:
                raise ValueError(f"{title} runs for over {SECONDS_FOR_A_LESSON} s.") from None
            if done.returncode:
                reason = done.stderr.decode(errors="replace").strip()[-600:]
                raise ValueError(f"Node.js could not run {title}:\n{reason}")
            return json.loads((scratch / "report.json").read_bytes())

        # Making matplotlib's list of fonts opens them all, so that is done once, beforehand.
        run("Pyodide", [("", "import matplotlib.font_manager")])
        opened, failures = {}, []
        for lesson in lessons:
            print(f"Rehearsing {lesson.name}", flush=True)
            cells = [(c.id, c.source) for c in lesson.code if not c.large_packages]
            extras = [("", source) for source in [*solved(lesson).values(), HABITS]]
            report = run(lesson.name, cells + extras)
            opened[lesson.name] = set(report["opened"])
            strict = {cell.id for cell in lesson.code if not cell.may_fail}
            for cell, error in report["errors"]:
                if cell in strict:
                    failures.append(f"{lesson.name}, cell {cell}: in a browser it fails.\n{error}")
        paths = set().union(*opened.values())
        return {path: (scratch / f"kept{path}").read_bytes() for path in paths}, opened, failures
