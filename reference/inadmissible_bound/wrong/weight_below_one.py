"""Any path is above half the optimum."""

terrain_w = 0.5
