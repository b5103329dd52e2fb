"""The course as a static site. `logreg export` writes it.

`html` writes the pages. For a live site, `pyodide` finds Python for the browser, and `packs` cuts
it down to what the lessons use. `folder` puts the result in place. The pages' scripts are in
static/site: page.js runs the lesson, with Python in worker.js.
"""
