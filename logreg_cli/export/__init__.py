"""`logreg export`: the course as a static site. Start reading at `exporting`.

For a live site, `pyodide` finds Python for the browser, and `packs` cuts it down to what the
lessons use. `folder` puts the result in place.
"""
