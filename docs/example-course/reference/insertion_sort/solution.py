from sortlab import Cards


def insertion_sort(cards: Cards) -> None:
    for start in range(1, len(cards)):
        index = start
        while index > 0 and cards[index - 1] > cards[index]:
            cards.swap_left(index)
            index -= 1
