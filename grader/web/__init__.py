"""The pages that the service and `grader mark` share."""
