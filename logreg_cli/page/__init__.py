"""Lessons as web pages: the exported site and the slides. docs/site.md is the manual.

`lesson` cuts a notebook by its tags, and `markup` turns the pieces into HTML. In a live page,
`runner` runs the cells, and static/outputs.js shows what they produce.
"""
