"""What follows from a host's address: whether it is local, listed as insecure, or behind a proxy."""

import ipaddress
from typing import Iterable, Optional
from urllib import request
from urllib.parse import SplitResult, urlsplit

from .errors import RegistryError


def is_loopback(url: SplitResult) -> bool:
    return url.hostname == "localhost" or _in_networks(url, ("127.0.0.0/8", "::1/128"))


def is_insecure(url: SplitResult, insecure: Iterable[str]) -> bool:
    """As in Docker, an entry without a port stands for the default port alone."""
    spellings = {url.netloc.lower()}
    if url.port in (None, 443):
        host = url.netloc.lower()[: -len(":443")] if url.port else url.netloc.lower()
        spellings |= {host, host + ":443"}
    return not spellings.isdisjoint(insecure) or _in_networks(url, insecure)


def proxy_for(url: SplitResult) -> Optional[SplitResult]:
    # The environment alone: asking the system is reported to crash forked workers on macOS.
    proxies = request.getproxies_environment()
    address = proxies.get(url.scheme)
    bypass = request.proxy_bypass_environment  # type: ignore[attr-defined]
    if not address or bypass(url.netloc, proxies) or _in_networks(url, proxies.get("no", "").split(",")):
        return None
    proxy = split_url(address if "://" in address else "http://" + address)
    if proxy is None or proxy.scheme != "http":
        # Not quoted, since it may hold a password.
        raise RegistryError(f"{url.scheme}_proxy is not usable. Write it as http://[user:password@]host:port.")
    return proxy


def split_url(text: str) -> Optional[SplitResult]:
    """An http or https URL with a usable host and port, or None."""
    try:
        url = urlsplit(text.strip())
        usable = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        return None
    return url if usable else None


def port_of(url: SplitResult) -> int:
    return url.port or (443 if url.scheme == "https" else 80)


def same_origin(one: SplitResult, other: SplitResult) -> bool:
    return (one.scheme, one.hostname, port_of(one)) == (other.scheme, other.hostname, port_of(other))


def shown(url: SplitResult) -> str:
    """For messages and logs: no login and no query, which may be signed."""
    return f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path[:400]}"


def _in_networks(url: SplitResult, entries: Iterable[str]) -> bool:
    for entry in entries:
        try:
            if "/" in entry and ipaddress.ip_address(url.hostname or "") in ipaddress.ip_network(entry.strip(), False):
                return True
        except ValueError:
            continue
    return False
