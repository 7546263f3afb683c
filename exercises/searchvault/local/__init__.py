"""Models of local searches, right and mistaken, and the diagnosis that compares them."""

from searchvault.local.diagnosing import DiagnosisPlan, diagnose_with
from searchvault.local.landscapes import disguises, random_landscape
from searchvault.local.models import Dice, Endless, Model

__all__ = [
    "DiagnosisPlan",
    "Dice",
    "Endless",
    "Model",
    "diagnose_with",
    "disguises",
    "random_landscape",
]
