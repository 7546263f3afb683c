"""Traps for Anytime Repairing A*, and the mistakes that they reveal."""
