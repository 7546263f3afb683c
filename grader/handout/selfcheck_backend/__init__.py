"""What `selfcheck` runs on a student's machine: the grader, with the public checks alone."""
