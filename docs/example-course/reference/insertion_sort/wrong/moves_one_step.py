from sortlab import Cards


def insertion_sort(cards: Cards) -> None:
    for index in range(1, len(cards)):
        if cards[index - 1] > cards[index]:
            cards.swap_left(index)
