"""The lookup's options, checked and converted."""

import re
from typing import Mapping, NamedTuple, Optional, Tuple

from ..arguments import architecture, choice, flag, is_unset, items
from ..errors import OcpError, quote
from ..net.options import path_option, read_timeout, read_trust
from ..net.tls import Trust
from .references import Registry, parse_registry

OPTIONS = (
    "search_registries",
    "username",
    "password",
    "auth_file",
    "validate_certs",
    "ca_path",
    "client_cert",
    "client_key",
    "insecure_registries",
    "platform",
    "timeout",
    "on_missing",
    "cache",
)
WANTS = ("digest", "version", "details", "tags", "components", "exists")
CERTS_D = ("~/.config/containers/certs.d", "/etc/containers/certs.d", "/etc/docker/certs.d")


class RegistryLogin(NamedTuple):
    username: str
    password: str
    source: str
    identity_token: str = ""

    def __repr__(self) -> str:
        return f"Login(from {self.source})"


class Access(NamedTuple):
    """Whom to trust and how to log in. Two askers share answers only if these are equal."""

    login: Optional[RegistryLogin]
    auth_file: str
    trust: Trust
    is_login_withheld: bool = False  # one was given, but for other registries


class RegistrySettings(NamedTuple):
    access: Access
    search: Tuple[Registry, ...]
    platform: str
    timeout: float
    ignore_missing: bool
    cache: bool
    login_hosts: Optional[Tuple[str, ...]] = None  # if set, only these registries get the user name and password


def read_settings(options: Mapping[str, object]) -> RegistrySettings:
    insecure = read_insecure("insecure_registries", options.get("insecure_registries"))
    access = Access(
        read_login(options.get("username"), options.get("password"), "username and password"),
        path_option(options, "auth_file"),
        read_trust(options)._replace(insecure=insecure, stores=CERTS_D),
    )
    return RegistrySettings(
        access,
        read_registries("search_registries", options.get("search_registries")),
        _platform(options.get("platform")),
        read_timeout(options.get("timeout")),
        choice("on_missing", options.get("on_missing"), ("error", "ignore")) == "ignore",
        flag("cache", options.get("cache"), True),
    )


def read_login(username: object, password: object, source: str) -> Optional[RegistryLogin]:
    if is_unset(username) and is_unset(password):
        return None
    if is_unset(username) or is_unset(password):
        raise OcpError(f"Only one of {source} is set. Set both, or neither.")
    if not all(type(part) in (str, int) for part in (username, password)):
        raise OcpError(f"{source} must be text, but YAML parsed a value as another type. Put it in quotes.")
    # A block scalar or a vaulted file ends in a line break that is no part of the password.
    return RegistryLogin(str(username).strip(), str(password).rstrip("\r\n"), source)


def read_registries(name: str, value: object) -> Tuple[Registry, ...]:
    try:
        return tuple(map(parse_registry, items(name, value)))
    except OcpError as error:
        raise OcpError(f"{name}: {error}") from None


def read_insecure(name: str, value: object) -> Tuple[str, ...]:
    """Hosts, and networks such as 172.30.0.0/16, which Docker's list allows too."""
    entries = [str(entry).strip() for entry in items(name, value)]
    networks = [entry for entry in entries if re.fullmatch(r"(?:[0-9.]+|[0-9a-f:]+)/[0-9]+", entry)]
    hosts = read_registries(name, [entry for entry in entries if entry not in networks])
    return (*networks, *(registry.host for registry in hosts))


def _platform(value: object) -> str:
    if is_unset(value):
        return ""
    parts = str(value).strip().lower().split("/")
    if len(parts) not in (2, 3) or not all(re.fullmatch(r"[a-z0-9_.]+", part) for part in parts):
        raise OcpError(f"platform is {quote(value)}. Write os/architecture, such as linux/arm64.")
    parts[1] = architecture(parts[1])
    return "/".join(parts)
