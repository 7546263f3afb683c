"""Only diagonals are checked."""


def queens_successors(rows, n):
    return [
        (*rows, row)
        for row in range(n)
        if len(rows) < n
        and all((abs(row - other) != len(rows) - i for i, other in enumerate(rows)))
    ]
