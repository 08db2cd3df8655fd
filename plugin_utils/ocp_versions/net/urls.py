"""URLs: reading one that a server named, comparing two, and showing one."""

import ipaddress
from typing import Iterable, Optional
from urllib.parse import SplitResult, quote, urljoin, urlsplit


def split_url(text: str) -> Optional[SplitResult]:
    """An http or https URL with a usable host and port and no login, or None."""
    try:
        url = urlsplit(text.strip())
        usable = url.scheme in ("http", "https") and url.hostname and url.port != 0 and url.username is None
    except ValueError:
        return None
    return url if usable else None


def resolve(base: SplitResult, reference: str) -> Optional[SplitResult]:
    """The URL that a server's Location or realm names, or None if it is unusable."""
    try:
        return split_url(urljoin(base.geturl(), escape(reference))) if reference.strip() else None
    except ValueError:
        return None


def escape(text: str) -> str:
    """What may not stand in a URL is encoded. Headers are read as Latin-1, so that gives their bytes back."""
    return quote(text.strip(), safe="%/:?&=@[]+,;$!*'()~#", encoding="latin-1", errors="replace")


def port_of(url: SplitResult) -> int:
    return url.port or (443 if url.scheme == "https" else 80)


def same_origin(one: SplitResult, other: SplitResult) -> bool:
    return (one.scheme, one.hostname, port_of(one)) == (other.scheme, other.hostname, port_of(other))


def shown(url: SplitResult) -> str:
    """For messages and logs: without the query, which may be signed."""
    return f"{url.scheme}://{url.netloc}{url.path[:400]}"


def is_loopback(url: SplitResult) -> bool:
    return url.hostname == "localhost" or is_in_networks(url, ("127.0.0.0/8", "::1/128"))


def is_in_networks(url: SplitResult, entries: Iterable[str]) -> bool:
    """Whether the host is an address inside one of those entries that are networks, such as 172.30.0.0/16."""
    for entry in entries:
        try:
            if "/" in entry and ipaddress.ip_address(url.hostname or "") in ipaddress.ip_network(entry.strip(), False):
                return True
        except ValueError:
            continue
    return False
