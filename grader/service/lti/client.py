"""Calls to a platform's services, with its access tokens, time-outs and paging."""

from __future__ import annotations

import secrets
import time
from collections.abc import Iterator
from typing import Any, TypeVar
from urllib.parse import urljoin

import msgspec
import requests
from urllib3.exceptions import MaxRetryError

from grader import __version__
from grader.errors import GraderError
from grader.service.lti.claims import Registration, is_safe_url, origin_of
from grader.service.lti.keys import KeyRing

TIMEOUT_SECONDS = 15.0
MAX_PAGES = 5000
USER_AGENT = f"search-grader/{__version__}"

T = TypeVar("T")


class PlatformError(GraderError):
    """The platform answered no. `status` and `body` are its answer, where it gave one."""

    def __init__(self, text: str, status: int = 0, body: str = "") -> None:
        super().__init__(text)
        self.status = status
        self.body = body


class Unavailable(PlatformError):
    """Worth trying again. If `may_have_arrived`, the platform may have acted on the request."""

    def __init__(self, text: str, *, may_have_arrived: bool, retry_after: float = 0) -> None:
        super().__init__(text)
        self.may_have_arrived = may_have_arrived
        self.retry_after = retry_after


class _Grant(msgspec.Struct):
    access_token: str
    expires_in: float = 3600


class PlatformClient:
    def __init__(self, registration: Registration, keys: KeyRing) -> None:
        self.registration = registration
        self._keys = keys
        self._tokens: dict[str, tuple[str, float]] = {}
        self._http = requests.Session()
        # Servers drop idle connections, and a request lost that way could not be told from one
        # that arrived.
        self._http.headers.update({"User-Agent": USER_AGENT, "Connection": "close"})

    def call(
        self, method: str, url: str, scope: str, headers: dict[str, str], body: object = None
    ) -> requests.Response:
        def send() -> requests.Response:
            bearer = {"Authorization": f"Bearer {self._token(scope)}"}
            data = None if body is None else msgspec.json.encode(body)
            return self._send(method, url, headers=headers | bearer, data=data)

        try:
            return send()
        except PlatformError as error:
            if error.status != 401:
                raise
        self._tokens.pop(scope, None)
        return send()

    def pages(self, url: str, scope: str, media_type: str, shape: type[T]) -> Iterator[T]:
        seen: set[str] = set()
        while url not in seen and len(seen) < MAX_PAGES:
            seen.add(url)
            response = self.call("GET", url, scope, {"Accept": media_type})
            yield parsed(response, shape)
            if "next" not in response.links:
                return
            following = urljoin(url, response.links["next"]["url"])
            if origin_of(following) != origin_of(url):
                raise PlatformError("The list's next page is on another host.")
            url = following
        raise PlatformError("The list's pages never end.")

    def _token(self, scope: str) -> str:
        token, good_until = self._tokens.get(scope, ("", 0.0))
        if time.time() < good_until:
            return token
        ours = self.registration
        assertion = {
            "iss": ours.client_id,
            "sub": ours.client_id,
            "aud": ours.token_audience or ours.token_url,
            "jti": secrets.token_hex(16),
        }
        form = {
            "grant_type": "client_credentials",
            "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
            "client_assertion": self._keys.sign(assertion, seconds=300),
            "scope": scope,
        }
        try:
            grant = parsed(self._send("POST", ours.token_url, data=form), _Grant)
        except PlatformError as error:
            # Also when refused: a platform refuses while it cannot fetch our key set.
            wait = error.retry_after if isinstance(error, Unavailable) else 0
            text = f"No access token. {error}"
            raise Unavailable(text, may_have_arrived=False, retry_after=wait) from None
        self._tokens[scope] = grant.access_token, time.time() + 0.9 * grant.expires_in
        return grant.access_token

    def _send(self, method: str, url: str, **options: Any) -> requests.Response:
        if not is_safe_url(url):
            raise PlatformError(f"{url!r} is not an HTTPS address.")
        try:
            response = self._http.request(
                method, url, timeout=TIMEOUT_SECONDS, allow_redirects=False, **options
            )
        except requests.RequestException as error:
            connected = not (error.args and isinstance(error.args[0], MaxRetryError))
            text = f"No answer from {origin_of(url)} ({type(error).__name__})."
            raise Unavailable(text, may_have_arrived=connected) from None
        status = response.status_code
        if status < 300:
            return response
        body = " ".join(response.text[:300].split())
        text = f"The LMS answered {status}. {body}".strip()
        throttled = _is_throttled(response)
        if throttled or status >= 500 or status == 408:
            wait = _header_number(response, "Retry-After") or 0
            raise Unavailable(text, may_have_arrived=not throttled, retry_after=wait)
        raise PlatformError(text, status, body)


def parsed(response: requests.Response, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(response.content, type=shape, strict=False)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise PlatformError(f"The LMS's answer could not be read: {error}.") from None


def _is_throttled(response: requests.Response) -> bool:
    remaining = _header_number(response, "X-Rate-Limit-Remaining")
    spent = remaining is not None and remaining <= 0
    return response.status_code == 429 or (response.status_code == 403 and spent)


def _header_number(response: requests.Response, name: str) -> float | None:
    try:
        return float(response.headers[name])
    except (KeyError, ValueError):
        return None
