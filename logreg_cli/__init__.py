"""The `logreg` command. Notebooks never import it.

`page` turns a lesson into a web page, whose scripts are in static/. `python` runs that page's
cells. `export` writes the pages as a static site, and `present` serves them on local Python.
"""
