"""A whole class: taking its work in, the gradebook, marking, reports and the dashboard."""
