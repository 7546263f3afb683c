"""The term sheet: one row a student, with all that it takes to check their total by hand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from grader.classroom.sheets import as_text, number_text, plain, to_csv, to_xlsx
from grader.classroom.spelling import folded
from grader.classroom.term.assignments import Assignment, share_of
from grader.classroom.term.choosing import average
from grader.classroom.term.scheme import Scheme
from grader.classroom.term.totals import Standing

Cell = str | float


@dataclass(frozen=True)
class TermSheet:
    assignments: Sequence[Assignment]
    scheme: Scheme
    standings: Sequence[Standing]

    def to_bytes(self, *, as_xlsx: bool) -> bytes:
        ordered = sorted(self.standings, key=_place_in_sheet)
        students = [list(self._cells(each)) for each in ordered]
        rows: list[list[Cell]] = [[title for title, _ in students[0]]]
        rows += [[cell for _, cell in cells] for cells in students]
        if as_xlsx:
            longest = [max(len(str(cell)) for cell in column) for column in zip(*rows[1:])]
            return to_xlsx(rows, [min(max(length + 2, 13), 60) for length in longest])
        return to_csv(
            [as_text(cell) if isinstance(cell, str) else number_text(cell) for cell in row]
            for row in rows
        )

    def weight_of(self, index: int) -> str:
        """How an assignment counts, where its points do not say."""
        if index in self.scheme.extra_credit:
            return f"extra credit of up to {_text(self.scheme.extra_credit[index])}"
        category = next(each for each in self.scheme.categories if index in each.weights)
        if category.name:
            return f"in {category.name}" if len(category.weights) > 1 else ""
        maxima = {at: self.assignments[at].rules.maximum for at in category.weights}
        is_by_points = maxima == {at: float(each) for at, each in category.weights.items()}
        return "" if is_by_points else f"weight {_text(category.weights[index])}"

    def questions(self, standing: Standing) -> list[str]:
        return [f"{self.assignments[i].name}: {text}" for i, text in standing.to_decide.items()]

    def zeros(self, standing: Standing) -> str:
        return ", ".join(
            self.assignments[index].name + " (dropped)" * (index in _dropped(standing))
            for index in standing.zeros
        )

    @cached_property
    def has_roster(self) -> bool:
        return any(each.member.is_in_roster for each in self.standings)

    @cached_property
    def _titles(self) -> list[str]:
        """Notes and options call a run by its name, so the title gives that too."""
        uses = Counter(each.title for each in self.assignments)
        return [
            each.title
            if plain(each.title) == plain(each.name) and uses[each.title] == 1
            else f"{each.name}: {each.title}"
            for each in self.assignments
        ]

    @cached_property
    def _headings(self) -> list[str]:
        headings = []
        for index, assignment in enumerate(self.assignments):
            details = [f"out of {number_text(assignment.rules.maximum)}", self.weight_of(index)]
            headings.append(f"{self._titles[index]} ({', '.join(filter(None, details))})")
        return headings

    @cached_property
    def has_slip_days(self) -> bool:
        return any(each.slip_days for each in self.standings)

    @cached_property
    def _has_bonus(self) -> bool:
        return any(each.bonus for each in self.standings)

    @cached_property
    def _has_sections(self) -> bool:
        return any(each.member.section for each in self.standings)

    def _cells(self, standing: Standing) -> Iterator[tuple[str, Cell]]:
        student, plan, scheme = standing.member.student, standing.plan, self.scheme
        kept = plan.kept if plan else {}
        yield from {"student": student.label, "name": student.name, "email": student.email}.items()
        if self._has_sections:
            yield "section", standing.member.section
        for index, heading in enumerate(self._headings):
            word = standing.instead.get(index)
            yield (
                heading,
                self._score(standing, index, kept.get(index, 0)) if word is None else word,
            )
        if any(each.drops for each in scheme.categories):
            yield "dropped", ", ".join(self.assignments[i].name for i in _dropped(standing))
        if self.has_slip_days:
            yield "slip days used", "; ".join(self._slip_days(standing, kept))
            yield "slip days left", standing.slip_days - plan.days if plan else ""
        yield "late penalties", "; ".join(self._penalties(standing, kept))
        for category in scheme.categories if len(scheme.categories) > 1 else ():
            share = average(category, standing.shares, kept)
            title = f"{category.name} (out of 100, weight {_text(category.weight)})"
            yield title, _rounded(None if share is None else 100 * share)
        credit = [
            points * standing.shares[index][kept[index]]
            for index, points in scheme.extra_credit.items()
            if index in kept
        ]
        extra = sum(credit, Fraction(0))
        if scheme.extra_credit or self._has_bonus:
            yield "average (out of 100)", _rounded(plan.value - extra if plan else None)
        if scheme.extra_credit:
            yield "extra credit", _rounded(extra if plan else None)
        if self._has_bonus:
            yield "bonus", _rounded(standing.bonus or None)
        yield "total (out of 100)", _rounded(standing.total)
        yield "status", standing.status
        yield "note", " ".join(self._notes(standing))

    def _score(self, standing: Standing, index: int, days: int) -> float:
        share = float(share_of(standing.grades[index][days]))
        return round(share * self.assignments[index].rules.maximum, 4)

    def _slip_days(self, standing: Standing, kept: dict[int, int]) -> Iterator[str]:
        for index, days in sorted(kept.items()):
            if days:
                before, after = (standing.grades[index][each].attempt for each in (0, days))
                other = f", so attempt {after.rank} counts" if after and after != before else ""
                without = number_text(self._score(standing, index, 0))
                yield f"{self.assignments[index].name}: {days}{other} ({without} without)"

    def _penalties(self, standing: Standing, kept: dict[int, int]) -> Iterator[str]:
        for index, grades in standing.grades.items():
            if (grade := grades[kept.get(index, 0)]).penalty:
                late = f"{grade.days_late} day{'s' * (grade.days_late != 1)}"
                yield f"{self.assignments[index].name}: {number_text(grade.penalty)} off for {late}"

    def _notes(self, standing: Standing) -> Iterator[str]:
        yield from (f"{each}." for each in self.questions(standing))
        if standing.zeros:
            yield f"Missing, so zero: {self.zeros(standing)}."
        if self.has_roster and not standing.member.is_in_roster:
            yield "Not in the roster."
        if standing.member.is_matched_by_name:
            yield "Matched by name."
        yield from standing.member.notes


def _dropped(standing: Standing) -> list[int]:
    return sorted(standing.shares.keys() - standing.plan.kept.keys()) if standing.plan else []


def _place_in_sheet(standing: Standing) -> tuple[bool, str]:
    """The roster's order is kept, and everyone else follows by name."""
    member = standing.member
    return (False, "") if member.is_in_roster else (True, folded(member.student.mention))


def _rounded(number: Fraction | None) -> Cell:
    """To two decimals. A half goes up, as it does by hand and in a spreadsheet."""
    return "" if number is None else int(number * 100 + Fraction(1, 2)) / 100


def _text(number: Fraction) -> str:
    return number_text(float(number))
