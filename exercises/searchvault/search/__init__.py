"""The hidden graphs of each path search. The diagnosis ships, so it has graphs of its own."""
