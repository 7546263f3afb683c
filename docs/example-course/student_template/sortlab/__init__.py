"""The library that students import."""

from collections.abc import Callable, Iterable


class Cards:
    """A row of numbered cards, which only a swap of two neighbours can change."""

    def __init__(self, values: Iterable[int], on_swap: Callable[[int], None] | None = None) -> None:
        self._values = list(values)
        self._on_swap = on_swap

    def __len__(self) -> int:
        return len(self._values)

    def __getitem__(self, index: int) -> int:
        return self._values[index]

    def swap_left(self, index: int) -> None:
        """Swap the card at `index` with the one on its left."""
        if not 0 < index < len(self):
            raise IndexError(f"swap_left({index})")
        values = self._values
        values[index - 1], values[index] = values[index], values[index - 1]
        if self._on_swap:
            self._on_swap(index)
