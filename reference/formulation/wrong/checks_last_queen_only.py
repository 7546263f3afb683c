"""Diagonals are checked against the last queen alone."""


def queens_successors(rows, n):
    return [
        (*rows, row)
        for row in range(n)
        if row not in rows and all(abs(row - other) > 1 for other in rows[-1:])
    ]
