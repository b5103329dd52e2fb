"""nbgrader reads this when it is run in this folder. docs/homework.md is the guide."""

import logging
import sys
from importlib import import_module
from pathlib import Path

sys.path.append(str(Path(__file__).parent))
plugins = import_module("plugins")

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "logreg"
c.ClearSolutions.code_stub = {"python": "# Your code here."}
c.ClearSolutions.text_stub = "Your answer here."

# A rubric sits in its question's locked cell, and the points in the answer's cell below it.
c.ClearMarkScheme.enforce_metadata = False

c.ZipCollectApp.collector_plugin = plugins.Collector
c.ExportApp.plugin_class = plugins.Exporter
for app in ("NbGraderApp", "AutogradeApp"):
    logging.getLogger(app).addFilter(plugins.HiddenPartsAreBack())

c.Execute.timeout = 20  # seconds for each cell; the notebook tells students this figure

# By default, feedback shows the hidden tests, the rubrics, and tracebacks that quote the tests.
c.Execute.extra_arguments = [
    "--InteractiveShell.xmode=Minimal",
    "--HistoryManager.hist_file=:memory:",
]
c.GenerateFeedback.preprocessors = [
    "nbgrader.preprocessors.GetGrades",
    "nbgrader.preprocessors.ClearHiddenTests",
    "nbgrader.preprocessors.ClearMarkScheme",
    "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
]
