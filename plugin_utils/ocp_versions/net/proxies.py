"""Which proxy the controller's environment names for a URL. It is read as docker and podman read it."""

from typing import Dict, NamedTuple, Optional, Tuple
from urllib.parse import SplitResult, unquote
from urllib.request import getproxies_environment

from . import urls
from .errors import RemoteError
from .secrets import Secrets


class Proxy(NamedTuple):
    url: SplitResult
    headers: Dict[str, str]  # its login


def find_proxy(url: SplitResult, secrets: Secrets) -> Optional[Proxy]:
    # The environment alone: asking the system is reported to crash forked workers on macOS.
    variables = getproxies_environment()
    address = variables.get(url.scheme, "").strip()
    exceptions = variables.get("no", "").lower().replace(",", " ").split()
    if not address or urls.is_in_networks(url, exceptions) or any(_covers(entry, url) for entry in exceptions):
        return None
    return _read_proxy(address, url.scheme + "_proxy", secrets)


def _read_proxy(address: str, variable: str, secrets: Secrets) -> Proxy:
    """The address is `[http://][user:password@]host:port`."""
    # The login ends at the last @. A URL parser would end it at a /, ? or # that the password holds unescaped.
    login, _, host = address.rpartition("@")
    if login:
        scheme, login = _split_scheme(login)
    else:
        scheme, host = _split_scheme(host)
    proxy = urls.split_url("http://" + host)
    if proxy is None or scheme.lower() != "http":
        # It is not quoted, since it may hold a password.
        raise RemoteError(f"{variable} is not usable. Write it as http://[user:password@]host:port.")
    username, _, password = login.partition(":")
    headers = {"Proxy-Authorization": secrets.basic(unquote(username), unquote(password))} if login else {}
    return Proxy(proxy._replace(path=""), headers)


def _split_scheme(text: str) -> Tuple[str, str]:
    """The scheme, which is http unless one is given, and what follows it."""
    scheme, separator, rest = text.partition("://")
    return (scheme, rest) if separator and scheme.isalnum() else ("http", text)


def _covers(entry: str, url: SplitResult) -> bool:
    """Whether one entry of no_proxy is `*`, or this host or a domain above it, with this port or none."""
    host = url.hostname or ""
    name = entry[1:] if entry.startswith("*.") else entry
    spellings = (host, f"[{host}]", f"{host}:{urls.port_of(url)}", f"[{host}]:{urls.port_of(url)}")
    return entry == "*" or any(f".{spelling}".endswith("." + name.lstrip(".")) for spelling in spellings)
