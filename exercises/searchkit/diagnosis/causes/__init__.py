"""One file a referee: its traps, and the causes that they tell apart."""
