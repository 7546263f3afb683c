"""Drivers run beside the student's code."""
