"""Reads which code an answer runs, and which library names that code uses, without running it.

`grader.submission.needs` errs on the side of too much, since it only decides what may be skipped.
This decides points, so it follows Python's own rules for scopes, and gives the benefit of a doubt.
"""
