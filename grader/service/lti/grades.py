"""Assignment and Grade Services: a gradebook column, and the scores sent to it."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urlencode, urlsplit

import msgspec

from grader.service.lti.claims import GRADES
from grader.service.lti.client import PlatformClient, PlatformError, parsed

SCORE_SCOPE = GRADES + "scope/score"
COLUMN_SCOPE = GRADES + "scope/lineitem"
_CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"


@dataclass(frozen=True)
class Score:
    """`is_new_upload` must be true at most once an upload: on Canvas it spends an attempt."""

    user: str
    given: float
    maximum: float
    timestamp: datetime
    submitted_at: datetime | None = None
    is_new_upload: bool = False
    comment: str = ""


class Stale(PlatformError):
    """The platform holds a grade that is no older than this one."""


class _Column(msgspec.Struct, rename="camel"):
    id: str
    resource_link_id: str | None = None


def send_score(client: PlatformClient, column: str, score: Score) -> None:
    try:
        _post(client, column, score, score.is_new_upload)
    except PlatformError as error:
        if not (score.is_new_upload and error.status == 422 and "attempts" in error.body):
            raise
        # Canvas's own attempts ran out. The work was accepted here, so its grade still counts.
        _post(client, column, score, is_new_upload=False)


def ensure_column(
    client: PlatformClient, columns: str, link: str, label: str, maximum: float
) -> str:
    """The address of this link's column, which is created if there is none."""
    query = ("&" if "?" in columns else "?") + urlencode({"resource_link_id": link})
    listing = "application/vnd.ims.lis.v2.lineitemcontainer+json"
    for page in client.pages(columns + query, COLUMN_SCOPE, listing, list[_Column]):
        for column in page:
            if column.resource_link_id == link:
                return column.id
    media_type = "application/vnd.ims.lis.v2.lineitem+json"
    headers = {"Content-Type": media_type, "Accept": media_type}
    body = {"label": label, "scoreMaximum": maximum, "resourceLinkId": link}
    return parsed(client.call("POST", columns, COLUMN_SCOPE, headers, body), _Column).id


def _post(client: PlatformClient, column: str, score: Score, is_new_upload: bool) -> None:
    body: dict[str, object] = {
        "userId": score.user,
        "scoreGiven": score.given,
        "scoreMaximum": score.maximum,
        "timestamp": score.timestamp.isoformat(timespec="milliseconds"),
        "activityProgress": "Completed",
        # Any other progress clears the grade on Moodle, and most do on Canvas.
        "gradingProgress": "FullyGraded",
        _CANVAS_SUBMISSION: {"new_submission": is_new_upload},
    }
    if score.submitted_at:
        body["submission"] = {"submittedAt": score.submitted_at.isoformat(timespec="milliseconds")}
    if score.comment:
        body["comment"] = score.comment
    parts = urlsplit(column)
    url = parts._replace(path=parts.path.rstrip("/") + "/scores").geturl()
    headers = {"Content-Type": "application/vnd.ims.lis.v1.score+json"}
    try:
        client.call("POST", url, SCORE_SCOPE, headers, body)
    except PlatformError as error:
        if error.status == 409 or (error.status == 400 and _says_stale(error.body)):
            raise Stale(str(error), error.status, error.body) from None
        raise


def _says_stale(body: str) -> bool:
    """Canvas and Open edX answer 400, which they also use for other errors."""
    phrases = ("before last updated", "later point in time", "already exists for the provided")
    return any(phrase in body for phrase in phrases)
