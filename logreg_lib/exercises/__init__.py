"""Predictions, exercises and their checks. docs/exercises.md is the manual."""

from .checking import check, or_ours
from .diagnosis import Verdict, diagnose
from .exercise import Exercise
from .lessons import EXERCISES, titles
from .picks import pick, reveal
from .tally import progress
