def is_sorted(values: list[int]) -> bool:
    return values == sorted(values)
