"""Lesson 10's form. `chooser` connects the learner's `choices` to what `findings` shows."""
