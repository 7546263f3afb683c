"""Finds the faulty line of an answer, by trying small edits of it until the checks pass."""
