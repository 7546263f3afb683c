# Generated from exercises/concepts/spec.json by `make starters`. Edit that file.

# Counting states
concept_1 = None


# The next node for A*
concept_2 = None


# The next node for weighted A*
concept_3 = None


# Where two searches meet
concept_4 = None


# The path of depth-first search
concept_5 = None


# The order of uniform-cost search
concept_6 = None


# The cost of greedy search
concept_7 = None


# A* with a doubtful heuristic
concept_8 = None


# A* without reopening
concept_9 = None


# The bound of weighted A*
concept_10 = None


# The bound that ARA* proves
concept_11 = None


# The effective branching factor
concept_12 = None


# Admissibility
concept_13 = None


# Consistency
concept_14 = None


# Dominance
concept_15 = None


# Combining heuristics
concept_16 = None


# Manhattan distance
concept_17 = None


# Distance with diagonal moves
concept_18 = None


# Adding pattern databases
concept_19 = None


# The next threshold of IDA*
concept_20 = None


# Backing up in RBFS
concept_21 = None


# What SMA* can reach
concept_22 = None


# Attacking pairs of queens
concept_23 = None


# Crossing plateaus
concept_24 = None


# The cost of random restarts
concept_25 = None


# Accepting a worse move
concept_26 = None


# Geometric cooling
concept_27 = None


# The survivors of a beam
concept_28 = None


# Crossover
concept_29 = None


# Selection by fitness
concept_30 = None
