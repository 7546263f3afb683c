"""Models of local searches, right and mistaken, and the landscapes of hidden checks."""

from searchvault.local.landscapes import disguises, random_landscape
from searchvault.local.models import Dice, Endless, Model
from searchvault.local.plans import DiagnosisPlan

__all__ = [
    "DiagnosisPlan",
    "Dice",
    "Endless",
    "Model",
    "disguises",
    "random_landscape",
]
