"""Traps and diagnosis for bidirectional search, beam search, RBFS and SMA*."""
