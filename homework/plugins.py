"""What nbgrader_config.py adds to nbgrader: an LMS's file names, and a flag on shared IDs."""

import csv
import logging
import re
from pathlib import Path, PurePath

import nbformat
from nbgrader.plugins import CsvExportPlugin, FileNameCollectorPlugin

from logreg_cli.report.submissions import student_of
from logreg_lib.tables.saving import as_text

OWNER = re.compile(r"The numbers below are for: (.*)")


class Collector(FileNameCollectorPlugin):
    def collect(self, submitted_file):
        if not submitted_file.endswith(".ipynb") or "__MACOSX" in submitted_file:
            return None
        name = PurePath(student_of(PurePath(submitted_file))).name
        # nbgrader makes a folder of it, and writes it into the CSV file as it is.
        student = re.sub(r"[^\w.-]+", "_", name).strip("_.-")
        is_named = student and not re.match(r"homework|extracted$", student)
        return {"student_id": student, "file_id": "homework"} if is_named else None


class Exporter(CsvExportPlugin):
    """Adds the ID that each student typed, and who else typed it."""

    def export(self, gradebook):
        super().export(gradebook)
        path = Path(self.to or "grades.csv")
        with path.open(newline="") as file:
            rows = list(csv.DictReader(file))
        typed = [
            (row["assignment"], typed_id(row["student_id"], row["assignment"])) for row in rows
        ]
        for row, own in zip(rows, typed):
            same = [r["student_id"] for r, key in zip(rows, typed) if key == own and r is not row]
            row["typed_id"], row["same_id_as"] = as_text(own[1]), " ".join(own[1] and same)
            if row["same_id_as"]:
                self.log.warning("%(student_id)s typed the same ID as %(same_id_as)s.", row)
        with path.open("w", newline="", encoding="utf-8-sig") as file:
            writer = csv.DictWriter(file, rows[0] if rows else [])
            writer.writeheader()
            writer.writerows(rows)


def typed_id(student, assignment):
    """The one that the numbers were drawn for while grading, or "" if nothing was graded."""
    graded = Path("autograded", student, assignment, "homework.ipynb")
    cells = nbformat.read(graded, as_version=4).cells if graded.exists() else []
    seeds = [cell for cell in cells if cell.metadata.get("nbgrader", {}).get("grade_id") == "seed"]
    found = OWNER.search("".join(out.get("text", "") for cell in seeds for out in cell.outputs))
    return found[1] if found else ""


class HiddenPartsAreBack(logging.Filter):
    """Each test and rubric was handed out without its hidden part, so each seems changed."""

    def filter(self, record):
        return not str(record.msg).startswith("Attribute") or record.args[0] != "checksum"
