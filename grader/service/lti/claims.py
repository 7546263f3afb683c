"""What a platform says in a launch, as typed records."""

from __future__ import annotations

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Annotated, Any, Literal
from urllib.parse import parse_qs, urlsplit

import msgspec
from msgspec import field

CORE = "https://purl.imsglobal.org/spec/lti/claim/"
GRADES = "https://purl.imsglobal.org/spec/lti-ags/"
ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/"
LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"

Role = Literal["staff", "student"]
# Printable, so that every database stores it as it came.
Id = Annotated[str, msgspec.Meta(pattern=r"\A[^\x00-\x1f\ud800-\udfff]{1,255}\Z")]


@dataclass(frozen=True)
class Registration:
    """What we and one platform agreed on. Hosted Canvas has one issuer for every school."""

    issuer: str
    client_id: str
    deployments: tuple[str, ...]
    auth_url: str
    token_url: str
    jwks_url: str
    token_audience: str = ""


class Titled(msgspec.Struct):
    id: Id
    title: str | None = None


class Presentation(msgspec.Struct):
    locale: str | None = None


class Person(msgspec.Struct):
    person_sourcedid: str | int | None = None


class GradeService(msgspec.Struct):
    scope: list[str] = []
    lineitem: str | None = None
    lineitems: str | None = None


class RosterService(msgspec.Struct):
    context_memberships_url: str | None = None


class LinkingSettings(msgspec.Struct):
    deep_link_return_url: str
    accept_types: list[str]
    data: Any = None


class Launch(msgspec.Struct, kw_only=True):
    sub: Id
    nonce: str
    version: Literal["1.3.0"] = field(name=CORE + "version")
    message_type: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = field(
        name=CORE + "message_type"
    )
    deployment: Id = field(name=CORE + "deployment_id")
    roles: list[str] = field(name=CORE + "roles")
    context: Titled = field(name=CORE + "context")
    target: str | None = field(name=CORE + "target_link_uri", default=None)
    link: Titled | None = field(name=CORE + "resource_link", default=None)
    name: str | None = None
    email: str | None = None
    locale: str | None = None
    # PHP writes an empty object as [].
    custom: dict[str, Any] | list[Any] | None = field(name=CORE + "custom", default=None)
    person: Person | None = field(name=CORE + "lis", default=None)
    presentation: Presentation | None = field(name=CORE + "launch_presentation", default=None)
    grades: GradeService | None = field(name=GRADES + "claim/endpoint", default=None)
    roster: RosterService | None = field(name=ROSTER + "claim/namesroleservice", default=None)
    linking: LinkingSettings | None = field(name=LINKING + "deep_linking_settings", default=None)

    @property
    def assignment(self) -> str:
        """The name in the link's custom parameters, or else in its address."""
        custom = self.custom.get("assignment") if isinstance(self.custom, dict) else None
        in_address = parse_qs((self.target or "").partition("?")[2]).get("assignment", [""])[0]
        return str(custom or in_address).strip()

    @property
    def sections(self) -> list[str]:
        """The custom parameter `sections`: a JSON list from Canvas, or else one name.

        A variable that the platform does not know comes back as it was written, with its `$`.
        """
        given = self.custom.get("sections") if isinstance(self.custom, dict) else None
        if isinstance(given, str) and given.startswith("["):
            with suppress(ValueError, RecursionError):
                given = json.loads(given)
        names = given if isinstance(given, list) else [given]
        return [f"{each}" for each in names if type(each) in (str, int) and f"{each}"[:1] != "$"]

    @property
    def language_tag(self) -> str:
        return (self.presentation and self.presentation.locale) or self.locale or ""


def course_role(roles: Iterable[str]) -> Role | None:
    """Institution and system roles count for nothing: a student may teach another course.

    Sub-roles count only where no main role is given. Open edX sends a student who moderates the
    forum as a learner with the sub-role of a teaching assistant.
    """
    names, implied = set(), set()
    for role in roles:
        if role.startswith(MEMBERSHIP + "#"):
            names.add(role.removeprefix(MEMBERSHIP + "#"))
        elif role.startswith(MEMBERSHIP + "/"):
            implied.add(role.removeprefix(MEMBERSHIP + "/").partition("#")[0])
        elif role.isalpha():  # The short form, which only course roles have.
            names.add(role)
    for given in (names, implied):
        if given & {"Instructor", "Administrator"}:
            return "staff"
        if "Learner" in given:
            return "student"
    return None


def is_safe_url(url: str) -> bool:
    """HTTPS, or plain HTTP that stays on this machine."""
    try:
        parts = urlsplit(url)
        host, _port = parts.hostname, parts.port
        if not host or not url.isprintable() or parts.scheme not in ("http", "https"):
            return False
        return parts.scheme == "https" or host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def origin_of(url: str) -> str:
    """As a browser writes it: in lower case, and without a default port."""
    parts = urlsplit(url)
    default_port = {"https": ":443", "http": ":80"}.get(parts.scheme, "")
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(default_port)}"
