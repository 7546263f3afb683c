"""Exact laws of local searches, right and mistaken, and the diagnosis that compares them."""

from searchvault.local.diagnosing import Syllabus, diagnose_with
from searchvault.local.landscapes import disguises, random_landscape
from searchvault.local.laws import Dice, Endless, Faults, Model

__all__ = [
    "Dice",
    "Endless",
    "Faults",
    "Model",
    "Syllabus",
    "diagnose_with",
    "disguises",
    "random_landscape",
]
