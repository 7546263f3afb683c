"""Deep Linking: tell the platform which assignment the instructor chose."""

from __future__ import annotations

import secrets

from grader.service.lti.claims import CORE, LINKING, LinkingSettings, Registration
from grader.service.lti.keys import KeyRing


def resource_link(launch_url: str, name: str, title: str, points: float) -> dict[str, object]:
    return {
        "type": "ltiResourceLink",
        "title": title,
        "url": launch_url,
        "custom": {"assignment": name},
        "lineItem": {"scoreMaximum": points, "label": title},
    }


def linking_response(
    keys: KeyRing,
    registration: Registration,
    deployment: str,
    settings: LinkingSettings,
    items: list[dict[str, object]],
) -> str:
    claims = {
        "iss": registration.client_id,
        "aud": registration.issuer,
        "nonce": secrets.token_hex(16),
        CORE + "deployment_id": deployment,
        CORE + "version": "1.3.0",
        CORE + "message_type": "LtiDeepLinkingResponse",
        LINKING + "content_items": items,
    }
    if settings.data is not None:
        claims[LINKING + "data"] = settings.data
    return keys.sign(claims, seconds=300)
