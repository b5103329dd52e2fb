"""The course as slides, on local Python. docs/slides.md is the manual.

`deck` cuts a lesson into screens, and `page` writes them as HTML. `server` serves the pages, and
gives each open one a `worker`: a process that runs its cells.
"""
