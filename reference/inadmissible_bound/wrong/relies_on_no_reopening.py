"""h is admissible, but not consistent."""

witness_edges = [("S", "A", 1), ("A", "C", 1), ("S", "C", 3), ("C", "G", 3)]
witness_h = {"A": 4}
witness_w = 1
