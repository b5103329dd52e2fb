"""The quick way to the best θ, and what can be said of it. Start reading at `fitting`."""
