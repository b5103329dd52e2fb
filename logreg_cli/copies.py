"""A learner's copies of the lessons: making them, and telling when they are out of date."""

import hashlib
import json
import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from logreg_lib.files import write_new, write_whole

from .lessons import ORIGINALS, lessons_in, read_course

# A copy may have been edited, so only a record can say which edition it was made from.
RECORD = ".logreg-editions.json"
RECORD_FORMAT = 1


def copy_lessons(folder: Path) -> list[Path]:
    """Add the lessons that the folder lacks, and return them."""
    folder.mkdir(parents=True, exist_ok=True)
    recorded = read_record(folder)
    added, editions = [], dict(recorded or {})
    for original in lessons_in(None):
        copy = folder / original.name
        with suppress(FileExistsError):
            write_new(copy, original.read_bytes())
            added.append(copy)
        if (edition := _edition(original)) == _edition(copy):
            editions[copy.name] = edition
    if recorded is not None and editions != recorded:
        record = {"format": RECORD_FORMAT, "editions": editions}
        write_whole(folder / RECORD, json.dumps(record, indent=1).encode())
    for name in read_course(None).files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            write_new(folder / name, (ORIGINALS / name).read_bytes())
    _trust_originals()
    return added


def out_of_date(folder: Path) -> list[Path]:
    """The copies that cannot be read, or neither match today's lesson nor were made from it."""
    recorded = read_record(folder) or {}
    return [
        copy
        for original in lessons_in(None)
        if (copy := folder / original.name).exists()
        and (
            is_damaged(copy) or _edition(original) not in (recorded.get(copy.name), _edition(copy))
        )
    ]


def is_damaged(copy: Path) -> bool:
    return not _edition(copy)


def set_aside(copy: Path) -> Path:
    """Rename a copy to a name that is free. It stays in its folder, beside any data it reads."""
    names = (copy.with_stem(f"{copy.stem}-earlier{number}") for number in count(1))
    return copy.rename(next(name for name in names if not os.path.lexists(name)))


def _edition(lesson: Path) -> str:
    """A digest of the text and code, which running the lesson does not change. "" if unreadable."""
    try:
        sources = ["".join(cell["source"]) for cell in json.loads(lesson.read_bytes())["cells"]]
    except (OSError, ValueError, KeyError, TypeError):
        return ""
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:16]


def read_record(folder: Path) -> dict[str, str] | None:
    """Each copy's edition. None if the record is damaged or of another format, and so not ours."""
    if not os.path.lexists(folder / RECORD):
        return {}
    with suppress(OSError, ValueError, KeyError, TypeError):
        record = json.loads((folder / RECORD).read_bytes())
        if record["format"] == RECORD_FORMAT:
            return dict(record["editions"])
    return None


def _trust_originals() -> None:
    """Spare the learner JupyterLab's question before a lesson's button.

    A signature is of the content, so it vouches for no copy that has been changed.
    """
    import nbformat.sign  # It is slow to load, and the other commands do without.

    notary = nbformat.sign.NotebookNotary()
    for original in lessons_in(None):
        notary.sign(nbformat.read(original, as_version=4))
    notary.store.close()
