"""The platforms that may launch the service."""

from __future__ import annotations

from dataclasses import asdict, dataclass, fields

import sqlalchemy as sa

from grader.errors import GraderError
from grader.service.lti.claims import Registration, is_safe_url
from grader.service.store import Store
from grader.service.tables import platforms


@dataclass(frozen=True)
class Platform:
    id: int
    name: str
    registration: Registration


def canvas_addresses(environment: str = "") -> dict[str, str]:
    """Those of hosted Canvas. `environment` is empty, `beta` or `test`."""
    part = f"{environment}." if environment else ""
    return {
        "issuer": f"https://canvas.{part}instructure.com",
        "auth_url": f"https://sso.{part}canvaslms.com/api/lti/authorize_redirect",
        "token_url": f"https://sso.{part}canvaslms.com/login/oauth2/token",
        "jwks_url": f"https://sso.{part}canvaslms.com/api/lti/security/jwks",
    }


def moodle_addresses(site: str) -> dict[str, str]:
    site = site.strip().rstrip("/")
    return {
        "issuer": site,
        "auth_url": f"{site}/mod/lti/auth.php",
        "token_url": f"{site}/mod/lti/token.php",
        "jwks_url": f"{site}/mod/lti/certs.php",
    }


def register(store: Store, name: str, registration: Registration) -> None:
    """Add a platform, or replace the details of the one with this name. Its courses stay."""
    for url in (registration.auth_url, registration.token_url, registration.jwks_url):
        if not is_safe_url(url):
            raise GraderError(f"{url!r} is not an HTTPS address. Plain HTTP is for loopback only.")
    issuer, client_id = platforms.c.issuer, platforms.c.client_id
    twin = sa.and_(issuer == registration.issuer, client_id == registration.client_id)
    named = platforms.c.name == name
    with store.transaction():
        if other := store.first(sa.select(platforms).where(twin, ~named)):
            raise GraderError(f"This issuer and client id are already registered as {other.name}.")
        if old := store.first(sa.select(platforms).where(named, issuer != registration.issuer)):
            # Two sites' course and user ids overlap: each would be given the other's work.
            raise GraderError(f"{name} is {old.issuer}. Give another issuer another name.")
        row = {"name": name, "enabled": True, **asdict(registration)}
        store.upsert(platforms, [row], ["name"], keep=False)


def disable(store: Store, name: str) -> None:
    if not store.run(platforms.update().where(platforms.c.name == name).values(enabled=False)):
        raise GraderError(f"No platform is named {name!r}.")


def enabled(store: Store, *conditions: sa.ColumnElement[bool]) -> list[Platform]:
    query = sa.select(platforms).where(platforms.c.enabled, *conditions).order_by(platforms.c.id)
    found = []
    for row in store.all(query):
        values = {each.name: getattr(row, each.name) for each in fields(Registration)}
        values["deployments"] = tuple(row.deployments)
        found.append(Platform(row.id, row.name, Registration(**values)))
    return found


def by_id(store: Store, platform_id: int) -> Platform | None:
    return next(iter(enabled(store, platforms.c.id == platform_id)), None)


def by_issuer(store: Store, issuer: str, client_id: str = "") -> list[Platform]:
    found = enabled(store, platforms.c.issuer == issuer)
    return [each for each in found if client_id in ("", each.registration.client_id)]
