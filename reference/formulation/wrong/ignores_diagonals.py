"""Only one diagonal is checked."""


def queens_successors(rows, n):
    return [
        (*rows, row)
        for row in range(n)
        if all((row - other not in (0, len(rows) - i) for i, other in enumerate(rows)))
    ]
