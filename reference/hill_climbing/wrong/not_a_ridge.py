"""A plain slope, which four moves can climb."""

ridge = [[1, 2, 3], [2, 3, 4], [3, 4, 5]]
