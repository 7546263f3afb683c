"""Answers as people type them. Each reader returns a clean value or raises `Unreadable`.

`name` is how the message calls the answer. Messages quote only what the student wrote.
"""

from searchkit.answers.choices import read_choice, read_choices
from searchkit.answers.numbers import read_number, read_numbers
from searchkit.answers.states import read_state, read_state_values, read_states
from searchkit.answers.text import UNREADABLE, Blank, Unreadable, folded, is_blank

__all__ = [
    "UNREADABLE",
    "Blank",
    "Unreadable",
    "folded",
    "is_blank",
    "read_choice",
    "read_choices",
    "read_number",
    "read_numbers",
    "read_state",
    "read_state_values",
    "read_states",
]
