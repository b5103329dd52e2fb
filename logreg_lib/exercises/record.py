"""The record of a learner's work, as a file. docs/development.md describes it.

The site keeps the same record, in logreg_cli/static/record.js.
"""

import json
from typing import Any, BinaryIO

FILE = "logreg-work.json"
HEADER = {"format": "logreg-work", "version": 2}
MOST_BYTES = 5_000_000
TEXTS = {
    "pick": ["letter", "text"],
    "verdict": ["status", "mistake", "source"],
    "code": ["source", "original"],
}

Entry = dict[str, Any]  # lesson, cell, kind, `at` in ms since 1970, and the texts of its kind


def read_record(file: BinaryIO) -> list[Entry]:
    """Its entries, oldest first."""
    if len(content := file.read(MOST_BYTES + 1)) > MOST_BYTES:
        raise ValueError(f"it is larger than {MOST_BYTES // 10**6} MB")
    try:
        record = json.loads(content)
        if HEADER.items() <= record.items() and all(map(_is_entry, record["entries"])):
            return merged(record["entries"])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    raise ValueError("it is damaged, or is no record of this version")


def record_of(entries: list[Entry]) -> bytes:
    return json.dumps(HEADER | {"entries": entries}, indent=1).encode()


def merged(entries: list[Entry]) -> list[Entry]:
    unique = {(entry["at"], *_texts(entry)): entry for entry in entries}
    return sorted(unique.values(), key=lambda entry: entry["at"])


def _texts(entry: Entry) -> list[str]:
    return [entry[name] for name in ["lesson", "cell", "kind", *TEXTS[entry["kind"]]]]


def _is_entry(entry: Entry) -> bool:
    return type(entry["at"]) is int and all(isinstance(text, str) for text in _texts(entry))
