"""Courses, their exercises and their assignments."""

from grader.course.exercises import Assignment, Exercise
from grader.course.loading import Course

__all__ = ["Assignment", "Course", "Exercise"]
