"""A whole class: intake, the gradebook, review, the dashboard."""
