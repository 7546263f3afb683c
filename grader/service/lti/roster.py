"""Names and Role Provisioning Services: who is in the course."""

from __future__ import annotations

import msgspec

from grader.service.lti.claims import ROSTER, Id
from grader.service.lti.client import PlatformClient

ROSTER_SCOPE = ROSTER + "scope/contextmembership.readonly"


class Enrolment(msgspec.Struct):
    user_id: Id | int
    roles: list[str] = []
    status: str | None = None
    name: str | None = None
    email: str | None = None
    lis_person_sourcedid: str | int | None = None


class _Page(msgspec.Struct):
    members: list[Enrolment]


def fetch_roster(client: PlatformClient, url: str) -> list[Enrolment]:
    """Every active member, or an error: never a part of the list."""
    media_type = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
    return [
        member
        for page in client.pages(url, ROSTER_SCOPE, media_type, _Page)
        for member in page.members
        if member.status in (None, "Active")
    ]
