"""The overestimate is at the start."""

witness_h = {"S": 100}
