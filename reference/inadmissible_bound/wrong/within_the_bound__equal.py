"""The cost is exactly w·C*."""

witness_w = 2.5
