"""Twice Manhattan gives a cost that is above 78 but not above 156."""

terrain_k = 2
terrain_w = 2
