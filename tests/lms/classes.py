"""One generated class, as each LMS hands it over and as each exports its gradebook."""

import json
import random
from dataclasses import dataclass

from grader.classroom.sheets import TextFormat, to_csv
from tests.support.classroom import HANGS_ON_ONE_CHECK, SOURCES


def notebook(*sources):
    cells = [{"cell_type": "code", "metadata": {}, "outputs": [], "source": s} for s in sources]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


# A file's name, its content and its score. With no name, nothing was handed in.
ACCIDENTS = [
    ("lab1.ipynb", notebook(SOURCES[3])[:50], None),
    ("lab1.pdf", "%PDF-1.7\n", None),
    ("lab1.py", HANGS_ON_ONE_CHECK, 2),
    ("lab1.ipynb", notebook(SOURCES[3], SOURCES[3], "1 +"), 3),
    ("lab1 (final) - copie_2_2026.py", SOURCES[1], 1),
    ("=résumé; 作业.IPYNB", notebook(SOURCES[2]), 2),
    ("lab1.ipynb", "", None),
    ("lab1.py", "import sys\n" + SOURCES[3] + "sys.exit()\n", 3),
    ("", "", None),
    ("lab1.ipynb.txt", notebook(SOURCES[3]), 3),
]
ODD_NAMES = [
    ("Sample", "Twin"),
    ("Sample", "Twin"),
    ("Échantillon", "d'Œuvre"),
    ("样本", "一"),
    ("Sample - Jr", "van der Hyphen-Ated"),
    ("=Sample", "<b>Bold"),
]


@dataclass
class Sample:
    number: int
    first: str
    last: str
    file: str
    content: str
    score: int | None

    def __post_init__(self):
        self.name, self.lms_id = f"{self.first} {self.last}", str(40000 + self.number * 7)
        self.id, self.login = f"{self.number:07}", f"sample_{self.number}"
        self.email = f"{self.login}@example.org"


def sample_class(size):
    """Every tenth has an accident, and the first few have awkward names."""
    rng, samples = random.Random(6), []
    for number in range(1, size + 1):
        score = rng.randrange(4)
        work = rng.choice([("lab1.py", SOURCES[score]), ("lab1.ipynb", notebook(SOURCES[score]))])
        work = (*work, score) if number % 10 else ACCIDENTS[number // 10 % len(ACCIDENTS)]
        letters = "".join("abcdefghij"[int(digit)] for digit in str(number))
        name = ODD_NAMES[number - 1] if number <= len(ODD_NAMES) else ("Sample", f"N{letters}")
        samples.append(Sample(number, *name, *work))
    return samples


def download(layout, samples):
    """The files of the zip, by name."""
    files, metadata = {}, {}
    for s in filter(lambda each: each.file, samples):
        sortable = "".join(filter(str.isalnum, s.last + s.first)).lower()
        attempt = f"Lab_1_{s.login}_attempt_2026-03-04-17-05-09"
        prefix = {
            "canvas": f"{sortable}{'_LATE' * (s.number % 9 == 0)}_{s.lms_id}_{88000 + s.number}_",
            "moodle": f"{s.name}_{s.lms_id}_assignsubmission_file/",
            "blackboard": f"{attempt}_",
            "brightspace": f"{s.lms_id}-52004 - {s.name} - Mar 4, 2026 505 PM/",
            "gradescope": f"submission_{s.lms_id}/",
            "nbgrader": f"submitted/{s.id}/lab1/",
            "plain": f"{s.id}/",
        }[layout]
        files[prefix + s.file] = s.content
        if layout == "blackboard":
            files[f"{attempt}.txt"] = f"Name: {s.name} ({s.login})\nAssignment: Lab_1\n"
        submitter = {":name": s.name, ":sid": s.id, ":email": s.email}
        metadata[prefix[:-1]] = {":submitters": [submitter], ":created_at": "2026-03-04 17:05:09 Z"}
    if layout == "gradescope":
        files["submission_metadata.yml"] = json.dumps(metadata, ensure_ascii=False)
    return files


def gradebook(lms, samples):
    """The export's bytes and form, and the index of the column for Lab 1, out of 20."""
    if lms == "canvas":
        titles = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
        rows = [[*titles, "Quiz (9070)", "Lab 1 (9071)", "Current Score"]]
        rows += [["    Points Possible", "", "", "", "", "5.00", "20.00", "(read only)"]]
        rows += [
            [f"{s.last}, {s.first}", s.lms_id, s.id, s.login, "A", "4.50", "", "90.00"]
            for s in samples
        ]
        form, column = TextFormat(), 6
    elif lms == "moodle":
        rows = [["Identifiant", "Nom complet", "Adresse de courriel", "Note", "Note maximale"]]
        rows += [[f"Participant{s.lms_id}", s.name, s.email, "", "20,00"] for s in samples]
        form, column = TextFormat(";"), 3
    elif lms == "blackboard":
        titles = ["Total [Total Pts: up to 20 Score] |70400", "Lab 1 [Total Pts: 20 Score] |70412"]
        rows = [["Last Name", "First Name", "Username", "Student ID", *titles]]
        rows += [[s.last, s.first, s.login, s.id, "", ""] for s in samples]
        form, column = TextFormat("\t", "utf_16_le", quote_all=True), 5
    else:
        title = "Lab 1 Points Grade <Numeric MaxPoints:20 Weight:10>"
        rows = [["OrgDefinedId", "Last Name", "First Name", title, "End-of-Line Indicator"]]
        rows += [[f"#{s.id}", s.last, s.first, "", "#"] for s in samples]
        form, column = TextFormat(bom=False), 3
    return to_csv(rows, form), form, column
