"""Runs student code in CPython on WebAssembly, where Linux's confinement is not to be had.

`building` and `machine` run in processes of their own, which load this package without the rest of
the grader. What runs inside, beside student code, is in `child/guest`.
"""
