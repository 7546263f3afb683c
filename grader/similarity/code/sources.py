"""Finds the long passages that many have step for step. No pair shows these, as they are common."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from grader.similarity.code.corpus import Corpus
from grader.similarity.code.marking import Marker
from grader.similarity.code.records import Source

# About a dozen lines. Many write a shorter passage alike on their own.
_LEAST_TRAITS = 70
_SEVERAL, _SHARE = 5, 0.07
_MOST_PASSAGES = 50
# The place of one passage in each document that has it.
_Places = dict[int, int]


def common_sources(corpus: Corpus, others: int) -> Iterator[Source]:
    """Passages that much the same students have are one source. The widest comes first."""
    groups: list[list[_Places]] = []
    for places in _common(corpus, others):
        for group in groups:
            if 4 * len(group[0].keys() & places.keys()) >= 3 * len(group[0]):
                group.append(places)
                break
        else:
            groups.append([places])
    for group in groups:
        examples = []
        for places in group:
            number, place = min(places.items())
            lines = Marker(corpus, number).lines(
                place, set(corpus.passages[number][place][1].structure)
            )
            examples.append((corpus.documents[number].id, lines))
        holders = [n for n in group[0] if 2 * sum(n in places for places in group) > len(group)]
        yield Source([corpus.documents[each].id for each in holders], examples)


def _common(corpus: Corpus, others: int) -> list[_Places]:
    found: dict[int, _Places] = defaultdict(dict)
    for number in range(others, len(corpus.passages)):
        for place, (_piece, traits) in enumerate(corpus.passages[number]):
            if len(traits.structure) >= _LEAST_TRAITS:
                found[traits.structure[-1]][number] = place
    many = max(_SEVERAL, _SHARE * (len(corpus.passages) - others))
    common = [each for each in found.values() if len(each) >= many]
    return sorted(common, key=len, reverse=True)[:_MOST_PASSAGES]
