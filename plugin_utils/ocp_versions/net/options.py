"""The options that every lookup with a server behind it has."""

from typing import Mapping

from ..arguments import flag, is_unset, may_be_a_path, read_path
from ..errors import OcpError, quote
from .tls import Trust

DEFAULT_TIMEOUT = 30.0
MAX_TIMEOUT = 3600.0


def read_trust(options: Mapping[str, object]) -> Trust:
    paths = (path_option(options, name) for name in ("ca_path", "client_cert", "client_key"))
    ca_path, client_cert, client_key = paths
    if client_key and not client_cert:
        raise OcpError("client_key is set without client_cert. Set both.")
    return Trust(flag("validate_certs", options.get("validate_certs"), True), ca_path, client_cert, client_key)


def read_timeout(value: object) -> float:
    try:
        seconds = DEFAULT_TIMEOUT if is_unset(value) else float(str(value))
    except ValueError:
        seconds = 0
    if not 0 < seconds <= MAX_TIMEOUT:
        raise OcpError(f"timeout is {quote(value)}. Give a number of seconds above 0 and up to {MAX_TIMEOUT:g}.")
    return seconds


def path_option(options: Mapping[str, object], name: str) -> str:
    value = options.get(name)
    if is_unset(value):
        return ""
    # The value is not quoted: it may be a key, pasted in place of its path.
    if not may_be_a_path(value) or str(value).lstrip().startswith("-----"):
        raise OcpError(f"{name} must be the path of a file on the controller, not its content.")
    return read_path(value)
