"""The edges have no costs."""

witness_edges = [("S", "A"), ("A", "G")]
