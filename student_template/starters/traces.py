# Generated from exercises/traces/spec.json by `make starters`. Edit that file.

# BFS: one line for each step, in the form S | A, B
bfs_table = """
"""


# The path that it finds, in the form "S A G".
bfs_route = None


# That path's cost.
bfs_route_cost = None


# DFS: one line for each step, in the form S | A, B
dfs_table = """
"""


# The path that it finds, in the form "S A G".
dfs_route = None


# That path's cost.
dfs_route_cost = None


# UCS: one line for each step, in the form S | A:2, B:3
ucs_table = """
"""


# The path that it finds, in the form "S A G".
ucs_route = None


# That path's cost.
ucs_route_cost = None


# Greedy search: one line for each step, in the form S | A, B
greedy_table = """
"""


# The path that it finds, in the form "S A G".
greedy_route = None


# That path's cost.
greedy_route_cost = None


# A*: one line for each step, in the form S | A:2, B:3
astar_table = """
"""


# The path that it finds, in the form "S A G".
astar_route = None


# That path's cost.
astar_route_cost = None


# Weighted A*, w = 2: one line for each step, in the form S | A:2, B:3
weighted_table = """
"""


# The path that it finds, in the form "S A G".
weighted_route = None


# That path's cost.
weighted_route_cost = None


# IDA*: the threshold of each pass, as a list.
ida_thresholds = None
