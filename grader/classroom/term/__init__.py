"""Several assignments, combined into one total for each student."""
