"""One client for a whole call: it follows redirects, retries brief faults, and waits only once for a silent host."""

import random
import time
from contextlib import contextmanager
from email.utils import mktime_tz, parsedate_tz
from typing import Callable, Dict, Iterator, Tuple
from urllib.parse import parse_qsl

from . import urls
from .deadline import Deadline
from .errors import Log, NotHttps, RemoteError, Reset, TimedOut
from .pacing import USUAL, Pacer, RateClass
from .pool import Pool, Service, timed_out
from .secrets import Secrets
from .wire import Request, Response, load_json

MAX_REDIRECTS = 10
ATTEMPTS = 5
FIRST_BACKOFF = 0.2

_LONGEST_BACKOFF = 8 * FIRST_BACKOFF
_LONGEST_WAIT = 0.9  # as a share of the time that is left
_SHARE_KEPT_FOR_THE_REPLY = 0.15  # of the time-out, so that a 429 is reported as that and not as a time-out
_REDIRECTS = (301, 302, 303, 307, 308)
_FIELDS_OF_AN_ERROR = ("code", "kind", "error", "message", "value", "details", "error_description")


class HttpClient:
    def __init__(self, service: Service, log: Log) -> None:
        self.secrets = Secrets()
        self._service = service
        self._pool = Pool(service, self.secrets, log)
        self._pacers: Dict[Tuple[str, RateClass], Pacer] = {}
        self._last_heard: Dict[str, float] = {}
        self._silent_for: Dict[str, float] = {}  # by host, the time-out that it has let pass

    def send(
        self,
        request: Request,
        deadline: Deadline,
        attempts: int = ATTEMPTS,
        is_still_wanted: Callable[[], bool] = lambda: True,
    ) -> Response:
        """The last reply, whatever its status. A 429 uses up no attempt, unless there is only one.

        `is_still_wanted` is asked after each pause, before the request is sent again.
        """
        attempts_left = attempts
        for pause in _growing_pauses():
            try:
                response = self._paced(request, deadline)
            except (Reset, NotHttps) as fault:
                attempts_left -= 1
                connection_broke = isinstance(fault, Reset) or fault.hung_up
                if connection_broke and attempts_left > 0 and self._wait(pause, deadline):
                    continue
                raise
            if response.status == 429:
                may_retry = attempts > 1 and self._may_outlast_the_rate_limit(request, deadline)
            else:
                attempts_left -= 1
                may_retry = is_worth_retrying(response.status) and attempts_left > 0
            if may_retry and self._wait(max(pause, _retry_after(response)), deadline) and is_still_wanted():
                continue
            break
        return response

    def is_limiting(self, host: str) -> bool:
        """Whether this host has answered 429 to a request of the usual class."""
        pacer = self._pacers.get((host, USUAL))
        return pacer is not None and pacer.has_been_refused

    def speaks_tls(self, request: Request, deadline: Deadline) -> bool:
        """Whether this https request could be sent. A bad certificate is an error, and never means plain HTTP."""
        try:
            with self._watched(request, deadline):
                self._pool.connect(request, deadline)
        except NotHttps:
            return False
        return True

    def refusal(self, response: Response, remedy: str) -> str:
        """A message with the endpoint, the status, the server's own words and the likely remedy."""
        if is_worth_retrying(response.status):
            busy = "limits requests: log in, or wait" if response.status == 429 else "is failing: check it, or wait"
            remedy = f"The {self._service.name} {busy} and run again."
        elif response.status == 407:
            remedy = f"Check the credentials in http_proxy, or add the {self._service.name} to no_proxy."
        words = self.secrets.redacted(_own_words(response.body))
        return f"{response.request} answered {response.status}{f' ({words})' if words else ''}. {remedy}"

    def close(self) -> None:
        self._pool.close()

    def _may_outlast_the_rate_limit(self, request: Request, deadline: Deadline) -> bool:
        """A host that has refused everyone for a whole time-out is not limiting a rate. It is refusing for good."""
        if self._pacer(request).has_refused_for(deadline.seconds):
            return False
        return deadline.left > deadline.seconds * _SHARE_KEPT_FOR_THE_REPLY

    def _wait(self, seconds: float, deadline: Deadline) -> bool:
        """Pause, and say whether to try again. The answer is no if the time is nearly up, or the call has ended.

        A status says more than a time-out does, so some of the time is left for reporting it.
        """
        if seconds >= deadline.left * _LONGEST_WAIT:
            return False
        call_has_ended = self._pool.closed.wait(seconds)
        return not call_has_ended

    def _pacer(self, request: Request) -> Pacer:
        key = (request.url.netloc, request.rate_class)
        return self._pacers.get(key) or self._pacers.setdefault(key, Pacer(request.rate_class, self._pool.closed))

    def _paced(self, request: Request, deadline: Deadline) -> Response:
        pacer = self._pacer(request)
        waiting_is_futile = pacer.has_refused_for(deadline.seconds)
        sent_at = time.monotonic() if waiting_is_futile else pacer.wait_for_a_turn(deadline)
        response = self._follow(request, deadline)
        if response.status == 429:
            pacer.note_refusal(sent_at)
        else:
            pacer.note_answer()
        return response

    def _follow(self, first: Request, deadline: Deadline) -> Response:
        request = first
        for _ in range(MAX_REDIRECTS + 1):
            with self._watched(request, deadline):
                response = self._pool.send(request, deadline)
            if response.status not in _REDIRECTS:
                return response
            request = self._redirected(request, response.headers.get("Location", ""))
        raise RemoteError(
            f"{first} was redirected more than {MAX_REDIRECTS} times. "
            f"Look for a redirect loop in the {self._service.name}'s proxy."
        )

    @contextmanager
    def _watched(self, request: Request, deadline: Deadline) -> Iterator[None]:
        """A host that has answered nobody for half of a time-out is down. One that is only slow to finish is not."""
        host, start = request.url.netloc, time.monotonic()
        if self._silent_for.get(host, 0) >= deadline.seconds:
            raise timed_out(f"An earlier request to {host}", deadline, self._service)
        try:
            yield
        except TimedOut:
            silent_since = max(start, self._last_heard.get(host, 0))
            if time.monotonic() - silent_since >= deadline.seconds / 2:
                self._silent_for[host] = deadline.seconds
            raise
        self._last_heard[host] = time.monotonic()

    def _redirected(self, request: Request, location: str) -> Request:
        url = urls.resolve(request.url, location)
        if url is None:
            raise RemoteError(f"{request} was redirected to no usable URL. Check the {self._service.name}'s proxy.")
        # A redirect to a blob store carries a signature in its query. A short value is no secret.
        self.secrets.add(url.query, *(value for _, value in parse_qsl(url.query) if len(value) > 7))
        if (request.url.scheme, url.scheme) == ("https", "http"):
            raise RemoteError(
                f"{request} was redirected from https to {urls.shown(url)}, which is refused. "
                f"Have the {self._service.name}'s proxy pass on X-Forwarded-Proto."
            )
        if urls.same_origin(request.url, url):
            return request._replace(url=url)
        if request.body:
            raise RemoteError(f"{request} was redirected to {urls.shown(url)}, where the credentials must not be sent.")
        # Besides leaking the login, the header makes S3 answer 400.
        return request._replace(url=url, headers={k: v for k, v in request.headers.items() if k != "Authorization"})


def _growing_pauses() -> Iterator[float]:
    """They double, up to a limit. Each is a little random, so that many workers do not all come back at once."""
    pause = FIRST_BACKOFF
    while True:
        yield pause * random.uniform(1, 1.25)
        pause = min(2 * pause, _LONGEST_BACKOFF)


def is_worth_retrying(status: int) -> bool:
    """Whether the same request may well succeed a little later."""
    return status in (408, 429) or (status >= 500 and status != 501)


def _own_words(body: bytes) -> str:
    document = load_json(body)
    if not isinstance(document, dict):
        return body.decode(errors="replace")
    errors = document.get("errors")
    return "; ".join(
        ": ".join(entry[field] for field in _FIELDS_OF_AN_ERROR if isinstance(entry.get(field), str))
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
