"""Plain Manhattan, under a high weight."""

terrain_k = 1
terrain_w = 12
