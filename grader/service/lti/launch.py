"""The OpenID Connect login, and the validation of the launch that answers it."""

from __future__ import annotations

import hashlib
import hmac
import secrets
import time
from collections.abc import Mapping
from functools import cache
from urllib.parse import urlencode

import jwt
import msgspec

from grader.service.lti.claims import Launch, Registration, is_safe_url, origin_of
from grader.service.lti.client import TIMEOUT_SECONDS, USER_AGENT

LOGIN_SECONDS = 600
CLOCK_LEEWAY_SECONDS = 60
KEY_REFETCH_SECONDS = 2


class Refused(Exception):
    """Why a login or a launch is not accepted, for whoever set up the platform."""


class KeysUnavailable(Refused):
    """The launch may be sound, but the platform's keys could not be fetched."""


class Login(msgspec.Struct, frozen=True):
    """Travels signed as the `state`, so a login costs no storage until its launch is valid.

    The browser that began the login keeps a secret, of which `proof` is the digest.
    """

    platform: int
    nonce: str
    proof: str
    storage: str = ""

    @classmethod
    def begin(cls, platform: int, storage: str = "") -> tuple[Login, str]:
        secret = secrets.token_urlsafe(24)
        return cls(platform, secrets.token_hex(16), digest(secret), storage), secret

    @classmethod
    def from_state(cls, state: str, key: str) -> Login:
        try:
            return msgspec.convert(jwt.decode(state, key, ["HS256"]), cls)
        except jwt.ExpiredSignatureError:
            raise Refused("The login began more than ten minutes ago.") from None
        except jwt.PyJWTError:
            raise Refused("The state was not issued by this service.") from None

    def state(self, key: str) -> str:
        claims = {**msgspec.structs.asdict(self), "exp": int(time.time()) + LOGIN_SECONDS}
        return jwt.encode(claims, key, "HS256")

    def is_proved_by(self, secret: str) -> bool:
        return hmac.compare_digest(digest(secret), self.proof)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def authorization_url(
    registration: Registration, hints: Mapping[str, str], redirect_uri: str, nonce: str, state: str
) -> str:
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": registration.client_id,
        "redirect_uri": redirect_uri,
        "state": state,
        "nonce": nonce,
        **{name: hints[name] for name in ("login_hint", "lti_message_hint") if name in hints},
    }
    return registration.auth_url + ("&" if "?" in registration.auth_url else "?") + urlencode(query)


def validate(id_token: str, registration: Registration, login: Login, our_url: str) -> Launch:
    """Every check but two, which need the caller: the browser's proof, and the nonce's reuse."""
    try:
        launch = msgspec.convert(_signed_claims(id_token, registration), Launch)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refused(f"A claim is missing or wrong: {error}.") from None
    if launch.nonce != login.nonce:
        raise Refused("The nonce belongs to another login.")
    if launch.deployment not in registration.deployments:
        raise Refused(f"The deployment {launch.deployment!r} is not registered.")
    target = launch.target or ""
    if target and not (is_safe_url(target) and origin_of(target) == origin_of(our_url)):
        raise Refused(f"The link's target {target!r} is not at {our_url}.")
    if launch.message_type == "LtiResourceLinkRequest":
        if launch.link is None or not target:
            raise Refused("The resource link or its target is missing.")
    elif launch.linking is None or not is_safe_url(launch.linking.deep_link_return_url):
        raise Refused("The deep-linking settings have no HTTPS return address.")
    elif "ltiResourceLink" not in launch.linking.accept_types:
        raise Refused("This place in the course does not accept an LTI link.")
    return launch


def _signed_claims(id_token: str, registration: Registration) -> dict[str, object]:
    try:
        if jwt.get_unverified_header(id_token).get("alg") != "RS256":
            raise Refused("The token is not signed with RS256.")
        claims = jwt.decode(
            id_token,
            _platform_keys(registration.jwks_url).get_signing_key_from_jwt(id_token).key,
            ["RS256"],
            audience=registration.client_id,
            issuer=registration.issuer,
            leeway=CLOCK_LEEWAY_SECONDS,
            options={"require": ["exp", "iat", "aud", "iss"]},
        )
    except (jwt.PyJWKClientConnectionError, OSError) as error:
        raise KeysUnavailable(f"The platform's key set could not be fetched: {error}") from None
    except (jwt.PyJWTError, ValueError, TypeError) as error:
        raise Refused(f"The token is not valid: {error}.") from None
    if int(claims["iat"]) < time.time() - LOGIN_SECONDS - CLOCK_LEEWAY_SECONDS:
        raise Refused("The token was issued before its login began.")
    several = isinstance(claims["aud"], list) and len(claims["aud"]) > 1
    if (several or "azp" in claims) and claims.get("azp") != registration.client_id:
        raise Refused("The token's authorised party (azp) is not this tool.")
    return claims


@cache
def _platform_keys(url: str) -> jwt.PyJWKClient:
    return jwt.PyJWKClient(
        url,
        headers={"User-Agent": USER_AGENT},
        timeout=TIMEOUT_SECONDS,
        cooldown_duration=KEY_REFETCH_SECONDS,
    )
