"""Name the mistake in any path search, and find a small case that shows it.

It ships with the handout, so it holds no solver, and none of its graphs is a hidden check's.
"""
