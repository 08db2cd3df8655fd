"""Whom to trust, and the TLS context that follows from it."""

import os
import ssl
from typing import List, NamedTuple, Optional, Tuple
from urllib.parse import SplitResult

from . import urls
from .errors import RemoteError

# What OpenSSL's versions call a plain HTTP reply to a handshake.
_NOT_TLS = ("WRONG_VERSION_NUMBER", "UNKNOWN_PROTOCOL", "RECORD_LAYER_FAILURE", "PACKET_LENGTH_TOO_LONG")


class Trust(NamedTuple):
    validate_certs: bool = True
    ca_path: str = ""
    client_cert: str = ""
    client_key: str = ""
    insecure: Tuple[str, ...] = ()  # hosts and networks that are not verified
    # Folders with a folder for each host, where *.crt is a CA, and x.cert with x.key a client certificate.
    stores: Tuple[str, ...] = ()
    home: str = ""  # the host whose certificates in `stores` also serve the hosts that it leads to

    def is_insecure(self, url: SplitResult) -> bool:
        """As in Docker, an entry without a port stands for the default port alone."""
        spellings = {url.netloc.lower()}
        if url.port in (None, 443):
            host = url.netloc.lower()[: -len(":443")] if url.port else url.netloc.lower()
            spellings |= {host, host + ":443"}
        return not spellings.isdisjoint(self.insecure) or urls.is_in_networks(url, self.insecure)


def make_context(trust: Trust, url: SplitResult) -> ssl.SSLContext:
    """It trusts the system's roots, plus `ca_path`, plus the stores."""
    hosts = dict.fromkeys(filter(None, (url.netloc, trust.home)))
    files = [path for host in hosts for store in trust.stores for path in _files_in(os.path.join(store, host))]
    verify = trust.validate_certs and not trust.is_insecure(url)
    context = ssl.create_default_context() if verify else _unverified_context()
    path = ""
    try:
        if verify:
            for path in _given_authorities(trust.ca_path) + [name for name in files if name.endswith(".crt")]:
                context.load_verify_locations(path)
        pair = _client_certificate(trust, files)
        if pair:
            path = " with ".join(filter(None, pair))
            # Without a password OpenSSL would prompt for one, and a worker has no terminal.
            context.load_cert_chain(*pair, password=lambda: b"")
    except OSError as error:
        raise RemoteError(
            f"cannot load {path} ({error}). Certificates and keys must be readable PEM files, and keys unencrypted."
        ) from None
    return context


def may_be_plain_http(error: Exception) -> bool:
    """Whether a failure to connect leaves plain HTTP worth a try. A bad certificate never does."""
    return isinstance(error, (ConnectionError, ssl.SSLEOFError)) or getattr(error, "reason", None) in _NOT_TLS


def _unverified_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def _given_authorities(ca_path: str) -> List[str]:
    if os.path.isdir(ca_path):
        return [name for name in _files_in(ca_path) if name.endswith((".crt", ".pem", ".0"))]
    return [ca_path] if ca_path else []


def _client_certificate(trust: Trust, files: List[str]) -> Optional[Tuple[str, Optional[str]]]:
    if trust.client_cert:
        return trust.client_cert, trust.client_key or None
    return next(((name, name[: -len("cert")] + "key") for name in files if name.endswith(".cert")), None)


def _files_in(folder: str) -> List[str]:
    folder = os.path.expanduser(folder)
    try:
        return [os.path.join(folder, name) for name in sorted(os.listdir(folder))]
    except OSError:  # it is absent, or only root may read it
        return []
