"""`logreg present`: the site's pages from a `server` on this machine, with Python beside it."""
