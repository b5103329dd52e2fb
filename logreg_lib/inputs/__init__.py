"""What a learner passes in: checking it, and keeping track of its table's labels."""
