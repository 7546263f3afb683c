"""A broker's URL, checked once and shown without its password."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from grader.errors import GraderError

TLS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")


@dataclass(frozen=True)
class Address:
    """`url` has the password, and no query. `tls` is None for a plain connection."""

    shown: str
    url: str = field(repr=False)
    tls: dict[str, str] | None

    @classmethod
    def parse(cls, url: str) -> Address:
        try:
            return cls._parse(url.strip())
        except ValueError:
            # In a malformed URL any part may be the password, so none is repeated.
            raise GraderError(
                "Write the broker as redis://:PASSWORD@HOST:6379/0, or rediss://... for TLS. "
                "Percent-encode any / ? # @ [ ] in the password. Only rediss:// takes a query: "
                f"{', '.join(TLS_FILES)}."
            ) from None

    @classmethod
    def _parse(cls, url: str) -> Address:
        parts = urlsplit(url)
        files = dict(parse_qsl(parts.query, keep_blank_values=True))
        is_tls = parts.scheme == "rediss"
        if (
            parts.scheme not in ("redis", "rediss")
            or not parts.hostname
            or parts.port == 0
            or parts.fragment
            or not re.fullmatch(r"(/[0-9]*)?", parts.path)
            or files.keys() - set(TLS_FILES if is_tls else ())
        ):
            raise ValueError
        parts.hostname.encode("idna")
        login, at, place = parts.netloc.rpartition("@")
        # Celery would read a semicolon as the start of a second broker.
        login = login.replace(";", "%3B")
        return cls(
            f"{parts.scheme}://{place}{parts.path}",
            f"{parts.scheme}://{login}{at}{place}{parts.path}",
            files if is_tls else None,
        )
