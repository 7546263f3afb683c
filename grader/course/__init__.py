"""Courses, their exercises and their assignments."""

from grader.course.loading import Assignment, Course, Exercise

__all__ = ["Assignment", "Course", "Exercise"]
