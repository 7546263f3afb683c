"""Twice Manhattan is optimal under every usual tie rule."""

terrain_k = 2
terrain_w = 1
