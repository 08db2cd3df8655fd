"""What can go wrong in asking a server."""

from typing import Callable

from ..errors import OcpError

Log = Callable[[str], None]


class RemoteError(OcpError):
    is_shared = False  # whether the run's other workers have been told of it


class Missing(RemoteError):
    """The server answered 404 for the very thing that was asked for. No other failure means absence."""


class TimedOut(RemoteError):
    """The time for one question ran out."""


class Reset(RemoteError):
    """The connection broke, so another try may work."""


class NotHttps(RemoteError):
    """The port does not speak TLS, but it might speak plain HTTP."""

    hung_up = False  # the port closed without a word, which a busy TLS server does too


class Unverified(RemoteError):
    """The TLS handshake failed in a way that not verifying the server might avoid."""
