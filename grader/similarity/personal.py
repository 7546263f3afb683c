"""Finds work that carries another student's id, or the answers to another student's questions."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from grader.course.identity import normal_id
from grader.report.text import shortened
from grader.similarity.rarity import FEW, as_points, pairs_among, surprise
from grader.similarity.records import STANDS_OUT, Observation, Reason, Span, Work
from grader.similarity.values import Answers, Sheets

# Of a student's wrong answers, how many of the rarest are looked up, and in how many other works.
_RAREST, _OTHERS = 4, 40
# Less than twice what stands out, so that two who share a variant do not both stand out.
_MOST_POINTS = 1.8 * STANDS_OUT


class Personal:
    """`observations` name work whose answers could be those of several other students."""

    def __init__(self, works: Sequence[Work], sheets: Sequence[Sheets]) -> None:
        self._size = len(works)
        self._reasons: dict[tuple[Work, Work], list[Reason]] = defaultdict(list)
        self.observations: list[Observation] = []
        self._find_ids(works)
        for each in sheets:
            if each.exercise.spec.personal:
                self._find_answers(each)

    def candidates(self) -> Iterator[tuple[Work, Work]]:
        return iter(self._reasons)

    def points(self, first: Work, second: Work) -> float:
        return sum(each.points for each in self.reasons(first, second))

    def reasons(self, first: Work, second: Work) -> list[Reason]:
        turned = self._reasons.get((second, first), ())
        return [
            *self._reasons.get((first, second), ()),
            *(each._replace(first=each.second, second=each.first) for each in turned),
        ]

    def _find_ids(self, works: Sequence[Work]) -> None:
        owners, claims = defaultdict(list), defaultdict(list)
        for work in works:
            own = _ids_of(work)
            for each in own:
                owners[each].append(work)
            if (claim := normal_id(_declared(work))) and claim not in own:
                claims[claim].append(work)
        for claim, claimants in claims.items():
            # An LMS's own number for one student may be the school's id of another.
            known = [e for e in owners[claim] if normal_id(_declared(e)) in ("", *_ids_of(e))]
            for work in claimants:
                if all(work.people.isdisjoint(owner.people) for owner in known):
                    for owner in filter(work.may_pair_with, known[:FEW]):
                        self._reasons[work, owner].append(_borrowed_id(work, owner, claim))
            # Many who give one id have left an example in place.
            if not known and len(claimants) <= FEW and any(map(str.isdigit, claim)):
                for first, second in pairs_among(claimants):
                    if first.may_pair_with(second):
                        self._reasons[first, second].append(
                            _shared_id(first, second, len(claimants), self._size)
                        )

    def _find_answers(self, sheets: Sheets) -> None:
        holders: dict[tuple[str, str], list[Work]] = defaultdict(list)
        twins: dict[tuple[tuple[str, str], ...], list[Work]] = defaultdict(list)
        for work, given in sheets.given.items():
            twins[tuple(given.items())].append(work)
            for answer in dict.fromkeys([*given.items(), *sheets.right.get(work, {}).items()]):
                holders[answer].append(work)
        unplaced = []
        # Two who are both wrong each point to the other, and that is one piece of evidence.
        found: dict[frozenset[Work], tuple[Work, Work, Reason]] = {}
        for work, wrong in sheets.wrong.items():
            if not work.is_in_class or not wrong:
                continue
            weights = self._weights(sheets.given[work], wrong, holders)
            rarest = sorted(wrong, key=weights.__getitem__, reverse=True)[:_RAREST]
            lists = [holders[name, wrong[name]] for name in rarest]
            lists.append(twins[tuple(sheets.given[work].items())])
            others = dict.fromkeys(each for own in lists for each in own[:_OTHERS])
            fits = {
                other: (_joint_weight(weights, names), names)
                for other in filter(work.may_pair_with, others)
                if (names := _borrowed(sheets, work, other))
            }
            best = max((weight for weight, _ in fits.values()), default=0.0)
            points = min(as_points(best, self._size), _MOST_POINTS)
            likeliest = [other for other, (weight, _) in fits.items() if weight == best > 0]
            # The id has said it already: these are the answers to that id's questions.
            if any(_gives_id_of(work, other) for other in likeliest):
                continue
            if len(likeliest) > 1 and points >= STANDS_OUT:
                unplaced.append(work)
            for other in likeliest[:FEW]:
                reason = _borrowed_answers(sheets, work, other, fits[other][1], len(likeliest))
                reason, pair = reason._replace(points=points / len(likeliest)), {work, other}
                if (before := found.get(frozenset(pair))) is None or before[
                    2
                ].points < reason.points:
                    found[frozenset(pair)] = work, other, reason
        for work, other, reason in found.values():
            self._reasons[work, other].append(reason)
        if unplaced:
            text = (
                f"Answers to {sheets.title} that are wrong for their author’s questions, but are "
                "those of several other students. Honest students can be given the same "
                "questions, so this does not show whose they are."
            )
            self.observations.append(Observation(text, unplaced))

    def _weights(
        self, given: Answers, wrong: Answers, holders: dict[tuple[str, str], list[Work]]
    ) -> dict[str, float]:
        repeats, weights = Counter(given.values()), {}
        for name, value in wrong.items():
            rarity = surprise(len(holders[name, value]), self._size)
            if repeats[value] > 2:
                # Two who guess B every time agree with each other, however few others do.
                weights[name] = min(rarity, math.log(len(given) / repeats[value])) / 2
            else:
                # An honest error can hit someone's number or letter, but seldom a whole table.
                weights[name] = rarity * (1 + min(value.count(" ") / 10, 1))
        return weights


def _declared(work: Work) -> str:
    return work.attempt.summary.declared_student if work.attempt and work.attempt.summary else ""


def _ids_of(work: Work) -> set[str]:
    ids = (each for student in work.students for each in [student.label, *student.known_as])
    return set(map(normal_id, ids))


def _gives_id_of(work: Work, other: Work) -> bool:
    claim = normal_id(_declared(work))
    is_theirs = claim in _ids_of(other) or claim == normal_id(_declared(other))
    return bool(claim) and is_theirs and claim not in _ids_of(work)


def _id_line(work: Work) -> tuple[Span, ...]:
    return (work.id_line,) if work.id_line else ()


def _borrowed_id(work: Work, owner: Work, claim: str) -> Reason:
    text = f"The file of {work.name} gives the id of {owner.name}."
    points = 2 * STANDS_OUT
    if any(_is_one_slip_apart(claim, each) for each in _ids_of(work)):
        text += " It is one keystroke from their own, so it may be a typing error."
        points = STANDS_OUT
    return Reason("personal", points, "Another student’s id", text, _id_line(work), _id_line(owner))


def _is_one_slip_apart(one: str, other: str) -> bool:
    one, other = one[:100], other[:100]
    same = sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
    return max(len(one), len(other)) - same <= 1


def _shared_id(first: Work, second: Work, holders: int, size: int) -> Reason:
    text = f"Both files give the id {shortened(_declared(first), 60)}."
    if holders > 2:
        text += f" So do {holders - 2} more, so it may be an example that was left in place."
    points = 1.5 * STANDS_OUT * surprise(holders, size) / surprise(2, size) / (holders - 1) ** 0.5
    return Reason("personal", points, "The same id", text, _id_line(first), _id_line(second))


def _borrowed(sheets: Sheets, work: Work, other: Work) -> list[str]:
    """The wrong answers that are the other's, where the other was asked something else."""
    given, right, own = sheets.given[other], sheets.right.get(other, {}), sheets.right[work]
    return [
        name
        for name, value in sheets.wrong[work].items()
        if value in (given.get(name), right.get(name)) and right.get(name) != own[name]
    ]


