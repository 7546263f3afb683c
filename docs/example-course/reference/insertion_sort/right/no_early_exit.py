from sortlab import Cards


def insertion_sort(cards: Cards) -> None:
    for start in range(len(cards)):
        for index in range(start, 0, -1):
            if cards[index] < cards[index - 1]:
                cards.swap_left(index)
