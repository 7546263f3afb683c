"""Finds work that is alike, as evidence for a person to read."""
