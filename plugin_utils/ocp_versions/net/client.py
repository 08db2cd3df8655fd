"""A request seen through to its last reply: redirects followed, passing faults retried."""

import json
import random
import time
from email.utils import mktime_tz, parsedate_tz
from typing import Any, Optional
from urllib.parse import SplitResult, parse_qsl, quote, urljoin

from . import urls
from .deadline import Deadline
from .errors import RegistryError, Secrets
from .pool import NotHttps, Request, Reset, Response, Transport

MAX_REDIRECTS = 10
ATTEMPTS = 5
FIRST_BACKOFF = 0.2

_REDIRECTS = (301, 302, 303, 307, 308)


class Exchange:
    def __init__(self, transport: Transport, secrets: Secrets) -> None:
        self._transport = transport
        self._secrets = secrets

    def send(self, request: Request, deadline: Deadline, attempts: int = ATTEMPTS, probing: bool = False) -> Response:
        """The last reply, whatever its status. While `probing` for TLS, a hang-up is an answer and is not retried."""
        for attempt in range(attempts - 1):
            pause = FIRST_BACKOFF * 2**attempt * random.uniform(1, 1.25)
            try:
                response = self._follow(request, deadline)
            except (Reset, NotHttps) as fault:
                passing = isinstance(fault, Reset) or (fault.reset and not probing)
                if not passing or not self._wait(pause, deadline):
                    raise
            else:
                if not is_passing(response.status) or not self._wait(max(pause, _retry_after(response)), deadline):
                    return response
        return self._follow(request, deadline)

    def refusal(self, response: Response, remedy: str) -> str:
        """A message with the endpoint, the status, the server's own words and the likely remedy."""
        if is_passing(response.status):
            busy = "limits requests: log in, or wait" if response.status == 429 else "is failing: check it, or wait"
            remedy = f"The registry {busy} and run again."
        elif response.status == 407:
            remedy = "Check the login in http_proxy, or add the registry to no_proxy."
        words = self._secrets.excerpt(_own_words(response.body))
        return f"{response.request} answered {response.status}{f' ({words})' if words else ''}. {remedy}"

    def _wait(self, seconds: float, deadline: Deadline) -> bool:
        """False if another try would come too late. A status says more than a time-out, so leave room to report it."""
        return seconds < deadline.left * 0.9 and not self._transport.closed.wait(seconds)

    def _follow(self, first: Request, deadline: Deadline) -> Response:
        request = first
        for _ in range(MAX_REDIRECTS + 1):
            response = self._transport.send(request, deadline)
            if response.status not in _REDIRECTS:
                return response
            request = self._redirected(request, response.headers.get("Location", ""))
        raise RegistryError(
            f"{first} was redirected more than {MAX_REDIRECTS} times. Look for a redirect loop in the registry's proxy."
        )

    def _redirected(self, request: Request, location: str) -> Request:
        url = resolve(request.url, location)
        if url is None:
            raise RegistryError(f"{request} was redirected to no usable URL. Check the registry's proxy.")
        self._secrets.add(url.query, *(value for _, value in parse_qsl(url.query) if len(value) > 7))
        if (request.url.scheme, url.scheme) == ("https", "http"):
            raise RegistryError(
                f"{request} was redirected from https to {urls.shown(url)}, which is refused. "
                "Have the registry's proxy pass on X-Forwarded-Proto."
            )
        if urls.same_origin(request.url, url):
            return request._replace(url=url)
        if request.body:
            raise RegistryError(f"{request} was redirected to {urls.shown(url)}, where the login may not follow.")
        # Besides leaking the login, the header makes S3 answer 400.
        return request._replace(url=url, headers={k: v for k, v in request.headers.items() if k != "Authorization"})


def is_passing(status: int) -> bool:
    return status in (408, 429) or (status >= 500 and status != 501)


def resolve(base: SplitResult, reference: str) -> Optional[SplitResult]:
    """A URL that a server named, escaped, or None if it is unusable or holds a login."""
    try:
        url = urls.split_url(urljoin(base.geturl(), escape(reference))) if reference.strip() else None
    except ValueError:
        return None
    return url if url and url.username is None else None


def escape(text: str) -> str:
    return quote(text.strip(), safe="%/:?&=@[]+,;$!*'()~#", encoding="latin-1", errors="replace")


def load_json(body: bytes) -> Any:
    """None if it is not JSON."""
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None


def _own_words(body: bytes) -> str:
    document = load_json(body)
    if not isinstance(document, dict):
        return body.decode(errors="replace")
    errors = document.get("errors")
    fields = ("code", "error", "message", "details", "error_description")
    return "; ".join(
        ": ".join(entry[field] for field in fields if isinstance(entry.get(field), str))
        for entry in (errors[:3] if isinstance(errors, list) else [document])
        if isinstance(entry, dict)
    )


def _retry_after(response: Response) -> float:
    text = response.headers.get("Retry-After", "").strip()
    try:
        date = parsedate_tz(text)
        return mktime_tz(date) - time.time() if date else float(text)
    except (ValueError, OverflowError, IndexError):
        return 0
