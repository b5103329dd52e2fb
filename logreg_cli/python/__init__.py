"""What runs a page's cells: a `runner`, in one of two places.

In the browser, `bridge` connects it to static/worker.js. On a local Python it is in a `worker`
process, with a `shell` for magics.
"""
