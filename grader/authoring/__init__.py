"""Tools for writing exercises: scaffolding, and proof that the checks are fair."""
