"""What runs beside student code.

The child loads this package on its own, with the rest of the grader out of reach. So its modules
import only each other (relatively), the standard library and msgspec.
"""
