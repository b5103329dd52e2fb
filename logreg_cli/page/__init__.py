"""A lesson as one web page, to read or to present. docs/site.md is the manual.

`lesson` reads a notebook into `cells`. `markup` and `outputs` turn those into HTML, which `deck`
shares out among slides. `site` makes the pages, and lists every file that they load.
"""
