"""Practice questions. An exercise offers them through `topics()` in its hidden practice.py."""

from grader.practice.drills import Drill, Topic, Verdict, session, topics_of

__all__ = ["Drill", "Topic", "Verdict", "session", "topics_of"]
