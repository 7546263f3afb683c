"""Autograder packages for other platforms. See docs/bundles.md.

`building` makes one. Inside it, `running` grades a submission, and the platform's own module says
where that submission lies and how the platform wants the result.
"""
