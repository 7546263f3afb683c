"""Finds passages that two students word alike, in written answers and in their own text cells."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from grader.similarity.rarity import pairs_among, surprise
from grader.similarity.records import STANDS_OUT, Reason, Span, Work

# A phrase is three words in a row. One that only two works have is worth 1, before these costs.
_GAP = 0.15
_CHANCE = 3.0
_POINTS_A_PHRASE = 0.7
_MOST_POINTS = 4 * STANDS_OUT
_PARTNERS = 5
# Numbers are left out, since honest students quote the same results. So are addresses and markup.
_WORD = re.compile(
    r"https?://\S+|</?\w[^<>\n]{0,200}>|<!--.{0,200}?-->|\\[A-Za-z]+(?=\{)|\\n"
    r"|[rf](?=\"\"\")|([^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*)"
)
Phrase = tuple[str, str, str]


class _Run(NamedTuple):
    """The phrases from `start` to `end`, both included, and their worth."""

    start: int
    end: int
    worth: float


class Prose:
    """`prompts` are texts that were given. Without them all, so is whatever most students have."""

    def __init__(self, works: Sequence[Work], prompts: Iterable[str], knows_prompts: bool) -> None:
        given = {phrase for text in prompts for phrase in _phrases(_words(text))}
        self._phrases = {work: list(_phrases_of(work)) for work in works}
        holders: dict[Phrase, list[Work]] = defaultdict(list)
        for work, phrases in self._phrases.items():
            for phrase in dict.fromkeys(phrases):
                holders[phrase].append(work)
        self._size = size = sum(not work.reference for work in works)
        most = size if knows_prompts else size // 2
        self._holders = {
            phrase: own
            for phrase, own in holders.items()
            if 1 < len(own) <= most + knows_prompts and phrase not in given
        }
        self._worth = {
            phrase: surprise(len(own), size) / surprise(2, size)
            for phrase, own in self._holders.items()
        }
        self._shared = {work: self._worth.keys() & own for work, own in self._phrases.items()}

    def candidates(self) -> Iterator[tuple[Work, Work]]:
        sums: dict[Work, dict[Work, float]] = defaultdict(lambda: defaultdict(float))
        for phrase, holders in self._holders.items():
            worth = self._worth[phrase]
            for first, second in pairs_among(holders):
                sums[first][second] += worth
        for first, own in sums.items():
            likely = {e: w for e, w in own.items() if w > _CHANCE and first.may_pair_with(e)}
            yield from ((first, second) for second, _ in Counter(likely).most_common(_PARTNERS))

    def points(self, first: Work, second: Work) -> float:
        return self._compare(first, second)[0]

    def reasons(self, first: Work, second: Work) -> list[Reason]:
        points, shared, runs = self._compare(first, second)
        if not points:
            return []
        (ours, words), (theirs, _) = map(self._spans, (first, second), runs, (shared, shared))
        only = sum(len(self._holders[phrase]) == 2 for phrase in shared)
        text = (
            f"They share {words} words, in phrases of three or more that are not in the handout. "
            f"Of these {len(shared)} phrases, {only} are in no other work."
        )
        return [Reason("prose", points, "The same wording", text, ours, theirs)]

    def _compare(self, first: Work, second: Work) -> tuple[float, set[Phrase], list[list[_Run]]]:
        shared = self._shared[first] & self._shared[second]
        if sum(self._worth[phrase] for phrase in shared) <= _CHANCE:
            return 0.0, shared, []
        runs = [list(self._runs(work, shared)) for work in (first, second)]
        worth = min(sum(run.worth - _CHANCE for run in own) for own in runs)
        return min(_POINTS_A_PHRASE * worth, _MOST_POINTS), shared, runs

    def _runs(self, work: Work, shared: set[Phrase]) -> Iterator[_Run]:
        """Stretches dense in shared phrases. Scattered ones are what two honest answers share."""
        left = set(shared)
        best, total = _Run(0, 0, 0.0), 0.0
        for index, phrase in enumerate(self._phrases[work]):
            if phrase in left:
                left.remove(phrase)
                if total <= 0:
                    best, total = _Run(index, index, 0.0), 0.0
                total += self._worth[phrase]
                if total > best.worth:
                    best = _Run(best.start, index, total)
            elif total > 0 and phrase not in shared:
                total -= _GAP
                if total <= max(0.0, best.worth - _CHANCE):
                    yield from [best] * (best.worth > _CHANCE)
                    best, total = _Run(0, 0, 0.0), 0.0
        yield from [best] * (best.worth > _CHANCE)

    def _spans(
        self, work: Work, runs: Sequence[_Run], shared: set[Phrase]
    ) -> tuple[tuple[Span, ...], int]:
        """The words of the shared phrases in these runs, and how many they are."""
        places = [
            Span(piece, *found.span())
            for piece, start, end in work.prose
            for found in _WORD.finditer(work.pieces[piece].source, start, end)
            if found[1]
        ]
        marked = {
            index + word
            for run in runs
            for index in range(run.start, run.end + 1)
            if self._phrases[work][index] in shared
            for word in range(3)
        }
        spans: list[Span] = []
        for index in sorted(marked):
            if index - 1 in marked and spans[-1].piece == places[index].piece:
                spans[-1] = spans[-1]._replace(end=places[index].end)
            else:
                spans.append(places[index])
        return tuple(spans), len(marked)


def _phrases_of(work: Work) -> Iterator[Phrase]:
    texts = (_words(work.pieces[piece].source, start, end) for piece, start, end in work.prose)
    return _phrases([word for text in texts for word in text])


def _phrases(words: Sequence[str]) -> Iterator[Phrase]:
    return zip(words, words[1:], words[2:])


def _words(text: str, start: int = 0, end: int | None = None) -> list[str]:
    return [_plain(word) for word in _WORD.findall(text, start, end or len(text)) if word]


@lru_cache(maxsize=50_000)
def _plain(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))
