"""Name the marked places of a student's landscape."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from grader.checking import Failure, Mistake, Table, translator
from searchkit.answers import Blank, Unreadable, is_blank, read_choice

from .display import LETTERS, landscape_of, question_for

_ = translator(__file__)

_ALIASES = {
    "global maximum": ["global", "global max", "maximum global", "max global", "global optimum"],
    "local maximum": ["local", "local max", "maximum local", "max local", "local optimum"],
    "plateau": ["flat local maximum", "maximum local plat"],
    "shoulder": ["épaulement", "épaule", "palier"],
    "slope": ["pente"],
}
_ARTICLE = re.compile(r"^\s*(?:(?:a|the|une?|le|la)\s+|l['’])", re.IGNORECASE)
_LABEL = re.compile(r"\b([A-Ea-e])\b['\"]?\s*[:=]")
_NAMES = {
    "global maximum": _.lazy("global maximum"),
    "local maximum": _.lazy("local maximum"),
    "plateau": _.lazy("plateau"),
    "shoulder": _.lazy("shoulder"),
    "slope": _.lazy("slope"),
}

SHOULDER_OR_PLATEAU = Mistake(
    "confuses_shoulder_and_plateau",
    _.lazy("Shoulders and plateaus are mixed up"),
    _.lazy("Both are flat, but sideways moves can pay off on only one of them."),
    _.lazy("Follow the flat stretch to each of its ends. What comes next?"),
)
LOCAL_OR_GLOBAL = Mistake(
    "confuses_local_and_global",
    _.lazy("Local and global maxima are mixed up"),
    _.lazy("A climber stops on both, but only one of them is the best state."),
    _.lazy("Is anything higher, anywhere in the landscape?"),
)


def feature_at(heights: Sequence[float], state: int) -> str:
    here = heights[state]
    left = next((h for h in reversed(heights[:state]) if h != here), here)
    right = next((h for h in heights[state:] if h != here), here)
    flat = list(heights[max(state - 1, 0) : state + 2]).count(here) > 1
    if max(left, right) > here:
        return "shoulder" if flat else "slope"
    if flat:
        return "plateau"
    return "global maximum" if here == max(heights) else "local maximum"


def features_for(student_id: str) -> dict[str, str]:
    landscape, places = question_for(student_id)
    return {letter: feature_at(landscape.heights, state) for letter, state in places.items()}


def expect_features(answer: Any, student_id: str) -> None:
    right, typed = features_for(student_id), _by_letter(answer)
    given, unread = {}, []
    for letter in LETTERS:
        word = typed.get(letter)
        word = _ARTICLE.sub("", word) if isinstance(word, str) else word
        try:
            given[letter] = read_choice(word, f'landscape_features["{letter}"]', _ALIASES)
        except Unreadable as failure:
            unread.append(failure.message)
    wrong = [letter for letter in LETTERS if given.get(letter) != right[letter]]
    if not wrong:
        return
    mixed = {word for letter in wrong if letter in given for word in (given[letter], right[letter])}
    mistake = None
    if mixed == {"shoulder", "plateau"}:
        mistake = SHOULDER_OR_PLATEAU
    elif mixed == {"local maximum", "global maximum"}:
        mistake = LOCAL_OR_GLOBAL
    example = landscape_of(student_id)
    rows = [[x, str(_NAMES.get(given.get(x, ""), "?")), str(_NAMES[right[x]])] for x in LETTERS]
    columns = [_("place"), _("your answer"), _("right answer")]
    example.tables = [Table(_("The five places."), columns, rows, list(map(LETTERS.index, wrong)))]
    count = len(LETTERS) - len(wrong)
    message = _("Places named rightly: {count} of {total}.", count=count, total=len(LETTERS))
    # One word for every place is a guess, and would always be right somewhere.
    guess = len(given) > 2 and len(set(given.values())) == 1
    raise Failure(
        " ".join([message, *unread[:1]]),
        mistake=mistake,
        example=example if given else None,
        credit=0 if guess else count / len(LETTERS),
    )


def _by_letter(answer: Any) -> dict[str, Any]:
    """From a dictionary, pairs, "A: slope, B: …", or the five words in order."""
    if is_blank(answer):
        raise Blank(_("landscape_features has no answer yet."))
    if isinstance(answer, str):
        _before, *parts = _LABEL.split(answer)
        in_order = [word for word in re.split(r"[,;\n]", answer) if word.strip()]
        answer = dict(zip(parts[::2], parts[1::2])) or in_order
    if isinstance(answer, list | tuple):
        paired = all(isinstance(item, list | tuple) and len(item) == 2 for item in answer)
        pairs = answer if paired else zip(LETTERS, answer)
    elif isinstance(answer, dict):
        pairs = list(answer.items())
    else:
        raise Unreadable(_("landscape_features must be a dictionary, as in the starter."))
    return {key.strip().upper(): word for key, word in pairs if isinstance(key, str)}
