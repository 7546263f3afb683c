"""What students are given: statements, starters, and the public checks with a way to run them.

`selfcheck/` is the package that students import. It needs only the standard library, and starts
`selfcheck_backend/`, which does the grading, in another process.
"""

from grader.handout.building import handout_files, handout_zip

__all__ = ["handout_files", "handout_zip"]
