"""One file an algorithm: its `Case`, and the `Referee` that knows its rules."""
