"""A visit is what one launch allows: one person, in one role, at one link, for some hours.

Its token is part of every address, so two tabs on two courses never mix. Where the browser keeps
cookies, the address is useless without the visit's cookie.
"""

from __future__ import annotations

import secrets
import time
from dataclasses import dataclass

import msgspec
import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from grader.service import platforms
from grader.service.lms_courses import Link, Member, Site
from grader.service.lti.claims import LinkingSettings
from grader.service.lti.launch import LOGIN_SECONDS, Refused, digest
from grader.service.store import Store
from grader.service.tables import courses, links, members, nonces, visits

VISIT_SECONDS = 8 * 3600


@dataclass(frozen=True)
class Visit:
    """`proof` is the digest of its cookie, or empty. It has either a `link` or `linking`."""

    token: str
    proof: str
    lang: str
    platform: platforms.Platform
    site: Site
    member: Member
    link: Link | None
    linking: LinkingSettings | None

    @property
    def is_staff(self) -> bool:
        return self.member.role == "staff"


def spend_nonce(store: Store, nonce: str) -> None:
    """It is remembered for longer than the state that carries it is valid."""
    try:
        store.run(nonces.insert().values(nonce=nonce, expires=time.time() + 2 * LOGIN_SECONDS))
    except IntegrityError:
        raise Refused("This launch was already used.") from None


def begin(
    store: Store, member: Member, place: Link | LinkingSettings, lang: str, cookie: str
) -> str:
    token = secrets.token_urlsafe(24)
    row = {
        "digest": digest(token),
        "member": member.id,
        "role": member.role,
        "lang": lang,
        "proof": cookie and digest(cookie),
        "link": place.id if isinstance(place, Link) else None,
        "linking": "" if isinstance(place, Link) else msgspec.json.encode(place).decode(),
        "expires": time.time() + VISIT_SECONDS,
    }
    store.run(visits.insert().values(row))
    return token


def find(store: Store, token: str) -> Visit | None:
    """Returns None if it has expired, the person's role has changed, or the platform is gone."""
    current = sa.and_(visits.c.digest == digest(token), visits.c.expires > time.time())
    with store.reading():
        row = store.first(sa.select(visits).where(current))
        if row is None:
            return None
        member = Member(**store.first(sa.select(members).filter_by(id=row.member))._asdict())
        site = Site(**store.first(sa.select(courses).filter_by(id=member.course))._asdict())
        link = row.link and store.first(sa.select(links).filter_by(id=row.link))
        platform = platforms.by_id(store, site.platform)
    if member.role != row.role or platform is None:
        return None
    if site.deployment not in platform.registration.deployments:
        return None
    return Visit(
        token,
        row.proof,
        row.lang,
        platform,
        site,
        member,
        Link(**link._asdict()) if link else None,
        msgspec.json.decode(row.linking, type=LinkingSettings) if row.linking else None,
    )


def end_others(store: Store, link: Link, token: str) -> None:
    """End every visit to the link but the one with this token."""
    store.run(visits.delete().filter_by(link=link.id).where(visits.c.digest != digest(token)))


def move(store: Store, token: str) -> str:
    """Give a visit a new token, so that the pages which it has open expire."""
    new = secrets.token_urlsafe(24)
    store.run(visits.update().filter_by(digest=digest(token)).values(digest=digest(new)))
    return new


def forget_expired(store: Store) -> None:
    for table in (nonces, visits):
        store.run(table.delete().where(table.c.expires < time.time()))
