"""Pyodide, the Python that runs in a browser: its official files, or a local copy of them."""

import hashlib
import json
import ssl
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.request import urlopen

import certifi
from platformdirs import user_cache_path

from logreg_lib.files import write_whole

from ..page.cells import ON_REQUEST

VERSION = "314.0.8"
PYTHON = "3.14"
LOCK = "pyodide-lock.json"
STDLIB = "python_stdlib.zip"
ENGINE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]

# What the library needs, for pictures and for tables.
PICTURES = ["numpy", "matplotlib"]
TABLES = ["pandas", "python-calamine", "charset-normalizer"]


@dataclass(frozen=True)
class Release:
    core_address: str
    hashes: dict[str, str]
    """Of the core files. One of them is the lock file, which has those of the packages."""
    package_address: str
    newer: dict[str, tuple[str, str]]
    """Packages that pip fetches in place of Pyodide's own: each one's file and its hash."""


OFFICIAL = Release(
    core_address=f"https://cdn.jsdelivr.net/npm/pyodide@{VERSION}/",
    hashes={
        LOCK: "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
        STDLIB: "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
        "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
        "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
        "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    },
    package_address=f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/",
    newer={
        # Pyodide's is too old to tell a workbook's #N/A from an empty cell.
        "python-calamine": (
            "python_calamine-0.12.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
            "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603",
        )
    },
)


class Pyodide:
    """A folder of Pyodide's files, as its lock file describes them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        for name in [LOCK, STDLIB, *ENGINE]:
            if not (folder / name).is_file():
                raise ValueError(f"{folder} is not a copy of Pyodide {VERSION}: it has no {name}.")
        try:
            lock = json.loads((folder / LOCK).read_bytes())
            self.info: dict[str, str] = lock["info"]
            self.packages: dict[str, Any] = lock["packages"]
            python = self.info["python"]
        except (ValueError, KeyError, TypeError):
            raise ValueError(f"{folder / LOCK} is not Pyodide's lock file.") from None
        if not python.startswith(f"{PYTHON}."):
            raise ValueError(f"{folder} has Python {python}. The site needs Pyodide {VERSION}.")
        self.required = self.with_dependencies([*PICTURES, *TABLES])
        offered = self.with_dependencies(n for n in ON_REQUEST.values() if n in self.packages)
        self.optional = [name for name in offered if name not in self.required]

    def with_dependencies(self, names: Iterable[str]) -> list[str]:
        found, waiting = set(), list(names)
        while waiting:
            name = _normalized(waiting.pop())
            if name not in self.packages:
                raise ValueError(f"The Pyodide in {self.folder} lacks {name}.")
            if name not in found:
                found.add(name)
                waiting += self.packages[name]["depends"]
        return sorted(found)

    def wheel(self, name: str) -> Path:
        return self.folder / self.packages[name]["file_name"]

    def wheel_hashes(self) -> dict[Path, str]:
        names = [*self.required, *self.optional]
        return {self.wheel(name): self.packages[name]["sha256"] for name in names}

    def sizes(self) -> dict[str, dict[str, int]]:
        """For each package that loads on request, the bytes of all that it brings with it."""
        return {
            name: {
                part: self.wheel(part).stat().st_size
                for part in self.with_dependencies([name])
                if part in self.optional
            }
            for name in ON_REQUEST.values()
            if name in self.optional
        }

    def optional_lock(self) -> dict[str, Any]:
        """The lock file that a page gets. The required packages reach it by another way."""
        packages = {name: dict(self.packages[name]) for name in self.optional}
        for package in packages.values():
            package["depends"] = [n for n in map(_normalized, package["depends"]) if n in packages]
        return {"info": self.info, "packages": packages}


def local_copy(folder: Path, release: Release = OFFICIAL) -> Pyodide:
    pyodide = Pyodide(folder)
    _take_newer_wheels(pyodide, release)
    for wheel, expected in pyodide.wheel_hashes().items():
        if not _is_intact(wheel, expected):
            raise ValueError(f"{wheel} is missing, or is not the file that {LOCK} describes.")
    return pyodide


def download(release: Release = OFFICIAL, folder: Path | None = None) -> Pyodide:
    """Fetch the files that `folder`, by default the user's cache, does not have yet."""
    folder = folder or _cache()
    folder.mkdir(parents=True, exist_ok=True)
    _fetch_all(release.core_address, {folder / n: digest for n, digest in release.hashes.items()})
    pyodide = Pyodide(folder)
    _take_newer_wheels(pyodide, release)
    _fetch_all(release.package_address, pyodide.wheel_hashes())
    return pyodide


def _cache() -> Path:
    return user_cache_path("logreg") / f"pyodide-{VERSION}"


def _take_newer_wheels(pyodide: Pyodide, release: Release) -> None:
    for name, (file, expected) in release.newer.items():
        wheel = pyodide.folder / file
        if not _is_intact(wheel, expected) and not _is_intact(wheel := _cache() / file, expected):
            _fetch_with_pip(wheel, expected)
        pyodide.packages[name] |= {"file_name": str(wheel.absolute()), "sha256": expected}


def _fetch_with_pip(wheel: Path, expected: str) -> None:
    name, version, *_, platform = wheel.stem.split("-")
    command = [sys.executable, "-m", "pip", "download", f"{name}=={version}", "--no-deps"]
    command += ["--only-binary=:all:", f"--python-version={PYTHON}", f"--platform={platform}"]
    with tempfile.TemporaryDirectory() as scratch:
        pip = subprocess.run([*command, "--dest", scratch], capture_output=True, text=True)
        if not _is_intact(Path(scratch, wheel.name), expected):
            reason = pip.stderr.strip().rpartition("\n")[2] if pip.returncode else "wrong hash"
            advice = "Try again, or put that file into the folder that you give with --pyodide."
            raise ValueError(f"pip could not fetch {wheel.name} ({reason}). {advice}")
        wheel.parent.mkdir(parents=True, exist_ok=True)
        write_whole(wheel, Path(scratch, wheel.name).read_bytes())


def _fetch_all(address: str, hashes: dict[Path, str]) -> None:
    if missing := [file for file, expected in hashes.items() if not _is_intact(file, expected)]:
        print(f"Fetching {len(missing)} files from {address}", flush=True)
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda file: _fetch(address + file.name, file, hashes[file]), missing))


def _fetch(address: str, file: Path, expected: str) -> None:
    advice = f"Try again, or give a copy of Pyodide {VERSION} with --pyodide FOLDER."
    # python.org's Python for macOS comes with no certificates of its own.
    (context := ssl.create_default_context()).load_verify_locations(certifi.where())
    try:
        with urlopen(address, timeout=30, context=context) as response:
            content = response.read()
    except (OSError, HTTPException) as problem:
        reason = getattr(problem, "reason", problem)
        raise ValueError(f"Could not fetch {address} ({reason}). {advice}") from None
    if hashlib.sha256(content).hexdigest() != expected:
        raise ValueError(f"{address} has the wrong hash, so it was not kept. {advice}")
    write_whole(file, content)


def _is_intact(file: Path, expected: str) -> bool:
    return file.is_file() and hashlib.sha256(file.read_bytes()).hexdigest() == expected


def _normalized(name: str) -> str:
    return name.lower().replace("_", "-").replace(".", "-")
