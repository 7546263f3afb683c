"""`grader mark`: the staff pages of one run, on loopback."""
