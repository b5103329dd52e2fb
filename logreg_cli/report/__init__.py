"""`logreg report`: how a class did, from the records that its students handed in."""
