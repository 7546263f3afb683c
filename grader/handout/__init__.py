"""What students are given: statements, starters, and the public checks with a way to run them.

`selfcheck/` is the package that students import. It starts `checker/`, which ships with it.
"""

from grader.handout.building import handout_files, handout_zip

__all__ = ["handout_files", "handout_zip"]
