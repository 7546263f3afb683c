"""Name the mistake in any path search, and find a small case that shows it."""
