"""The true costs."""

witness_h = {"S": 2, "A": 1}
