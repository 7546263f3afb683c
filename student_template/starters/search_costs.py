# Generated from exercises/search_costs/spec.json by `make starters`. Edit that file.

# Size of a tree
costs_1 = None


# Breadth-first search in the worst case
costs_2 = None


# The price of a late goal test
costs_3 = None


# The work of iterative deepening
costs_4 = None


# Searching from both ends
costs_5 = None


# How deep uniform-cost search goes
costs_6 = None


# The memory of depth-first search
costs_7 = None


# The memory of breadth-first search
costs_8 = None


# What a faster machine buys
costs_9 = None


# Whether a dearer heuristic pays
costs_10 = None


# Choosing a strategy
costs_11 = None
