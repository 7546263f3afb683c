from itertools import pairwise


def is_sorted(values: list[int]) -> bool:
    return all(left <= right for left, right in pairwise(values))
