"""An autograder: file → submission → sandbox ⇄ checks → result → report, gradebook, LMS."""

__version__ = "0.1.0"
