"""The JSON Schemas of a course's files, written by hand, and of result.json, which is generated."""
