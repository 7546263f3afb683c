"""Judge the searches that save work or memory: bidirectional, beam, RBFS and SMA*.

Memory is never asked about. It shows in the record: what a search has really forgotten, it must
generate again before it can expand it.
"""

from searchkit.thrifty.expecting import expect, expect_shown

__all__ = ["expect", "expect_shown"]
