"""One forward search for each view."""

from solution import additive_table

from searchlab.puzzle import view


def pattern_table(puzzle, pattern):
    def distance(source):
        depths, queue = {source: 0}, [source]
        for seen in queue:
            if seen == home:
                break
            for after, _tile in puzzle.moves(seen):
                if after not in depths:
                    depths[after] = depths[seen] + 1
                    queue.append(after)
        return depths[home]

    home = view(puzzle.goal, pattern)
    return {seen: distance(seen) for seen in additive_table(puzzle, pattern)}
