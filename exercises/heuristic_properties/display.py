import json
from pathlib import Path

from grader.course.identity import pick
from grader.result import Evidence

from .judge import Roads, drawn

MAPS: list[Roads] = [
    [(a, b, cost) for a, b, cost in roads]
    for roads in json.loads(Path(__file__).with_name("maps.json").read_bytes())
]


def map_of(student_id: str) -> Roads:
    return pick(MAPS, student_id, "heuristic_properties")


def display(student_id: str) -> Evidence:
    roads = map_of(student_id)
    return Evidence(f"roads = {roads}", figures=drawn(roads, "G", None).figures)
