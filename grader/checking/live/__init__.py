"""Lets a check use the student's objects as if they were its own, while they stay in the sandbox.

Data is copied and kept in step. Any other object gets a stand-in, which asks the sandbox to do each
thing that is done to it.
"""
