"""Replays the student's swaps, and judges the row that they leave."""

from grader.checking import (
    Evidence,
    Failure,
    Figure,
    Mistake,
    Replay,
    Step,
    Student,
    show,
    svg,
    translator,
    with_trace,
)

_ = translator(__file__)

FIRST_CARD_STAYS = Mistake(
    "first_card_stays",
    _.lazy("The first card never moves"),
    _.lazy("The other cards end up in order, but the smallest cannot reach the front."),
    _.lazy("Which swap moves the first card, and can your loop get that far?"),
)
MOVES_ONE_STEP = Mistake(
    "moves_one_step",
    _.lazy("A card moves left by one place at most"),
    _.lazy("A card can belong several places to the left of where it starts."),
    _.lazy("After a swap, what is the card that moved compared with?"),
)


def expect_sorted(student: Student, values: list[int]) -> None:
    row = row_after(student, values)
    if row != sorted(values):
        raise Failure(
            _("The cards do not end up in order."),
            evidence=describe(values, row),
            mistake=mistake_behind(values, row),
            example=lambda: small_example(student),
        )


def row_after(student: Student, values: list[int]) -> list[int]:
    over_budget = _("Your sort makes too many swaps.")
    outcome = student.attempt("sortlab.drivers.swaps:run", "insertion_sort", values, over_budget)
    if outcome.failure:
        raise outcome.failure
    row = list(values)
    for index in outcome.record:  # The record is a claim, so each swap must be legal.
        if not isinstance(index, int) or not 0 < index < len(row):
            raise Failure(_("Your sort makes a swap that is not allowed."))
        row[index - 1], row[index] = row[index], row[index - 1]
    return row


def mistake_behind(values: list[int], row: list[int]) -> Mistake | None:
    if row == values:
        return None
    if row == [values[0], *sorted(values[1:])]:
        return FIRST_CARD_STAYS
    if row[-1] == max(values) and all(values.index(v) - i <= 1 for i, v in enumerate(row)):
        return MOVES_ONE_STEP
    return None


def small_example(student: Student) -> Evidence | None:
    values = [3, 2, 1]
    try:
        row = row_after(student, values)
    except Failure:
        return None
    if row == sorted(values):
        return None
    example = describe(values, row)
    trace = student.trace(lambda traced: row_after(traced, values))
    example.replay = with_trace(replay(trace.record, row), trace)
    return example


def replay(swaps: list[int], row: list[int]) -> Replay:
    """One step for each item of the record, and one for the end, as `with_trace` expects."""
    steps = [Step(_("It swaps the card at {index} to the left.", index=show(n))) for n in swaps]
    steps.append(Step(_("It ends, and leaves {row}.", row=show(row)), wrong=True))
    return Replay(None, [], steps)


def describe(values: list[int], row: list[int]) -> Evidence:
    return Evidence(
        text=f"insertion_sort(Cards({values}))",
        expected=show(sorted(values)),
        got=show(row),
        figures=[draw(row)],
        snippet=(
            f"cards = Cards({values})\n"
            "insertion_sort(cards)\n"
            f"assert list(cards) == {sorted(values)}, list(cards)"
        ),
        size=len(values),
    )


def draw(row: list[int]) -> Figure:
    parts = []
    for index, (value, wanted) in enumerate(zip(row, sorted(row), strict=True)):
        fill = svg.PALE_BLUE if value == wanted else svg.PALE_ORANGE
        x = 40 * index + 3
        parts.append(svg.element("rect", x=x, y=3, width=34, height=44, fill=fill, stroke=svg.INK))
        parts.append(svg.element("text", str(value), x=x + 17, y=29))
    caption = _("The row that your sort leaves. Orange cards are out of place.")
    return svg.figure(parts, caption, width=40 * len(row), height=50)
