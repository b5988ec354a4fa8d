"""Whether a request comes straight from this machine, so that `--auth auto` may take an id on trust."""

import ipaddress
import re
from collections.abc import Mapping
from functools import lru_cache

_LOCAL = rb"(?:localhost|127\.0\.0\.1|\[::1\])(?::[0-9]{1,5})?"
_LOCAL_HOST = re.compile(_LOCAL, re.IGNORECASE)
_LOCAL_ORIGIN = re.compile(rb"https?://" + _LOCAL, re.IGNORECASE)
_FORWARDING = frozenset(
    (b"forwarded", b"via", b"x-real-ip", b"x-client-ip", b"true-client-ip", b"cf-connecting-ip", b"x-forwarded")
)


@lru_cache(maxsize=256)
def _is_loopback(peer: str) -> bool:
    try:
        address = ipaddress.ip_address(peer)
    except ValueError:
        return False
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def why_not_local(peer: str, headers: Mapping[bytes, bytes]) -> str | None:
    """The condition that fails, if any."""
    if any(name in _FORWARDING or name.startswith(b"x-forwarded-") for name in headers):
        return "the request has a forwarding header, so it came through a proxy"
    if not _is_loopback(peer):
        return "the request does not come from this machine's loopback address"
    # A page on another site can point its own name at this machine.
    if not _LOCAL_HOST.fullmatch(headers.get(b"host", b"")):
        return "the Host header is not localhost, 127.0.0.1 or [::1]"
    if b"origin" in headers:
        local = _LOCAL_ORIGIN.fullmatch(headers[b"origin"])
        return None if local else "the Origin header is not localhost, 127.0.0.1 or [::1]"
    if headers.get(b"sec-fetch-site", b"").lower() == b"cross-site":
        return "Sec-Fetch-Site says cross-site, and there is no Origin header"
    return None