def _joint_weight(weights: dict[str, float], names: Sequence[str]) -> float:
    """One exercise's answers depend on each other, so all but the rarest count for half."""
    rarest, *rest = sorted((weights[name] for name in names), reverse=True)
    explained = (rarest + sum(rest)) / (sum(weights.values()) or 1)
    return (rarest + sum(rest) / 2) * math.sqrt(explained) * (1 if rest else 0.5)


def _borrowed_answers(
    sheets: Sheets, work: Work, other: Work, names: Sequence[str], rivals: int
) -> Reason:
    right: Answers = sheets.right.get(other, {})
    are_right = all(right.get(name) == sheets.wrong[work][name] for name in names)
    is_one = len(names) == 1
    text = (
        f"{work.name} gives {'an answer that is' if is_one else f'{len(names)} answers that are'} "
        f"not the right one{'s' * (not is_one)} for their own questions, but "
        f"{'right for the questions of' if are_right else 'also given by'} {other.name}. "
    )
    if rivals > 1:
        text += f"{rivals} students fit equally well, so this does not show whose they are."
    else:
        text += "No other student fits as well."
    ours, theirs = (
        tuple(each.values[name].span for name in names if name in each.values)
        for each in (work, other)
    )
    return Reason("personal", 0, f"Another student’s answers to {sheets.title}", text, ours, theirs)
