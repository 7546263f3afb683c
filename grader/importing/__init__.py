"""Turns an instructor's notebook into an assignment of ordinary exercises."""
