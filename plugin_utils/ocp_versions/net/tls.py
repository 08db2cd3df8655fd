"""TLS contexts: the system's roots, plus `ca_path`, plus what container tools keep in certs.d."""

import os
import ssl
from typing import List, Optional, Tuple

from ..registry.options import Access
from .errors import RegistryError

CERTS_D = ("~/.config/containers/certs.d", "/etc/containers/certs.d", "/etc/docker/certs.d")

# What OpenSSL's versions call a plain HTTP reply to a handshake.
_NOT_TLS = ("WRONG_VERSION_NUMBER", "UNKNOWN_PROTOCOL", "RECORD_LAYER_FAILURE", "PACKET_LENGTH_TOO_LONG")
_STRICT_MODE = ("key identifier", "key usage", "not marked critical", "basic constraints")


def make_context(access: Access, hosts: Tuple[str, ...], verify: bool) -> ssl.SSLContext:
    """`hosts` name the certs.d folders that apply."""
    files = [path for host in hosts for base in CERTS_D for path in _files_in(os.path.join(base, host))]
    context = ssl.create_default_context() if verify else _unverified_context()
    path = ""
    try:
        if verify:
            for path in _given_authorities(access.ca_path) + [name for name in files if name.endswith(".crt")]:
                context.load_verify_locations(path)
        pair = _client_certificate(access, files)
        if pair:
            path = " with ".join(filter(None, pair))
            # Without a password OpenSSL would prompt for one, and a worker has no terminal.
            context.load_cert_chain(*pair, password=lambda: b"")
    except OSError as error:
        raise RegistryError(
            f"cannot load {path} ({error}). Certificates and keys must be readable PEM files, and keys unencrypted."
        ) from None
    return context


def speaks_no_tls(error: OSError) -> bool:
    """Whether a failed handshake suggests a plain HTTP server. A bad certificate never does."""
    return isinstance(error, (ConnectionError, ssl.SSLEOFError)) or getattr(error, "reason", None) in _NOT_TLS


def remedy(error: ssl.SSLError) -> str:
    text = str(error).lower()
    if speaks_no_tls(error):
        return "If the registry speaks plain HTTP, list it in insecure_registries."
    if "certificate_verify_failed" not in text:
        return "If the registry wants a client certificate, set client_cert and client_key."
    if any(words in text for words in _STRICT_MODE):
        return (
            "Python 3.13 and later check X.509 strictly and reject this certificate chain. "
            "Reissue it with the missing extension, or run Ansible under Python 3.12."
        )
    return "Check the certificate's name and dates, and give its CA as ca_path or in /etc/docker/certs.d/HOST/ca.crt."


def _unverified_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def _given_authorities(ca_path: str) -> List[str]:
    if os.path.isdir(ca_path):
        return [name for name in _files_in(ca_path) if name.endswith((".crt", ".pem", ".0"))]
    return [ca_path] if ca_path else []


def _client_certificate(access: Access, files: List[str]) -> Optional[Tuple[str, Optional[str]]]:
    if access.client_cert:
        return access.client_cert, access.client_key or None
    return next(((name, name[: -len("cert")] + "key") for name in files if name.endswith(".cert")), None)


def _files_in(folder: str) -> List[str]:
    folder = os.path.expanduser(folder)
    try:
        return [os.path.join(folder, name) for name in sorted(os.listdir(folder))]
    except OSError:  # absent, or root's alone
        return []
