def is_sorted(values: list[int]) -> bool:
    return all(values[i] <= values[i + 1] for i in range(1, len(values) - 1))
