"""The files that a class handed in, in a folder or in an LMS's zip, and whose each one is."""

import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePath
from typing import Any

from logreg_lib.exercises.record import Entry, merged, read_record

# Each has the student's name, and then a number that tells namesakes apart.
MOODLE = re.compile(r"([^/]+_\d+)_assignsubmission_")
CANVAS = re.compile(r"(?:^|/)([^/_]+)(?:_LATE|_late)?(_\d+)_\d+_[^/]+$")
OWN_NAME = re.compile(r"[-_ /]*(logreg-work|homework)[^/]*$|\.\w+$")
UNREADABLE = ValueError, OSError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error


def student_of(file: PurePath) -> str:
    """`file` is a path within what was handed in."""
    path = file.as_posix()
    if found := MOODLE.search(path) or CANVAS.search(path):
        return "".join(found.groups())
    return OWN_NAME.sub("", path) or file.stem


def records_in(source: Path) -> Iterator[tuple[str, list[Entry]]]:
    """Each student's name and entries. A file that cannot be read is named, and passed over."""
    if not (source.is_dir() or zipfile.is_zipfile(source)):
        raise ValueError(f"{source} is neither a folder nor a zip file.")
    by_student: dict[str, list[tuple[str, Any]]] = defaultdict(list)
    for name, open_file in _files(source):
        if not any(part.startswith((".", "__MACOSX")) for part in name.parts):
            by_student[student_of(name)].append((str(name), open_file))
    for student, files in sorted(by_student.items()):
        records = []
        for label, open_file in files:
            try:
                with open_file() as file:
                    records.append(read_record(file))
            except UNREADABLE as problem:
                print(f"Skipped {label!r}: {problem}.")
        if records:
            yield student, merged([entry for record in records for entry in record])


def _files(source: Path) -> list[tuple[PurePath, Any]]:
    if source.is_dir():
        files = filter(Path.is_file, source.rglob("*"))
        return [(file.relative_to(source), partial(file.open, "rb")) for file in files]
    archive = zipfile.ZipFile(source)
    members = (member for member in archive.infolist() if not member.is_dir())
    return [(PurePath(member.filename), partial(archive.open, member)) for member in members]
