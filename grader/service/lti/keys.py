"""Our signing keys: one PEM file each, named `<start>-<key id>.pem`.

Platforms cache our key set. So a new key is published a day before it signs, and the old one
stays published for a day after.
"""

from __future__ import annotations

import secrets
import time
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from jwt.algorithms import RSAAlgorithm

from grader.course.private import create_private, private_folder

OVERLAP_SECONDS = 24 * 3600


@dataclass(frozen=True, order=True)
class Key:
    signs_from: int
    id: str
    path: Path


class KeyRing:
    """Reads its folder at each use, so a rotation needs no restart."""

    def __init__(self, folder: Path) -> None:
        self.folder = private_folder(folder)
        if not self._stored():
            self._add(0)

    def signing(self) -> Key:
        return self._in_use_at(time.time())

    def published(self) -> list[Key]:
        oldest = self._in_use_at(time.time() - OVERLAP_SECONDS)
        return [key for key in self._stored() if key >= oldest]

    def rotate(self, *, at_once: bool = False) -> Key:
        """Add a key. `at_once` is for a leak: every other key is destroyed."""
        kept = [] if at_once else self.published()
        new = self._add(int(time.time()) + (0 if at_once else OVERLAP_SECONDS))
        for key in self._stored():
            if key != new and key not in kept:
                key.path.unlink()
        return new

    def key_set(self) -> dict[str, Any]:
        return {
            "keys": [
                {"kid": key.id, "kty": "RSA", "alg": "RS256", "use": "sig", **_numbers(key)}
                for key in self.published()
            ]
        }

    def sign(self, claims: dict[str, Any], seconds: int) -> str:
        key, now = self.signing(), int(time.time())
        claims = {**claims, "iat": now, "exp": now + seconds}
        return jwt.encode(claims, _load(key.path), "RS256", headers={"kid": key.id})

    def _in_use_at(self, moment: float) -> Key:
        keys = self._stored()
        return max((key for key in keys if key.signs_from <= moment), default=keys[0])

    def _stored(self) -> list[Key]:
        named = ((path.stem.partition("-"), path) for path in self.folder.glob("[0-9]*-*.pem"))
        return sorted(Key(int(start), kid, path) for (start, _, kid), path in named)

    def _add(self, signs_from: int) -> Key:
        kid = secrets.token_hex(8)
        path = self.folder / f"{signs_from}-{kid}.pem"
        pem = rsa.generate_private_key(65537, 2048).private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        )
        create_private(path, pem)
        return Key(signs_from, kid, path)


@lru_cache(maxsize=8)
def _load(path: Path) -> rsa.RSAPrivateKey:
    return cast(rsa.RSAPrivateKey, serialization.load_pem_private_key(path.read_bytes(), None))


def _numbers(key: Key) -> dict[str, str]:
    public = RSAAlgorithm.to_jwk(_load(key.path).public_key(), as_dict=True)
    return {"n": public["n"], "e": public["e"]}
