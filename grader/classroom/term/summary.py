"""What the instructor should check before using a term sheet."""

from __future__ import annotations

from collections.abc import Iterator

from grader.classroom.sheets import number_text
from grader.classroom.term.doubts import namesakes
from grader.classroom.term.members import Member
from grader.classroom.term.sheet import TermSheet


def remarks(sheet: TermSheet) -> Iterator[tuple[str, list[str]]]:
    """Lines, under the title of what they have in common."""
    standings = {each: each.member.student.mention for each in sheet.standings}
    members = {each.member: mention for each, mention in standings.items()}
    yield "Runs", [_how_it_counts(sheet, index) for index in range(len(sheet.assignments))]
    yield (
        "Missing work, which counts as zero",
        [f"{who}: {sheet.zeros(each)}" for each, who in standings.items() if each.zeros],
    )
    yield (
        "Files that are nobody's, in runs with missing work",
        [
            f"{sheet.assignments[index].name}: {path}"
            for index in sorted({index for each in standings for index in each.zeros})
            for path in sheet.assignments[index].strays
        ],
    )
    if sheet.has_roster:
        yield (
            "Not in the roster, so perhaps another student's work (see --same)",
            [_with_runs(sheet, each) for each in members if not each.is_in_roster],
        )
    elif len(sheet.assignments) > 1:
        yield (
            "In one run only, so perhaps another student's work (see --same)",
            [
                _with_runs(sheet, each)
                for each in members
                if len(each.listings) == 1 and each.graded_in
            ],
        )
    yield "Matched by name", [who for each, who in members.items() if each.is_matched_by_name]
    yield (
        "Share a name, and were kept apart",
        ["; ".join(members[each] for each in group) for group in namesakes([*members])],
    )
    yield (
        "Other matches to check",
        [f"{who}: {' '.join(each.notes)}" for each, who in members.items() if each.notes],
    )
    for status, title in (("so far", "Totals so far"), ("undecided", "No total until you decide")):
        yield (
            title,
            [
                f"{who}: {'; '.join(sheet.questions(each))}"
                for each, who in standings.items()
                if each.status == status
            ],
        )


def _with_runs(sheet: TermSheet, member: Member) -> str:
    names = ", ".join(sheet.assignments[index].name for index in sorted(member.graded_in))
    return f"{member.student.mention}: {names or 'no work'}"


def _how_it_counts(sheet: TermSheet, index: int) -> str:
    assignment = sheet.assignments[index]
    details = [f"out of {number_text(assignment.rules.maximum)}", sheet.weight_of(index)]
    for category in sheet.scheme.categories:
        if index in category.weights:
            all_weight = sum(each.weight for each in sheet.scheme.categories)
            share = category.weight / all_weight * category.weights[index]
            percent = 100 * share / sum(category.weights.values())
            details.append(f"{number_text(float(percent), 1)}% of the total")
    policy = assignment.rules.policy
    if not policy.counts_written:
        details.append("with its written questions left out")
    if sheet.has_slip_days and not (
        policy.deadline and policy.percent_per_day * policy.cap_percent
    ):
        details.append("no late penalty, so no slip days")
    return f"{assignment.name}: {', '.join(filter(None, details))}"
