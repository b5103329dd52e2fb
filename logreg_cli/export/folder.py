"""Puts a site in a folder, by the rule in files.py. Its manifest is the record of what we wrote."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from logreg_lib.files import write_whole

MANIFEST = "logreg-export.json"
VERSION = 1
STAGING = ".logreg-partial"

Digests = dict[str, str]


def refuse_if_in_the_way(folder: Path, names: Iterable[str]) -> Digests:
    """Make sure that these files may be written, and return those of ours that are unchanged."""
    ours = _unchanged(folder)
    for name in names:
        path = folder / name
        blockers = [parent for parent in path.parents if parent.exists() and not parent.is_dir()]
        if os.path.lexists(path) and name not in ours:
            blockers.append(path)
        if blockers:
            raise ValueError(
                f"{blockers[0]} is in the way: it was changed after the last export, or no export "
                "has it on record. Move it, or choose another folder. Nothing was changed."
            )
    return ours


def write_site(folder: Path, files: dict[str, bytes]) -> None:
    ours = refuse_if_in_the_way(folder, files)
    new = {name: _digest(content) for name, content in files.items()}
    staging = folder / STAGING
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir(parents=True)
    try:
        # All is written before anything is replaced, so that a full disk leaves the old site whole.
        staged = {name: staging / str(number) for number, name in enumerate([*files, MANIFEST])}
        for name, content in (files | {MANIFEST: _manifest(files=new)}).items():
            write_whole(staged[name], content)
        # Until the moves are over, a file is ours in its old form and in its new one.
        write_whole(folder / MANIFEST, _manifest(files=ours, arriving=new))
        for name in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        for name in sorted(files, key=lambda name: "/" not in name):  # Pages after what they load.
            staged[name].replace(folder / name)
        for name in ours.keys() - files.keys():
            (folder / name).unlink()
            with suppress(OSError):  # The folder has more in it.
                for parent in Path(name).parents[:-1]:
                    (folder / parent).rmdir()
        staged[MANIFEST].replace(folder / MANIFEST)
    finally:
        shutil.rmtree(staging)


def _manifest(**lists: Digests) -> bytes:
    return json.dumps({"version": VERSION, **lists}, indent=1).encode()


def _unchanged(folder: Path) -> Digests:
    """The files that the manifest lists, and that still are as it says."""
    if not os.path.lexists(folder / MANIFEST):
        return {}
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["version"] != VERSION:
            raise ValueError
        listed = [*manifest["files"].items(), *manifest.get("arriving", {}).items()]
    except (ValueError, KeyError, TypeError, AttributeError):
        raise ValueError(
            f"{folder / MANIFEST} is damaged, or is from another version of logreg. "
            "Choose another folder."
        ) from None
    return {
        name: digest
        for name, digest in listed
        if _lies_in(folder, folder / name) and _digest((folder / name).read_bytes()) == digest
    }


def _lies_in(folder: Path, path: Path) -> bool:
    return path.is_file() and not path.is_symlink() and folder.resolve() in path.resolve().parents


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
