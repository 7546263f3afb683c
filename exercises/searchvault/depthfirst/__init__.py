"""Traps for depth-first searches, and the mistakes that they reveal."""
